import argparse
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser


class DataCommand(BaseCommand):
    """A command whose help shows the options that `divozviri` takes for every command."""

    requires_system_checks = []
    suppressed_base_arguments = {
        "--force-color",
        "--no-color",
        "--pythonpath",
        "--settings",
        "--traceback",
        "--verbosity",
        "--version",
    }

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        # With no abbreviations, a mistyped --data is refused rather than silently ignored.
        parser = super().create_parser(prog_name, subcommand, allow_abbrev=False, **kwargs)
        parser.add_argument("--data-dir", metavar="DIR", help="default: the user's data folder")
        parser.add_argument("--demo", action="store_true", help="made-up pupils, kept apart")
        return parser


def file_path(typed: str) -> Path:
    if not typed or typed.endswith(("/", "\\")):
        raise argparse.ArgumentTypeError("give a file's name, such as school.zip")
    return Path(typed)
