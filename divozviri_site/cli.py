"""The `divozviri` command: every management command, on a chosen data folder."""

import argparse
import io
import locale
import os
import sys
from importlib import metadata
from pathlib import Path
from typing import NoReturn

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.utils import translation
from django.utils.translation import gettext as _

from divozviri_site import data_folder, failures

NEED_NO_DATA = {"help", "-h", "--help"}


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # A redirected Windows console has no Cyrillic.
    os.umask(0o077)  # All that is written has pupils' data, and is for this user alone.
    arguments = _choose_data(sys.argv[1:]) or ["help"]
    if arguments in (["version"], ["--version"]):
        print(_version())
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "divozviri_site.settings")
    try:
        if NEED_NO_DATA.isdisjoint(arguments):
            data_folder.create(data_folder.locate())
        _set_up_django()
        if NEED_NO_DATA.isdisjoint(arguments):
            _keep_demo_apart(data_folder.locate())
        execute_from_command_line(["divozviri", *arguments])
    except failures.MENDABLE as error:
        if "--traceback" in arguments:
            raise
        _set_up_django()
        _stop(failures.explain(error))
    except KeyboardInterrupt:
        sys.exit(130)


def _choose_data(arguments: list[str]) -> list[str]:
    """Move the options that the settings depend on into the environment, and return the rest."""
    parser = argparse.ArgumentParser("divozviri", add_help=False, allow_abbrev=False)
    parser.add_argument("--data-dir")
    parser.add_argument("--demo", action="store_true")
    options, rest = parser.parse_known_args(arguments)
    if options.data_dir == "":
        _stop("--data-dir is empty.")
    if chosen := options.data_dir or os.environ.get("DIVOZVIRI_DATA_DIR"):
        try:
            os.environ["DIVOZVIRI_DATA_DIR"] = str(Path(chosen).expanduser().absolute())
        except RuntimeError:
            _stop(f"{chosen} names no user's home.")
    # Only the option turns the demo on: a variable left in a shell does not.
    os.environ["DIVOZVIRI_DEMO"] = "1" if options.demo else "0"
    return rest


def _keep_demo_apart(folder: Path) -> None:
    """Tell the demo's folder by a mark in it, since a school's may be named demo too."""
    mark = folder / data_folder.DEMO_MARK
    if data_folder.is_demo() and not (folder / data_folder.DATABASE).exists():
        mark.touch()
    if mark.exists() != data_folder.is_demo():
        message = (
            _("%(place)s is the demo’s folder. Give the one above it, with --demo.")
            if mark.exists()
            else _("%(place)s has real data, so the demo cannot use it.")
        )
        raise failures.Refusal(message % {"place": folder})


def _version() -> str:
    try:
        return f"divozviri {metadata.version('divozviri')}"
    except metadata.PackageNotFoundError:
        return "divozviri, not installed"


def _set_up_django() -> None:
    try:
        django.setup()
    except ImproperlyConfigured as error:
        _stop(str(error))
    # Windows calls it "Ukrainian_Ukraine", and the others "uk_UA".
    system = os.environ.get("LANG") or locale.setlocale(locale.LC_CTYPE)
    translation.activate("uk" if system.lower().startswith("uk") else "en")


def _stop(line: str) -> NoReturn:
    sys.exit(f"divozviri: {line}")
