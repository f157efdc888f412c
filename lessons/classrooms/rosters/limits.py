"""How large a list may be, and the refusals that every format shares."""

from django.utils.translation import gettext as _

MEGABYTE = 1024 * 1024
MAX_BYTES = 2 * MEGABYTE
MAX_UNPACKED_BYTES = 20 * MEGABYTE
MAX_PUPILS = 500
MAX_NAME_LENGTH = 60
# Titles, totals and further sheets take rows too.
MAX_ROWS = 2 * MAX_PUPILS
# Names stand at the left of a register; the marks to their right need not be read.
MAX_COLUMNS = 40
MAX_CELL_LENGTH = 300


class RosterError(ValueError):
    """The list cannot be read. `str()` gives the cause in the user's language."""


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise RosterError(
            _("The list is larger than %(limit)d MB.") % {"limit": MAX_BYTES // MEGABYTE}
        )


def check_unpacked_size(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise RosterError(
            _("The file is larger than %(limit)d MB when unpacked.")
            % {"limit": MAX_UNPACKED_BYTES // MEGABYTE}
        )


def check_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise RosterError(
            _("The list has over %(rows)d rows. It may hold at most %(limit)d pupils.")
            % {"rows": MAX_ROWS, "limit": MAX_PUPILS}
        )


def check_pupils(count: int) -> None:
    if count > MAX_PUPILS:
        raise RosterError(_("The list has more than %(limit)d pupils.") % {"limit": MAX_PUPILS})


def damaged() -> RosterError:
    return RosterError(_("The file is damaged. Save it again, or paste the names."))


def locked() -> RosterError:
    return RosterError(_("The file has a password. Save a copy without one, or paste the names."))
