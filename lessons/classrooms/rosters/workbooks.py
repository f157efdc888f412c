"""Reads XLSX, XLS and ODS in a process of its own.

calamine reserves memory for a sheet's whole range. One stray cell far from the list, or one damaged
length, can ask for gigabytes. That would end the server's process, and Python cannot catch it.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

from django.utils.translation import gettext as _

from lessons.classrooms.rosters import limits
from lessons.classrooms.rosters.limits import RosterError
from lessons.classrooms.rosters.sheets import Sheet

SECONDS_ALLOWED = 15
_READER = Path(__file__).with_name("workbook_reader.py")


def read(data: bytes) -> list[Sheet]:
    bounds = (limits.MAX_ROWS + 1, limits.MAX_COLUMNS, limits.MAX_CELL_LENGTH)
    command = [sys.executable, "-P", str(_READER), *map(str, bounds)]
    try:
        reader = subprocess.run(command, input=data, capture_output=True, timeout=SECONDS_ALLOWED)  # noqa: S603
    except subprocess.TimeoutExpired:
        raise _too_wide() from None
    if reader.returncode == 0:
        return [Sheet(title, rows) for title, rows in json.loads(reader.stdout)]
    if b"PasswordError" in reader.stderr:
        raise limits.locked()
    if re.search(rb"MemoryError|memory allocation|Cell limit", reader.stderr):
        raise _too_wide()
    raise limits.damaged()


def _too_wide() -> RosterError:
    return RosterError(_("A sheet has cells very far from the list. Paste the names instead."))
