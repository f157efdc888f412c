"""Comparing a stored time with a clock that may have been set back since.

A laptop with no internet keeps whatever time it is given. Nobody can tell how long ago a time in
the future was stored, so it counts as long ago: a wait is over, and a child has left.
"""

from datetime import datetime, timedelta

from django.utils import timezone

# Another request may have read the clock a moment after this one.
LEEWAY = timedelta(seconds=5)


def last(span: timedelta) -> tuple[datetime, datetime]:
    """The span that ends now, for a ``range`` lookup."""
    now = timezone.now()
    return now - span, now + LEEWAY


def is_within(moment: datetime | None, span: timedelta) -> bool:
    """Whether the moment is at most ``span`` ago."""
    began, ends = last(span)
    return moment is not None and began <= moment <= ends


def is_running(deadline: datetime | None, length: timedelta) -> bool:
    """Whether a wait of this length has yet to reach its deadline."""
    return deadline is not None and is_within(deadline - length, length)
