"""The `divozviri` command: every management command, on a chosen data folder."""

import argparse
import os
import sys

from divozviri_site import data_folder


def main() -> None:
    arguments = _choose_data(sys.argv[1:])
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "divozviri_site.settings")
    data_folder.create(data_folder.locate())

    from django.core.management import execute_from_command_line

    execute_from_command_line(["divozviri", *arguments])


def _choose_data(arguments: list[str]) -> list[str]:
    """Move the options that the settings depend on into the environment, and return the rest."""
    parser = argparse.ArgumentParser("divozviri", add_help=False, allow_abbrev=False)
    parser.add_argument("--data-dir")
    parser.add_argument("--demo", action="store_true")
    options, rest = parser.parse_known_args(arguments)
    if options.data_dir:
        os.environ["DIVOZVIRI_DATA_DIR"] = options.data_dir
    # Only the option turns the demo on: a variable left in a shell does not.
    os.environ["DIVOZVIRI_DEMO"] = "1" if options.demo else "0"
    return rest
