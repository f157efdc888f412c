"""The private link that opens one child's page."""

from lessons.classrooms.models import Classroom, ParentLink, Pupil


def link_for(pupil: Pupil) -> ParentLink:
    return ParentLink.objects.get_or_create(pupil=pupil)[0]


def link_all(classroom: Classroom) -> None:
    unlinked = classroom.pupils.filter(is_archived=False, parent_link=None)
    links = [ParentLink(pupil=pupil) for pupil in unlinked]
    ParentLink.objects.bulk_create(links, ignore_conflicts=True)


def revoke_link(pupil: Pupil) -> None:
    ParentLink.objects.filter(pupil=pupil).delete()
