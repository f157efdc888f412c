"""Finds, among the names on a list, the pupils whom the site already has."""

from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from enum import StrEnum, auto
from typing import NamedTuple

from lessons.accounts.models import Teacher
from lessons.classrooms import names
from lessons.classrooms.models import Classroom, Pupil
from lessons.classrooms.models.former_names import fingerprint_of
from lessons.classrooms.rosters import Name

# Of two spellings of one whole name, as `difflib` measures it. Лис Софія and Лис Софья pass.
SAME_SPELLING = 0.8


class Kinship(StrEnum):
    PRESENT = auto()
    ARCHIVED = auto()
    RENAMED = auto()  # here, since the list was made
    ALIKE = auto()  # perhaps renamed on the list
    ELSEWHERE = auto()  # in another of the teacher's classes
    GONE = auto()  # moved from this class to one that is not the teacher's
    SHARED = auto()  # elsewhere, as are most of the list: the same children in a second class


class Known(NamedTuple):
    pupil: Pupil
    how: Kinship


def recognise(
    listed: Sequence[Name], left_out: Sequence[Name], classroom: Classroom, teacher: Teacher
) -> list[Known | None]:
    """For each listed name, and then each left out. The latter are only sought in this class.

    A pupil answers to one name at most, so namesakes stay two. The surest signs come first.
    """
    found: dict[int, Pupil] = {}
    whole = [" ".join(name) for name in [*listed, *left_out]]
    prints = [fingerprint_of(name) for name in whole]

    def match_exactly(candidates: Iterable[tuple[str, Pupil]], end: int | None = None) -> None:
        for fingerprint, pupil in candidates:
            free = [
                at
                for at, each in enumerate(prints[:end])
                if each == fingerprint and at not in found
            ]
            if free and pupil not in found.values():
                found[free[0]] = pupil

    own = list(classroom.pupils.order_by("is_archived", "pk"))
    match_exactly((fingerprint_of(pupil.full_name), pupil) for pupil in own)
    former = classroom.former_names.select_related("pupil__classroom")
    match_exactly((each.fingerprint, each.pupil) for each in former)
    is_again = len(found) >= len(listed) / 2
    taught = set(teacher.classrooms.values_list("pk", flat=True))
    others = Pupil.objects.filter(classroom__in=taught - {classroom.pk}, is_archived=False)
    elsewhere = others.select_related("classroom")
    match_exactly(((fingerprint_of(pupil.full_name), pupil) for pupil in elsewhere), len(listed))
    is_a_second_class = not own and len(found) > max(1, len(listed) / 2)
    alike = _alike(whole[: len(listed)], [*own, *(each.pupil for each in former)], found, is_again)

    def kinship(at: int, pupil: Pupil) -> Kinship:
        if pupil.classroom_id not in taught:
            return Kinship.GONE
        if pupil.classroom_id != classroom.pk:
            return Kinship.SHARED if is_a_second_class else Kinship.ELSEWHERE
        if pupil.is_archived:
            return Kinship.ARCHIVED
        if at in alike:
            return Kinship.ALIKE
        return Kinship.PRESENT if prints[at] == fingerprint_of(pupil.full_name) else Kinship.RENAMED

    known = {at: Known(pupil, kinship(at, pupil)) for at, pupil in (found | alike).items()}
    return [known.get(at) for at in range(len(whole))]


def _alike(
    listed: Sequence[str], pupils: Sequence[Pupil], found: dict[int, Pupil], is_again: bool
) -> dict[int, Pupil]:
    """Pairs off new names with pupils whom the list no longer has, the closest first.

    Many children share a given name, so that counts only if the list is mostly of this class.
    """
    keys = {at: names.same_key(name) for at, name in enumerate(listed) if at not in found}
    pairs = []
    for pupil in set(pupils) - set(found.values()):
        shared = {
            *names.any_order_key(
                pupil.full_name if is_again and not pupil.is_archived else pupil.family_name
            )
        }
        spelling = SequenceMatcher(b=names.same_key(pupil.full_name))
        for at, key in keys.items():
            spelling.set_seq1(key)
            is_near = spelling.quick_ratio() >= SAME_SPELLING and spelling.ratio() >= SAME_SPELLING
            if is_near or not shared.isdisjoint(key.split()):
                pairs.append((-spelling.ratio(), at, pupil.pk, pupil))
    alike: dict[int, Pupil] = {}
    for _distance, at, _pk, pupil in sorted(pairs):
        if at not in alike and pupil not in alike.values():
            alike[at] = pupil
    return alike
