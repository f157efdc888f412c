"""Pupils of one class who could be taken for each other: by name, or by pictures."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from django.db import transaction

from lessons.classrooms import names, short_names
from lessons.classrooms.models import Classroom, Pupil

MARKS = ("has_namesake", "family_letters", "namesake_number")


@transaction.atomic
def mark_namesakes(classroom: Classroom) -> None:
    """Call it, with the class locked, when a pupil has come, gone or been renamed."""
    everyone = list(classroom.pupils.order_by("pk"))
    before = {pupil: _marks_of(pupil) for pupil in everyone}
    # A teacher sees archived pupils too, in reports. A tablet does not.
    namesakes = {pupil for alike in with_one_name(everyone) for pupil in alike}
    for pupil in everyone:
        pupil.has_namesake = pupil in namesakes
        if pupil.is_archived:
            pupil.family_letters, pupil.namesake_number = 1, 0
    short_names.tell_apart([pupil for pupil in everyone if not pupil.is_archived])
    changed = [pupil for pupil in everyone if _marks_of(pupil) != before[pupil]]
    Pupil.objects.bulk_update(changed, MARKS)


def with_one_name(pupils: Iterable[Pupil]) -> list[list[Pupil]]:
    return _sharing(pupils, lambda pupil: names.same_key(pupil.full_name))


def with_the_same_pictures(pupils: Iterable[Pupil]) -> list[list[Pupil]]:
    return _sharing(pupils, lambda pupil: pupil.pictures)


def _sharing(pupils: Iterable[Pupil], key: Callable[[Pupil], str]) -> list[list[Pupil]]:
    by_key = defaultdict(list)
    for pupil in pupils:
        by_key[key(pupil)].append(pupil)
    return [alike for alike in by_key.values() if len(alike) > 1]


def _marks_of(pupil: Pupil) -> list[int]:
    return [getattr(pupil, mark) for mark in MARKS]
