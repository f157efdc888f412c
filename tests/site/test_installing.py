"""The package as users get it. These need the package index, so they run only with -m install."""

import os
import shutil
import signal
import subprocess
import sys

import pytest

from benchmarks.driver.device import Device
from benchmarks.driver.people import GAMES, Player, Tally
from tests.support.schooling import drive
from tests.support.servers import ROOT, Server, wait_until

pytestmark = pytest.mark.install

HOME = {"uk": "Дивозвірі", "en": "Divozviri"}


def run(*command, **options):
    subprocess.run(command, check=True, **options)


@pytest.fixture
def repository(tmp_path):
    """The working tree's own files, committed afresh, and so with no compiled catalogue."""
    listed = subprocess.check_output(["git", "ls-files", "-coz", "--exclude-standard"], cwd=ROOT)
    copy = tmp_path / "Мої програми"
    for name in filter(None, listed.decode().split("\0")):
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, copy / name)
    for step in ("init -q", "add .", "-c user.name=test -c user.email=test commit -qm test"):
        run("git", *step.split(), cwd=copy)
    return copy


async def play_in_both_languages(url):
    for game, (language, title) in zip(GAMES, HOME.items(), strict=True):
        player = Player(Device(url, language), Tally(), {"league": "product"})
        assert f"{title}</title>" in (await player.device.get("/play/")).text
        await player.play_a_bot("steady", game)
        assert player.tally.errors == []


@pytest.mark.parametrize("source", ["wheel", "git URL"])
def test_the_installed_command_plays_a_game_in_both_languages(source, repository, tmp_path):
    if source == "wheel":
        # The build from the git URL is isolated, and so shows that the build's needs are declared.
        run(
            sys.executable,
            "-m",
            "build",
            "--no-isolation",
            "--outdir",
            tmp_path / "dist",
            repository,
        )
        [requirement] = (tmp_path / "dist").glob("*.whl")
    else:
        requirement = f"git+{repository.rename(tmp_path / 'repository').as_uri()}"
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv")
    pip = [sys.executable, "-m", "pip", "--python", tmp_path / "venv/bin/python"]
    run(*pip, "install", "--quiet", "--no-compile", requirement)
    command = [tmp_path / "venv/bin/divozviri"]
    with Server(tmp_path / "data", "--demo", command=command, env={"PYTHONPATH": ""}) as server:
        drive(play_in_both_languages(server.url))


def test_the_launcher_sets_up_once_and_opens_the_browser(repository, tmp_path):
    opened, browser = tmp_path / "opened", tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" >> "{opened}"\n')
    browser.chmod(0o755)
    opened.touch()
    env = {"BROWSER": str(browser), "PYTHONPATH": "", "DISPLAY": "", "WAYLAND_DISPLAY": ""}
    env["PIP_COMPILE"] = "false"  # Most of what is installed is never imported.
    # As on Windows: the system's encoding is not UTF-8, and so misreads the folder's name.
    env |= {"LC_ALL": "C", "PYTHONUTF8": "1"}
    server = Server(tmp_path / "data", env=env)
    options = ["--data-dir", server.data_dir, f"--port={server.port}"]
    launcher = [repository / "launchers/Divozviri-Linux.sh", *options]
    with subprocess.Popen(launcher, env=server.env, start_new_session=True) as first:
        try:
            wait_until(lambda: opened.read_text() or first.poll(), "the browser opens", 600)
            assert opened.read_text().startswith(f"{server.url}/teacher/setup/")
            drive(play_in_both_languages(server.url))
            again = subprocess.run(launcher, env=server.env, capture_output=True, input=b"")
        finally:
            os.killpg(first.pid, signal.SIGKILL)
    assert b"Setting up" not in again.stdout
    assert opened.read_text().split()[1:] == [server.url]
