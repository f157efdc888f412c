"""The shape that every format is read into, how large it may be, and why a file is refused."""

from collections.abc import Sequence, Sized
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

MAX_BYTES = 2 * 1024 * 1024
MAX_PUPILS = 500
MAX_NAME_LENGTH = 60
MAX_ROWS = 20_000  # in a log of answers or of attendance, each child has many rows
MAX_COLUMNS = 40  # names stand at the left of a register, and marks to their right
MAX_CELL_LENGTH = 300

_CAUSES = {
    "empty": _("The file is empty."),
    "nobody": _("There are no pupils’ names in this list."),
    "size": _("The list is larger than 2 MB."),
    "unpacked": _("The file is larger than 20 MB when unpacked."),
    "rows": _("The list has too many rows. It may hold at most 500 pupils."),
    "memory": _(
        "The file is too large to open, or has cells very far from the list. Paste the names."
    ),
    "damaged": _("The file is damaged. Save it again, or paste the names."),
    "locked": _("The file has a password. Save a copy without one, or paste the names."),
    "picture": _("This file is a picture. Type or paste the names instead."),
    "binary": _("This file is not a list. Choose a CSV, TXT, XLSX, XLS, ODS or DOCX file."),
    "encoding": _("The file is not in the encoding %s. Choose another encoding."),
    "format": _("%s files cannot be read. Save the list as XLSX, DOCX or CSV, or paste the names."),
}


class RosterError(Exception):
    """Its arguments are a cause and its details. `str()` words them in the user's language."""

    def __str__(self) -> str:
        return str(_CAUSES[self.args[0]]) % self.args[1:]


def check_size(found: Sized, most: int = 2 * MAX_PUPILS) -> None:
    """By default there is room for titles, totals and parents too."""
    if len(found) > most:
        raise RosterError("rows")


class Row(NamedTuple):
    number: int  # as the teacher's own program shows it
    cells: list[str]
    struck: Sequence[int] = ()  # the columns whose text is struck out
    is_hidden: bool = False
    is_paragraph: bool = False

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def letter_of(column: int) -> str:
    return "A" * (column // 26) + chr(ord("A") + column % 26)


class Sheet(NamedTuple):
    title: str
    rows: list[Row]
    is_chat: bool = False  # then a row is a sender and a message
    encoding: str = ""  # that of a text file
