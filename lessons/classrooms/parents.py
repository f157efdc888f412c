"""The private link that opens one child's page."""

from lessons.classrooms.models import ParentLink, Pupil


def link_for(pupil: Pupil) -> ParentLink:
    return ParentLink.objects.get_or_create(pupil=pupil)[0]


def revoke_link(pupil: Pupil) -> None:
    ParentLink.objects.filter(pupil=pupil).delete()
