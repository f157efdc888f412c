import io
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _

from lessons.classrooms import names, rosters
from lessons.classrooms.rosters import Choice, Reading
from lessons.classrooms.rosters.files import sheets_of
from lessons.classrooms.rosters.lines import Line, Verdict
from lessons.classrooms.rosters.sheets import MAX_BYTES, RosterError, Sheet, letter_of
from lessons.classrooms.rosters.vocabulary import class_named

ORDERS = {"family-first": True, "given-first": False}
PARTS = ("name", "family", "given")
LISTED_ROWS = 10


class Command(BaseCommand):
    help = (
        "Print the pupils in a class list, one a line: family name, tab, given name. "
        "A column is named by its number, its letter or its header."
    )
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("file", type=Path, help="a CSV, TXT, XLSX, XLS, ODS, DOCX or ODT file")
        add("--name-column", metavar="COLUMN", help="the column of the whole name")
        add("--family-column", metavar="COLUMN", help="the column of the family name")
        add("--given-column", metavar="COLUMN", help="the column of the given name")
        add("--order", choices=ORDERS, help="how a whole name is written")
        add("--sheet", metavar="TITLE", help="the sheet to read")
        add("--class", dest="school_class", metavar="2-А", help="the class to read, of several")
        add("--encoding", help="that of a text file, such as cp1250 or mac-roman")
        add("--doubtful", choices=["take", "skip"], help="what to do with doubtful rows")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            with file.open("rb") as source:
                data = source.read(MAX_BYTES + 1)
            sheets = sheets_of(data, options["encoding"] or "")
            reading = rosters.read(sheets, choice := _choice(sheets, options))
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}") from None
        except RosterError as error:
            raise CommandError(error) from None
        if choice.school_class and all(
            line.school_class != choice.school_class for line in reading.lines
        ):
            raise CommandError(_("The list has no class “%s”.") % options["school_class"])
        _pass_over_header(reading, options)
        taken = _settled(reading, options["doubtful"])
        if isinstance(sys.stdout, io.TextIOWrapper):
            # Redirected output on Windows uses a code page that may lack these letters.
            sys.stdout.reconfigure(encoding="utf-8")
        for line in taken:
            self.stdout.write("\t".join(line.name))
        for reason, rows in _left_out(reading, taken).items():
            listed = ", ".join(rows[:LISTED_ROWS]) + "…" * (len(rows) > LISTED_ROWS)
            note = _("Left out: rows %(rows)s. %(reason)s.") % {"rows": listed, "reason": reason}
            self.stderr.write(note, style_func=str)


def _choice(sheets: list[Sheet], options: dict[str, Any]) -> Choice:
    titles, title = [sheet.title for sheet in sheets], options["sheet"]
    if title is not None and title not in titles:
        raise CommandError(_("The file has no sheet “%s”.") % title)
    whole, *halves = (options[f"{part}_column"] for part in PARTS)
    if any(halves) and (whole or options["order"] or not all(halves)):
        raise CommandError(_("Give --family-column with --given-column, or else --name-column."))
    searched = sheets if title is None else [sheets[titles.index(title)]]
    return Choice(
        sheet=None if title is None else titles.index(title),
        columns=tuple(_column(searched, named) for named in [whole, *halves] if named),
        family_first=ORDERS.get(options["order"]),
        school_class=class_named(options["school_class"] or "") or options["school_class"] or "",
    )


def _column(sheets: list[Sheet], named: str) -> int:
    rows, wanted = [row for sheet in sheets for row in sheet.rows], names.plain(named).casefold()
    for column in range(max((len(row.cells) for row in rows), default=0)):
        if wanted in {str(column + 1), letter_of(column).casefold()}:
            return column
    for row in rows:
        if wanted in (cells := [cell.casefold() for cell in row.cells]):
            return cells.index(wanted)
    raise CommandError(_("The list has no column “%s”.") % named)


def _pass_over_header(reading: Reading, options: dict[str, Any]) -> None:
    """A row by which the caller has named a column is the header, whatever its words."""
    named = {names.plain(options[f"{part}_column"] or "").casefold() for part in PARTS} - {""}
    for line in reading.lines:
        if any(cell.casefold() in named and len(cell) > 2 for cell in line.cells):
            line.verdict = Verdict.HEADER


def _settled(reading: Reading, doubtful: str | None) -> list[Line]:
    """The pupils, if nothing is left for a teacher to decide."""
    if reading.question:
        options = "--sheet, --class, --name-column, --family-column, --given-column"
        raise CommandError(f"{reading.question} {_('Options: %s.') % options}")
    doubts = [line for line in reading.lines if line.is_doubtful]
    if doubts and not doubtful:
        causes = [f"{_('Row %d') % line.row.number}: {line.reason}." for line in doubts]
        options = "--doubtful, --encoding, --name-column"
        raise CommandError(" ".join([*causes[:LISTED_ROWS], _("Options: %s.") % options]))
    chosen = doubts if doubtful == "take" else []
    taken = [line for line in reading.lines if line.is_taken or line in chosen]
    if not any(any(line.name) for line in taken):
        raise CommandError(RosterError("nobody"))
    return [line for line in taken if any(line.name)]


def _left_out(reading: Reading, taken: list[Line]) -> dict[str, list[str]]:
    """The rows by their reasons, but for the header and rows with no name."""
    rows, printed = defaultdict(list), set(taken)
    for line in reading.lines:
        if line not in printed and line.verdict not in {Verdict.HEADER, Verdict.NO_NAME}:
            reason = _("A repeat") if line.verdict == Verdict.REPEAT else line.reason
            rows[reason].append(str(line.row.number))
    return rows
