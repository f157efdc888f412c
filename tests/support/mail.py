"""Mail servers on loopback: a real one, and some that misbehave."""

import re
import socketserver
import threading
from contextlib import contextmanager, suppress
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller

from tests.support.servers import free_port


def link_in(text):
    return re.search(r"https?://\S+", text)[0]


class Mailbox:
    """A real SMTP server that keeps what it is given. The options are aiosmtpd's."""

    def __init__(self, **options):
        self.letters, self.port = [], free_port()
        self._server = Controller(self, "127.0.0.1", self.port, ready_timeout=30, **options)

    def __enter__(self):
        self._server.start()
        return self

    def __exit__(self, *exception):
        self._server.stop()

    async def handle_DATA(self, _server, _session, envelope):  # noqa: N802 (aiosmtpd's name)
        self.letters.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    def last_link(self):
        return link_in(self.letters[-1].get_content())


HANG, DRIP, HANG_UP = "hang", "drip", "hang up"


class _Misbehaving(socketserver.StreamRequestHandler):
    def handle(self):
        self.server.callers.append(self.client_address)
        with suppress(OSError):
            self.answer("greeting", "220 Hello")
            while step := self.rfile.readline()[:4].decode().upper():
                self.answer(step, "354 Go on" if step == "DATA" else "250 OK")
                if step == "DATA":
                    while self.rfile.readline() not in (b".\r\n", b""):
                        pass
                    self.answer("letter", "250 OK")

    def answer(self, step, usual):
        reply = self.server.fault if step == self.server.step else usual
        while reply == DRIP and not self.server.is_closed.wait(0.02):
            self.wfile.write(b"2")
        if reply == HANG:
            self.server.is_closed.wait()
        if reply in (HANG, DRIP, HANG_UP):
            raise ConnectionError
        self.wfile.write(f"{reply}\r\n".encode())


@contextmanager
def misbehaving(step, fault):
    """An SMTP server that at one step has a fault: one of the three above, or a reply."""
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), _Misbehaving) as server:
        server.step, server.fault, server.callers = step, fault, []
        server.port, server.is_closed = server.server_address[1], threading.Event()
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        try:
            yield server
        finally:
            server.is_closed.set()
            server.shutdown()


def environment_for(server, mail_port):
    """For a real `divozviri serve` that anyone can join."""
    return {
        "DIVOZVIRI_PUBLIC_URL": server.url,
        "DIVOZVIRI_MAIL_URL": f"smtp://127.0.0.1:{mail_port}",
        "DIVOZVIRI_SIGN_UP": "on",
    }
