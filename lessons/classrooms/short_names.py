"""How little of a name tells a pupil from their classmates. Anyone with the class code sees it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from typing import Protocol

from lessons.classrooms import names


class Named(Protocol):
    given_name: str
    family_name: str
    family_letters: int
    namesake_number: int


def short_name(pupil: Named) -> str:
    """Such as "Софія К.", "Софія Кр." or "Софія К. 2"."""
    return numbered(_unnumbered(pupil), pupil)


def numbered(name: str, pupil: Named) -> str:
    return f"{name} {pupil.namesake_number}".strip() if pupil.namesake_number else name


def tell_apart(classmates: Sequence[Named]) -> None:
    """Set each one's letters and number, so that no two short names are alike."""
    families = defaultdict(set)
    for pupil in classmates:
        families[_key(pupil.given_name)].add(_key(pupil.family_name))
    by_short_name = defaultdict(list)
    for pupil in classmates:
        others = families[_key(pupil.given_name)] - {_key(pupil.family_name)}
        pupil.family_letters = _letters_needed(pupil.family_name, others)
        by_short_name[_key(_unnumbered(pupil))].append(pupil)
    for alike in by_short_name.values():
        _number(alike)


def _unnumbered(pupil: Named) -> str:
    shown = pupil.family_name[: pupil.family_letters]
    dot = "" if shown == pupil.family_name else "."
    return f"{pupil.given_name} {shown}{dot}".strip()


def _letters_needed(family_name: str, others: set[str]) -> int:
    """Коваль needs all six beside Ковальчук, who needs seven."""
    for letters, last in enumerate(family_name, 1):
        beginning = _key(family_name[:letters])
        if last.isalnum() and not any(other.startswith(beginning) for other in others):
            return letters
    return len(family_name) or 1


def _number(alike: Sequence[Named]) -> None:
    """A child has learnt their number, so it stays theirs while anyone shares the name."""
    if len(alike) == 1:
        alike[0].namesake_number = 0
        return
    owners = {pupil.namesake_number: pupil for pupil in reversed(alike) if pupil.namesake_number}
    free = (number for number in count(1) if number not in owners)
    for pupil in alike:
        if owners.get(pupil.namesake_number) is not pupil:
            pupil.namesake_number = next(free)


def _key(name: str) -> str:
    """A dot is too little for a child to tell two names by."""
    return " ".join(re.findall(r"\w+", names.same_key(name)))
