"""A class's roll, and what a teacher changes for one pupil on it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from django.db import transaction
from django.dispatch import Signal

from lessons.classrooms import names
from lessons.classrooms.classes import lock
from lessons.classrooms.models import Classroom, Group, ParentLink, Pupil
from lessons.classrooms.models.pupils import in_register_order
from lessons.classrooms.pictures import draw_password

# Sent with `pupil`, inside the transaction, when their answers' times are to be read afresh.
timing_changed = Signal()


def pupils_of(among: Classroom | Group) -> list[Pupil]:
    return in_register_order(among.pupils.filter(is_archived=False))


def shared_names(pupils: Sequence[Pupil]) -> list[str]:
    """Each name that more than one of the pupils has."""
    return [namesakes[0].full_name for namesakes in _namesakes_among(pupils)]


@transaction.atomic
def mark_namesakes(classroom: Classroom) -> None:
    """Call it when the class's names have changed. Archived pupils count: they have reports too."""
    pupils = classroom.pupils.all()
    ids = [pupil.pk for namesakes in _namesakes_among(pupils) for pupil in namesakes]
    pupils.filter(pk__in=ids, has_namesake=False).update(has_namesake=True)
    pupils.filter(has_namesake=True).exclude(pk__in=ids).update(has_namesake=False)


def _namesakes_among(pupils: Iterable[Pupil]) -> list[list[Pupil]]:
    by_name = defaultdict(list)
    for pupil in pupils:
        by_name[names.same_key(pupil.full_name)].append(pupil)
    return [alike for alike in by_name.values() if len(alike) > 1]


@transaction.atomic
def rename(pupil: Pupil, family_name: str, given_name: str) -> None:
    lock(pupil.classroom)
    change_pupil(pupil, family_name=family_name, given_name=given_name)
    mark_namesakes(pupil.classroom)


@transaction.atomic
def change_support(pupil: Pupil, **settings: Any) -> None:
    timing = pupil.timing_off, pupil.extra_seconds
    change_pupil(pupil, **settings)
    pupil.refresh_from_db()
    if timing != (pupil.timing_off, pupil.extra_seconds):
        timing_changed.send(Pupil, pupil=pupil)


def change_pupil(pupil: Pupil, **changes: Any) -> None:
    """Only the named columns are written: the pupil's own tablet may be writing the others."""
    Pupil.objects.filter(pk=pupil.pk).update(**changes)


def reset_pictures(pupil: Pupil) -> None:
    while (pictures := draw_password()) == pupil.pictures:
        pass
    change_pupil(
        pupil,
        pictures=pictures,
        failed_tries=0,
        locked_until=None,
        is_signed_in=False,
        seated_at=None,
    )


def link_for(pupil: Pupil) -> ParentLink:
    """The private link that opens the child's page to the parents."""
    return ParentLink.objects.get_or_create(pupil=pupil)[0]


def link_all(classroom: Classroom) -> None:
    unlinked = classroom.pupils.filter(is_archived=False, parent_link=None)
    links = [ParentLink(pupil=pupil) for pupil in unlinked]
    ParentLink.objects.bulk_create(links, ignore_conflicts=True)


def revoke_link(pupil: Pupil) -> None:
    ParentLink.objects.filter(pupil=pupil).delete()
