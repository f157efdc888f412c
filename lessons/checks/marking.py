"""What a teacher enters from paper. It stays out of the answer log, which holds what was typed.

Each change names the ``stamp`` of the copy that the teacher saw, so none replaces a result unseen.
"""

from collections.abc import Iterable

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from lessons.checks.models import Copy
from lessons.checks.results import copies_of
from lessons.common.web import stamp_of


def stamp(copy: Copy) -> str:
    return stamp_of((copy.paper_misses, bool(copy.finished_at)))


@transaction.atomic
def enter_misses(copy: Copy, numbers: Iterable[int], seen: str) -> None:
    _change_marks(copy, sorted(set(numbers)), seen)


@transaction.atomic
def remove_marks(copy: Copy, seen: str) -> None:
    """Take back the paper's marks or an absence. Any result from the screen counts again."""
    _change_marks(copy, None, seen)


@transaction.atomic
def mark_absent(copy: Copy) -> None:
    _lock(copy)
    if copy.score:
        raise ValidationError(_("This pupil has a result, and so cannot be marked absent."))
    copy.is_absent = True
    copy.save(update_fields=["is_absent"])


def next_to_mark(copies: list[Copy]) -> Copy | None:
    return next((copy for copy in copies if not (copy.score or copy.is_absent)), None)


def next_after(copy: Copy) -> Copy | None:
    """Down the register, and then from its top."""
    copies = copies_of(copy.of_check)
    place = copies.index(copy) if copy in copies else 0
    return next_to_mark(copies[place:] + copies[:place])


def _change_marks(copy: Copy, misses: list[int] | None, seen: str) -> None:
    _lock(copy)
    # The same marks again are a form sent twice, and replace nothing.
    if seen != stamp(copy) and misses != copy.paper_misses:
        message = _("Nothing was saved: this pupil’s result has just changed. Look, and try again.")
        raise ValidationError(message)
    copy.paper_misses, copy.is_absent = misses, False
    copy.save(update_fields=["paper_misses", "is_absent"])


def _lock(copy: Copy) -> None:
    copy.refresh_from_db(from_queryset=Copy.objects.select_for_update())
