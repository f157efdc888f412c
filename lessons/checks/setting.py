"""Setting a check, repeating it, and changing whom it reaches."""

from collections.abc import Sequence
from datetime import timedelta
from random import Random

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from games.leagues import League
from lessons.checks.models import Check, Copy
from lessons.checks.results import copies_of
from lessons.classrooms.classes import lock
from lessons.classrooms.models import Classroom, Pupil
from lessons.classrooms.models.pupils import in_register_order
from lessons.curriculum import tables_check
from lessons.curriculum.check_terms import FEWEST_HOUSES, Terms, longest
from lessons.curriculum.checks import Form, forms_of, letters_again, letters_along

# Within this time, a second check that is the same in every way is a form sent twice.
SENT_TWICE = timedelta(minutes=1)


def set_check(
    classroom: Classroom, pupils: Sequence[Pupil], terms: Terms, name: str = "", *, is_open: bool
) -> Check:
    """``pupils`` are in the register's order. A check of houses is cut to as many as there are."""
    if terms.tables and terms.league != League.PRODUCT:
        raise ValidationError({"tables": _("Tables can be chosen only in the Product league.")})
    if terms.is_within_ten and terms.league != League.SUM:
        raise ValidationError({"numbers": _("“Within 10” is only for the Sum league.")})
    most = longest(terms)
    if terms.is_of_houses and most >= FEWEST_HOUSES:
        terms = terms._replace(size=min(terms.size, most))
    if terms.size > most:
        message = _("These numbers give too few questions: at most %(most)s. Allow more numbers.")
        raise ValidationError({"size": message % {"most": most}})
    check = Check(classroom=classroom, name=name, is_open=is_open, **terms._asdict())
    return _with_forms(check, forms_of(terms), pupils)


def set_tables_check(
    classroom: Classroom, pupils: Sequence[Pupil], name: str = "", *, is_open: bool
) -> Check:
    """Each has questions of its own, since a class may do one every week."""
    if not classroom.tables_to_twelve:
        raise ValidationError(
            _("This check needs the tables of 11 and 12, which are off in the class’s Settings.")
        )
    last = classroom.checks.last()
    forms = tables_check.forms_of(Random(f"{classroom.pk} {last and last.pk}"))
    check = Check(classroom=classroom, name=name, is_open=is_open, **tables_check.TERMS._asdict())
    return _with_forms(check, forms, pupils)


def repeat(earlier: Check, name: str = "", *, is_open: bool) -> Check:
    """The same pupils get the same facts in another order, so the two compare fact by fact."""
    copies = copies_of(earlier)
    check = Check(classroom=earlier.classroom, name=name, **earlier.terms._asdict())
    check.forms, check.is_open = earlier.forms, is_open
    letters = letters_again([copy.letter for copy in copies])
    return _hand_out(check, [copy.pupil for copy in copies], letters)


@transaction.atomic
def add_pupils(check: Check, pupils: Sequence[Pupil]) -> None:
    """Nobody else's form changes, since it may be printed or begun."""
    lock(check.classroom)
    held = {copy.pupil: copy.letter for copy in copies_of(check)}
    register = in_register_order({*held, *pupils})
    letters = letters_along([held.get(pupil, "") for pupil in register])
    Copy.objects.bulk_create(_copies(check, register, letters), ignore_conflicts=True)


def set_open(check: Check, is_open: bool) -> None:
    """Closing keeps an unfinished copy as it stands, to go on if the check is opened again."""
    Check.objects.filter(pk=check.pk).update(is_open=is_open)


def close_all(classroom: Classroom, **_signal: object) -> None:
    classroom.checks.update(is_open=False)


def drop_copies(pupil_ids: list[int], **_signal: object) -> None:
    """A check's results would list the pupils for as long as their erasing takes."""
    Copy.objects.filter(pupil__in=pupil_ids).delete()


@transaction.atomic
def delete(check: Check, results_seen: int | None) -> bool:
    """False if it has results that the teacher was not warned of. The answer log keeps its rows."""
    copies = list(check.copies.select_for_update())
    if sum(1 for copy in copies if copy.score) != results_seen:
        return False
    check.delete()
    return True


def _with_forms(check: Check, forms: dict[str, Form], pupils: Sequence[Pupil]) -> Check:
    check.forms = {
        letter: [[task.kind, " ".join(task.cards)] for task in form]
        for letter, form in forms.items()
    }
    return _hand_out(check, pupils, letters_along([""] * len(pupils)))


@transaction.atomic
def _hand_out(check: Check, pupils: Sequence[Pupil], letters: Sequence[str]) -> Check:
    if not pupils:
        raise ValidationError(_("There are no pupils to give this check to."))
    lock(check.classroom)
    last = check.classroom.checks.last()
    if last and _is_sent_twice(last, check, dict(zip(pupils, letters, strict=True))):
        return last
    check.day = check.classroom.today()
    check.save()
    Copy.objects.bulk_create(_copies(check, pupils, letters))
    return check


def _is_sent_twice(last: Check, check: Check, letters: dict[Pupil, str]) -> bool:
    return (
        abs(check.created_at - last.created_at) < SENT_TWICE
        and (last.terms, last.name, last.is_open) == (check.terms, check.name, check.is_open)
        and letters == {copy.pupil: copy.letter for copy in copies_of(last) if not copy.score}
    )


def _copies(check: Check, pupils: Sequence[Pupil], letters: Sequence[str]) -> list[Copy]:
    return [
        Copy(of_check=check, pupil=pupil, letter=letter, questions=check.forms[letter])
        for pupil, letter in zip(pupils, letters, strict=True)
    ]
