"""Making, finding and revoking children's links."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import QuerySet

from lessons.classrooms.classes import lock
from lessons.classrooms.models import Classroom, Pupil
from lessons.homework.models import ChildLink


def with_tokens(tokens: Iterable[str]) -> QuerySet[ChildLink]:
    return ChildLink.objects.filter(token__in=tokens).select_related("pupil__classroom")


def in_class(classroom: Classroom) -> dict[int, ChildLink]:
    """By the pupil's id."""
    links = ChildLink.objects.filter(pupil__classroom=classroom).select_related("pupil")
    return {link.pupil_id: link for link in links}


@transaction.atomic
def make(classroom: Classroom, only: Pupil | None = None) -> None:
    """A link that has been given out stays as it is."""
    # Archiving and erasing take this lock too, so no link is made just after they have revoked.
    lock(classroom)
    pupils = classroom.pupils.filter(is_archived=False, child_link=None)
    links = [ChildLink(pupil=each) for each in (pupils.filter(pk=only.pk) if only else pupils)]
    ChildLink.objects.bulk_create(links, ignore_conflicts=True)


def revoke(link: ChildLink) -> bool:
    """False if another request has done it."""
    deleted, _kinds = ChildLink.objects.filter(token=link.token).delete()
    return bool(deleted)


def revoke_all(pupil_ids: Iterable[int], **_signal: object) -> None:
    ChildLink.objects.filter(pupil__in=pupil_ids).delete()
