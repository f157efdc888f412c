"""What the teacher is told on saving. It names nobody, as erasing does not reach a session."""

from collections.abc import Sequence

from django.contrib import messages
from django.http import HttpRequest
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from lessons.assignments.reach import Place, Preview, Share


def tell(request: HttpRequest, previews: Sequence[Preview]) -> None:
    """The word "Assigned" is kept for work that somebody is now on, or will be on its first day."""
    saved = [each for each in previews if not (each.is_needless or each.fits_nobody)]
    if not saved:
        messages.info(request, _("Nothing has changed: this work is set already."))
    elif not any(each.count(Place.FIRST) or not each.shares for each in saved):
        messages.info(request, _("Saved, but nobody is on this work yet."))
    elif starts := saved[0].assignment.starts:
        day = date_format(starts, "j E")
        messages.success(request, _("Assigned. It starts on %(day)s.") % {"day": day})
    else:
        messages.success(request, _("Assigned."))
    _warn(request, [share for each in previews for share in each.shares])


def tell_of_reopening(request: HttpRequest, shares: Sequence[Share]) -> None:
    if any(each.place == Place.FIRST for each in shares) or not shares:
        messages.success(request, _("The assignment is open again."))
    else:
        messages.info(
            request,
            _("It is open again, but nobody is on it now. To start it afresh, assign it anew."),
        )


def _warn(request: HttpRequest, shares: Sequence[Share]) -> None:
    for place in Place.WAITS, Place.TAKES_TURNS, Place.SHUT_OUT, Place.LEFT_OUT:
        if count := sum(len(each.pupils) for each in shares if each.place == place):
            messages.warning(request, _warning(place, count) % {"count": count})


def _warning(place: Place, count: int) -> str:
    if place == Place.WAITS:
        return ngettext(
            "%(count)d pupil has other work to finish first.",
            "%(count)d pupils have other work to finish first.",
            count,
        )
    if place == Place.TAKES_TURNS:
        return ngettext(
            "%(count)d pupil comes to it each week only after the days of a weekly goal.",
            "%(count)d pupils come to it each week only after the days of a weekly goal.",
            count,
        )
    if place == Place.SHUT_OUT:
        return ngettext(
            "%(count)d pupil stays on their own or their group’s work until you end that.",
            "%(count)d pupils stay on their own or their group’s work until you end that.",
            count,
        )
    return ngettext(
        "%(count)d pupil does not get it, because of the settings under “Extra support”.",
        "%(count)d pupils do not get it, because of the settings under “Extra support”.",
        count,
    )
