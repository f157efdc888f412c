"""A class's roll, and what a teacher changes for one pupil on it."""

from typing import Any

from django.db import transaction
from django.dispatch import Signal

from lessons.classrooms.alike import mark_namesakes
from lessons.classrooms.classes import lock, shut_out
from lessons.classrooms.models import Classroom, FormerName, Group, ParentLink, Pupil
from lessons.classrooms.models.pupils import in_register_order
from lessons.classrooms.pictures import free_passwords

# Sent with `pupil`, inside the transaction, when their answers' times are to be read afresh.
timing_changed = Signal()


def pupils_of(among: Classroom | Group) -> list[Pupil]:
    return in_register_order(among.pupils.filter(is_archived=False))


@transaction.atomic
def rename(pupil: Pupil, family_name: str, given_name: str) -> None:
    lock(pupil.classroom)
    FormerName.keep(pupil)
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


@transaction.atomic
def reset_pictures(pupil: Pupil) -> bool:
    """Give pictures that no classmate has. False if they have changed since ``pupil`` was read."""
    lock(pupil.classroom)
    taken = pupil.classroom.pupils.values_list("pictures", flat=True)
    as_read = pupil.classroom.pupils.filter(pk=pupil.pk, pictures=pupil.pictures)
    return bool(
        as_read.update(
            pictures=next(free_passwords(taken)),
            failed_tries=0,
            locked_until=None,
            is_signed_in=False,
            seated_at=None,
        )
    )


@transaction.atomic
def set_archived(pupil: Pupil, is_archived: bool) -> bool:
    """Put a pupil in the archive, or bring them back. False if they were there already."""
    lock(pupil.classroom)
    elsewhere = pupil.classroom.pupils.filter(pk=pupil.pk, is_archived=not is_archived)
    has_changed = elsewhere.update(is_archived=is_archived, is_signed_in=False, seated_at=None)
    if has_changed and is_archived:
        shut_out.send(Pupil, pupil_ids=[pupil.pk])
    mark_namesakes(pupil.classroom)
    return bool(has_changed)


def link_for(pupil: Pupil) -> ParentLink:
    """The private link that opens the child's page to the parents."""
    return ParentLink.objects.get_or_create(pupil=pupil)[0]


def link_all(classroom: Classroom) -> None:
    unlinked = classroom.pupils.filter(is_archived=False, parent_link=None)
    links = [ParentLink(pupil=pupil) for pupil in unlinked]
    ParentLink.objects.bulk_create(links, ignore_conflicts=True)


def revoke_link(pupil: Pupil, token: str | None = None) -> bool:
    """False if there was no link, or if its ``token`` is named and it has another by now."""
    links = ParentLink.objects.filter(pupil=pupil)
    deleted, _kinds = (links.filter(token=token) if token else links).delete()
    return bool(deleted)
