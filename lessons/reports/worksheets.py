"""Which facts go on a worksheet, for a day with no power."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from games.leagues import League
from lessons.classrooms.models import Pupil
from lessons.curriculum.facts import Fact, facts_of
from lessons.curriculum.path import lessons_of
from lessons.journey.maps import Map, Maps

COLUMNS, ROWS = 3, 8
PROBLEMS = COLUMNS * ROWS
# Each fact comes two or three times.
MOST_FACTS, FEWEST_FACTS = PROBLEMS // 2, 8


class Worksheet(NamedTuple):
    # A pupil's name, or empty for a sheet to copy.
    name: str
    problems: list[Fact]


def common_sheet(pupils: Sequence[Pupil], league: League | None) -> Worksheet:
    """One sheet for them all, from the facts that are shaky for the most of them."""
    return _sheet("", _in_league(Maps(pupils), pupils, league))


def own_sheets(pupils: Sequence[Pupil], league: League | None) -> list[Worksheet]:
    maps = Maps(pupils)
    return [_sheet(str(pupil), _in_league(maps, [pupil], league)) for pupil in pupils]


def sheet_around(facts: Sequence[Fact]) -> Worksheet:
    """Too few facts are made up with their nearest neighbours in the table."""

    def distance(other: Fact) -> int:
        return min(abs(other.head - fact.head) + abs(other.tail - fact.tail) for fact in facts)

    nearest = sorted(facts_of(facts[0].league), key=distance)
    return _shuffled("", nearest[: max(len(facts), FEWEST_FACTS)])


def _shuffled(name: str, facts: Sequence[Fact]) -> Worksheet:
    """The same facts always come in the same order, so that a key printed later still fits."""
    rng = Random(str(sorted(facts)))
    problems: list[Fact] = []
    while len(problems) < PROBLEMS:
        again = rng.sample(sorted(facts), len(facts))
        problems += again[::-1] if problems[-1:] == again[:1] else again
    return Worksheet(name, problems[:PROBLEMS])


def _in_league(maps: Maps, pupils: Sequence[Pupil], league: League | None) -> list[Map]:
    """The pupils' maps of a league: by default that with the most shaky facts, or the most met."""
    by_league = {each: [maps.of(pupil, each) for pupil in pupils] for each in League}

    def claim(league: League) -> tuple[int, int]:
        memories = [m for each in by_league[league] for m in each.mastery.memories.values()]
        return sum(memory.is_shaky for memory in memories), len(memories)

    return by_league[league or max(League, key=claim)]


def _sheet(name: str, maps: Sequence[Map]) -> Worksheet:
    """Too few weak facts are made up with those of the lessons that come next."""
    shaky, slips = Counter[Fact](), Counter[Fact]()
    for each in maps:
        for fact, memory in each.mastery.memories.items():
            shaky[fact] += memory.is_shaky
            slips[fact] += memory.slips
    weak = sorted(+shaky, key=lambda fact: (-shaky[fact], -slips[fact], fact))[:MOST_FACTS]
    facts = dict.fromkeys([*weak, *_coming(maps)])
    return _shuffled(name, list(facts)[: max(len(weak), FEWEST_FACTS)])


def _coming(maps: Sequence[Map]) -> list[Fact]:
    """The facts ahead of the pupil with most lessons left. At a path's end, its last lesson's."""
    league = maps[0].league
    lessons = max((each.league_lessons_ahead for each in maps), key=len)
    coming = [fact for lesson in lessons or lessons_of(league)[-1:] for fact in lesson.facts]
    return [*coming, *facts_of(league)]
