"""What the launcher says when pip fails. tests/site/test_installing.py runs it whole."""

import os
import sys

import pytest

from launchers import launch
from tests.support.servers import free_port


@pytest.fixture
def project(tmp_path, monkeypatch):
    """A folder to install, with a pip that knows only the wheels in that folder."""
    for name in [name for name in os.environ if name.startswith("PIP_")]:
        monkeypatch.delenv(name)
    pip = {"CONFIG_FILE": os.devnull, "FIND_LINKS": str(tmp_path), "NO_INDEX": "1", "RETRIES": "1"}
    for name, value in pip.items():
        monkeypatch.setenv(f"PIP_{name}", value)
    monkeypatch.setattr(launch, "ROOT", tmp_path)
    monkeypatch.setattr(launch, "PYTHON", sys.executable)
    monkeypatch.setattr(launch, "is_set_up", lambda: False)
    monkeypatch.setattr(launch, "set_up", launch.install)
    (tmp_path / "pyproject.toml").write_text('[build-system]\nrequires = ["granian"]')
    return tmp_path


def last_words(capsys):
    assert launch.main() == 1
    return capsys.readouterr().out.partition("Setting up failed")[2]


def test_a_library_made_only_for_other_computers_is_not_blamed_on_the_internet(project, capsys):
    (project / "granian-2.8.10-cp27-cp27m-win_amd64.whl").touch()
    (project / "granian-2.8.10.tar.gz").touch()
    assert f"is not made for Python {sys.version_info.major}." in last_words(capsys)


def test_an_index_that_does_not_answer_is_blamed_on_the_internet(project, capsys, monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "0")
    monkeypatch.setenv("PIP_INDEX_URL", f"http://127.0.0.1:{free_port()}/")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    assert "Check the internet" in last_words(capsys)


@pytest.mark.parametrize(
    ("failure", "words"),
    [
        ("OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))", "the disk is full"),
        ("ValueError()", "The reason is above"),
    ],
)
def test_a_full_disk_is_named_and_an_unknown_cause_is_not_guessed(project, capsys, failure, words):
    (project / "failing.py").write_text(f"import errno, os\nraise {failure}")
    (project / "pyproject.toml").write_text(
        '[build-system]\nrequires = []\nbuild-backend = "failing"\nbackend-path = ["."]'
    )
    assert words in last_words(capsys)
