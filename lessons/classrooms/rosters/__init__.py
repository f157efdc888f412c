"""Reads a class list, as a teacher pasted or saved it, into pupils' names."""

import re
from typing import NamedTuple

from django.utils.translation import gettext as _

from lessons.classrooms import names

__all__ = ["Name", "RosterError", "read_file", "read_pasted"]

MAX_PUPILS = 500


class Name(NamedTuple):
    family: str
    given: str


class RosterError(ValueError):
    """The list cannot be read. `str()` gives the cause in the user's language."""


def read_pasted(text: str) -> list[Name]:
    pupils = []
    for line in text.splitlines():
        words = names.tidy(re.sub(r"[\d.,;)]", " ", line)).split()
        if words:
            pupils.append(Name(*words[:2]) if words[1:] else Name("", words[0]))
    if not pupils:
        raise RosterError(_("There are no pupils’ names in this list."))
    if len(pupils) > MAX_PUPILS:
        raise RosterError(_("The list has more than %(limit)d pupils.") % {"limit": MAX_PUPILS})
    return pupils


def read_file(data: bytes) -> list[Name]:
    try:
        return read_pasted(data.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise RosterError(_("This kind of file cannot be read.")) from None
