import io
import sys
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from lessons.classrooms import rosters


class Command(BaseCommand):
    help = "Print the pupils in a class list, one a line: family name, tab, given name."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a CSV, TXT, XLSX, XLS, ODS or DOCX file")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            with file.open("rb") as source:
                pupils = rosters.read_file(source.read(rosters.MAX_BYTES + 1))
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}") from None
        except rosters.RosterError as error:
            raise CommandError(error) from None
        if isinstance(sys.stdout, io.TextIOWrapper):
            # Redirected output on Windows uses a code page that may lack these letters.
            sys.stdout.reconfigure(encoding="utf-8")
        for pupil in pupils:
            self.stdout.write(f"{pupil.family}\t{pupil.given}")
