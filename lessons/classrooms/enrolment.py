"""Who is in a class: adding pupils, and moving them to another."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from random import SystemRandom

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.cards import NUMBERS
from lessons.classrooms import names
from lessons.classrooms.alike import MARKS, mark_namesakes
from lessons.classrooms.classes import lock
from lessons.classrooms.models import Classroom, FormerName, Pupil
from lessons.classrooms.pictures import free_passwords
from lessons.classrooms.rosters import MAX_PUPILS, Name


def roll_mark(pupils: Iterable[Pupil]) -> str:
    """A short text that changes whenever the class gains a pupil."""
    ids = [pupil.pk for pupil in pupils]
    return f"{len(ids)}:{max(ids, default=0)}"


@transaction.atomic
def add_pupils(classroom: Classroom, listed: Sequence[Name], *, seen: str = "") -> list[Pupil]:
    """Add those who are not in the class yet.

    If the class is as the teacher has ``seen`` it, all are added: they chose each one, and a
    newcomer may be a classmate's namesake. A form sent twice finds the class changed.
    """
    lock(classroom)
    present = list(classroom.pupils.all())
    if seen != roll_mark(present):
        listed = list(_newcomers(listed, present))
    _check_room(len(present) + len(listed))
    added = [Pupil(classroom=classroom, family_name=f, given_name=g) for f, g in listed]
    creatures = _free_creatures(present)
    passwords = free_passwords(pupil.pictures for pupil in present)
    for pupil in added:
        (pupil.head, pupil.tail), pupil.pictures = next(creatures), next(passwords)
    Pupil.objects.bulk_create(added)
    mark_namesakes(classroom)
    return list(classroom.pupils.filter(pk__in=[pupil.pk for pupil in added]).order_by("pk"))


@transaction.atomic
def move(pupil: Pupil, classroom: Classroom) -> bool:
    """The pupil keeps their creature, pictures and results, and leaves the old class's work.

    False if they are in that class already, or have left the one in which they were read.
    """
    former = pupil.classroom
    # In one order, or two pupils who change places would wait for each other.
    for each in sorted([former, classroom], key=lambda each: each.pk):
        lock(each)
    still_there = former.pupils.filter(pk=pupil.pk)
    if former == classroom or not still_there.exists():
        return False
    _check_room(classroom.pupils.count() + 1)
    FormerName.keep(pupil)
    still_there.update(classroom=classroom, seated_at=None, namesake_number=0)
    pupil.groups.clear()
    pupil.assignments.filter(ended_at=None).update(ended_at=timezone.now())
    mark_namesakes(former)
    mark_namesakes(classroom)
    pupil.refresh_from_db(fields=["seated_at", *MARKS])
    pupil.classroom = classroom
    return True


def _newcomers(listed: Iterable[Name], pupils: Iterable[Pupil]) -> Iterator[Name]:
    """A pupil matches only one listed name, so namesakes stay two."""
    unmatched = Counter(names.any_order_key(pupil.full_name) for pupil in pupils)
    for name in listed:
        unmatched[key := names.any_order_key(" ".join(name))] -= 1
        if unmatched[key] < 0:
            yield name


def _check_room(count: int) -> None:
    if count > MAX_PUPILS:
        raise ValidationError(_("A class holds at most %(limit)d pupils.") % {"limit": MAX_PUPILS})


def _free_creatures(classmates: Iterable[Pupil]) -> Iterator[tuple[int, int]]:
    """Creatures for new pupils: unique while any of the 81 is free, with heads spread evenly."""
    taken = Counter((pupil.head, pupil.tail) for pupil in classmates)
    heads = Counter(head for head, _tail in taken.elements())
    creatures = list(product(NUMBERS, NUMBERS))
    SystemRandom().shuffle(creatures)
    while True:
        creature = min(creatures, key=lambda each: (taken[each], heads[each[0]]))
        taken[creature] += 1
        heads[creature[0]] += 1
        yield creature
