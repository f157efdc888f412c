"""The Windows zip, unpacked in a Wine prefix of its own and run in a console window."""

import io
import os
import pty
import re
import shutil
import subprocess
import termios
import threading
from contextlib import suppress

from tests.support.servers import PATIENCE, Server, is_listening, wait_until
from tools.windows_zip.__main__ import ZIP

FOLDER = "Оксана/Дивозвірі (2)"
DIVOZVIRI = [r"python\python.exe", "-m", "divozviri_site"]
# .NET and the web engine would ask to be installed. Wine 8's WMI crashes when Python asks it for
# the system's version.
TURNED_OFF = "mscoree,mshtml,wbemprox"
STEP_RIGHT, OTHER_ESCAPE = re.compile(rb"\x1b\[\d*C"), re.compile(rb"\x1b\[[?\d;]*[A-Za-z]")


class Windows(Server):
    """It starts as a double-click starts it: by the .bat, with no options."""

    seconds_to_start = 4 * PATIENCE  # The first start compiles every module, and Wine is slow.

    def __init__(self, prefix, port):
        assert shutil.which("wine"), "install Wine: apt-get install wine wine64"
        env = {"WINEPREFIX": str(prefix), "WINEDEBUG": "-all", "BROWSER": r"C:\browser.bat"}
        env |= {"WINEDLLOVERRIDES": f"{TURNED_OFF}=", "DISPLAY": "", "LC_ALL": "C.UTF-8"}
        super().__init__(prefix, env=env, command=["cmd", "/c", "Divozviri.bat"])
        self.port, self.url = port, f"http://127.0.0.1:{port}"
        self.log.touch()
        self.drive = prefix / "drive_c"
        self.folder = self.drive / FOLDER
        # What is typed, once, when the window asks. A failed start would wait for a key.
        self.replies = {"Press any key": " "}
        subprocess.run(["wine", "winecfg", "/v", "win10"], env=self.env, check=True)
        _add_random_numbers(self.drive / "windows/system32/bcryptprimitives.dll")
        (self.drive / "browser.bat").write_text("@echo %1> C:\\opened.txt\r\n")
        shutil.unpack_archive(ZIP, self.folder)

    @property
    def data(self):
        [folder] = self.drive.glob("users/*/AppData/Local/divozviri")
        return folder

    @property
    def opened_in_browser(self):
        note = self.drive / "opened.txt"
        return note.read_text().strip() if note.exists() else ""

    def launch(self, stdin, log):
        self._keyboard, window = pty.openpty()
        termios.tcsetwinsize(window, (200, 200))
        keys, *modes = termios.tcgetattr(window)
        termios.tcsetattr(window, termios.TCSANOW, [keys & ~termios.ICRNL, *modes])  # Enter is CR.
        process = subprocess.Popen(
            ["wine", *self.command],
            env=self.env,
            cwd=self.folder,
            preexec_fn=lambda: os.login_tty(window),
        )
        os.close(window)
        threading.Thread(target=self._copy_window_to_log, daemon=True).start()
        return process

    def type(self, keys):
        os.write(self._keyboard, keys.encode())

    def run(self, *arguments):
        """As the laptop guide has it, in a terminal in the unpacked folder."""
        command = ["wine", *DIVOZVIRI, *arguments]
        options = {"input": "", "capture_output": True, "text": True, "errors": "replace"}
        done = subprocess.run(command, env=self.env, cwd=self.folder, timeout=PATIENCE, **options)
        assert done.returncode == 0, done.stderr
        return done

    def kill(self):
        """A power cut."""
        self.kill_group()
        self.process.wait()
        wait_until(lambda: not is_listening(self.port), "the port is free")

    def kill_group(self):
        """Every program of this prefix, and of no other."""
        for step in ("--kill", "--wait"):
            subprocess.run(["wineserver", step], env=self.env, timeout=PATIENCE)

    def _copy_window_to_log(self):
        # Reading fails once the window is closed.
        with suppress(OSError), io.FileIO(self._keyboard) as window, self.log.open("ab", 0) as log:
            while drawn := window.read(65536):
                log.write(OTHER_ESCAPE.sub(b"", STEP_RIGHT.sub(b" ", drawn)))
                for question in [each for each in self.replies if each in self.output]:
                    self.type(self.replies.pop(question))


def _add_random_numbers(library):
    """Rust's wheels call a function of Windows 10 that Wine 8 lacks. Lead it to its older twin."""
    if not library.exists():
        exports = library.with_suffix(".def")
        exports.write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
        link = ["ld", "-m", "i386pep", "--shared", "--entry=0", "-o", library, exports]
        subprocess.run(link, check=True)
