"""A class's roll, and what a teacher changes for one pupil on it."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from lessons.classrooms import names
from lessons.classrooms.models import Classroom, Group, ParentLink, Pupil
from lessons.classrooms.models.pupils import in_register_order
from lessons.classrooms.pictures import draw_password


def pupils_of(among: Classroom | Group) -> list[Pupil]:
    return in_register_order(among.pupils.filter(is_archived=False))


def shared_names(pupils: Sequence[Pupil]) -> list[str]:
    """Each name that more than one of the pupils has."""
    spellings = {names.same_key(str(pupil)): str(pupil) for pupil in pupils}
    counts = Counter(names.same_key(str(pupil)) for pupil in pupils)
    return [spellings[key] for key, count in counts.items() if count > 1]


def change_pupil(pupil: Pupil, **changes: Any) -> None:
    """Only the named columns are written: the pupil's own tablet may be writing the others."""
    Pupil.objects.filter(pk=pupil.pk).update(**changes)


def reset_pictures(pupil: Pupil) -> None:
    while (pictures := draw_password()) == pupil.pictures:
        pass
    change_pupil(pupil, pictures=pictures, failed_tries=0, locked_until=None, is_signed_in=False)


def link_for(pupil: Pupil) -> ParentLink:
    """The private link that opens the child's page to the parents."""
    return ParentLink.objects.get_or_create(pupil=pupil)[0]


def link_all(classroom: Classroom) -> None:
    unlinked = classroom.pupils.filter(is_archived=False, parent_link=None)
    links = [ParentLink(pupil=pupil) for pupil in unlinked]
    ParentLink.objects.bulk_create(links, ignore_conflicts=True)


def revoke_link(pupil: Pupil) -> None:
    ParentLink.objects.filter(pupil=pupil).delete()
