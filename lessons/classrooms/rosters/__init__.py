"""Reads a class list, as a teacher pasted or saved it, into pupils' names.

`files` turns any format into sheets of text, `lines` gives those one shape, `columns` finds the
cells that hold names, `entries` drops titles and totals, and `people` tells family from given
names. Nothing else that a list holds leaves this package.
"""

from django.utils.translation import gettext as _

from lessons.classrooms.rosters import columns, files, limits, text
from lessons.classrooms.rosters.limits import MAX_BYTES, MAX_PUPILS, RosterError
from lessons.classrooms.rosters.people import Name
from lessons.classrooms.rosters.sheets import Sheet

__all__ = ["MAX_BYTES", "MAX_PUPILS", "Name", "RosterError", "read_file", "read_pasted"]


def read_pasted(pasted: str) -> list[Name]:
    limits.check_size(len(pasted.encode(errors="replace")))
    return _pupils([Sheet("", text.split(pasted))])


def read_file(data: bytes) -> list[Name]:
    """The content tells the format: a file's extension is often wrong."""
    limits.check_size(len(data))
    return _pupils(files.sheets(data))


def _pupils(sheets: list[Sheet]) -> list[Name]:
    limits.check_rows(sum(any(row) for sheet in sheets for row in sheet.rows))
    lists = [found for sheet in sheets if (found := columns.find_list(sheet)).pupils]
    if not lists:
        raise RosterError(_("There are no pupils’ names in this list."))
    best = max(lists, key=lambda found: (found.trust, len(found.pupils)))
    rivals = [
        found
        for found in lists
        if found.trust == best.trust and not set(found.pupils) <= set(best.pupils)
    ]
    if rivals:
        titles = ", ".join(found.title for found in lists if found is best or found in rivals)
        raise RosterError(
            _("Several sheets hold different lists (%(sheets)s). Paste the one that you need.")
            % {"sheets": titles}
        )
    if len(best.classes) > 1:
        raise RosterError(
            _("This list holds several classes (%(classes)s). Paste only the names that you need.")
            % {"classes": ", ".join(best.classes)}
        )
    limits.check_pupils(len(best.pupils))
    return best.pupils
