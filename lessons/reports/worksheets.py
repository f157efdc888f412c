"""Which facts go on a worksheet, for a day with no power."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from games.leagues import League
from lessons.classrooms.models import Pupil
from lessons.curriculum.evidence.memory import Level
from lessons.curriculum.facts import Fact, facts_of
from lessons.curriculum.lessons import LeagueLesson
from lessons.curriculum.path import lessons_of
from lessons.curriculum.plan.day import Plan
from lessons.curriculum.plan.maps import Map
from lessons.journey.plans import plans_for

COLUMNS, ROWS = 3, 8
PROBLEMS = COLUMNS * ROWS
# Each fact comes two or three times.
MOST_FACTS, FEWEST_FACTS = PROBLEMS // 2, 8
# A child soon notices an answer that keeps coming, so at most one fact in three has it.
MOST_WITH_ONE_ANSWER, FACTS_FOR_EACH_ALIKE = 4, 3


class Worksheet(NamedTuple):
    # A pupil's name, or empty for a sheet to copy.
    name: str
    problems: list[Fact]


def common_sheet(pupils: Sequence[Pupil], league: League | None) -> Worksheet:
    """One sheet for them all, from the facts that are weak for the most of them."""
    return _sheet("", list(plans_for(pupils).values()), league)


def own_sheets(pupils: Sequence[Pupil], league: League | None) -> list[Worksheet]:
    plans = plans_for(pupils)
    return [_sheet(str(pupil), [plans[pupil.pk]], league) for pupil in pupils]


def sheet_around(facts: Sequence[Fact]) -> Worksheet:
    """Too few facts are made up with their nearest neighbours in the table."""

    def distance(other: Fact) -> int:
        return min(abs(other.head - fact.head) + abs(other.tail - fact.tail) for fact in facts)

    nearest = sorted(facts_of(facts[0].league), key=distance)
    return _shuffled("", _varied(nearest[: len(facts)], nearest[len(facts) :]))


def _sheet(name: str, plans: Sequence[Plan], league: League | None) -> Worksheet:
    """By default in the league that most of them are on. It keeps to their numbers."""
    league = league or max(League, key=lambda each: sum(plan.league == each for plan in plans))
    maps = [plan.map_of(league) for plan in plans]
    allowed = frozenset[Fact]().union(*(each.work.facts for each in maps))
    weak = [fact for fact in _weak(maps) if fact in allowed]
    coming = [fact for fact in _coming(plans, league) if fact in allowed and fact not in weak]
    return _shuffled(name, _varied(weak, coming))


def _weak(maps: Sequence[Map]) -> list[Fact]:
    """Shaky facts, and then those that are still counted."""
    shaky, counted, slips = Counter[Fact](), Counter[Fact](), Counter[Fact]()
    for each in maps:
        for fact, memory in each.mastery.memories.items():
            shaky[fact] += memory.level == Level.SHAKY
            counted[fact] += memory.level == Level.COUNTED
            slips[fact] += memory.slips
    return sorted(shaky + counted, key=lambda f: (-shaky[f], -counted[f], -slips[f], f))


def _coming(plans: Sequence[Plan], league: League) -> list[Fact]:
    """The facts ahead of the pupil with most lessons left. At a path's end, its last lesson's."""
    plan = max(plans, key=lambda each: len(each.map_of(league).waiting))
    first = [
        each for each in [plan.lesson] if isinstance(each, LeagueLesson) and each.league == league
    ]
    lessons = [*first, *plan.map_of(league).waiting] or lessons_of(league)[-1:]
    coming = (
        fact
        for facts in (*(lesson.facts for lesson in lessons), facts_of(league))
        for fact in sorted(facts, key=lambda fact: 1 in (fact.head, fact.tail))
    )
    return list(dict.fromkeys(coming))


def _varied(wanted: Sequence[Fact], spare: Sequence[Fact]) -> list[Fact]:
    """The first of the wanted facts, with enough spare ones that no answer is common."""
    facts, answers = list[Fact](), Counter[int]()
    for fact in wanted:
        if len(facts) < MOST_FACTS and answers[fact.value] < MOST_WITH_ONE_ANSWER:
            facts.append(fact)
            answers[fact.value] += 1
    enough = max(FEWEST_FACTS, FACTS_FOR_EACH_ALIKE * max(answers.values(), default=0))
    for fact in spare:
        if len(facts) < enough and answers[fact.value] < enough // FACTS_FOR_EACH_ALIKE:
            facts.append(fact)
            answers[fact.value] += 1
    return facts


def _shuffled(name: str, facts: Sequence[Fact]) -> Worksheet:
    """The same facts always come in the same order, so that a key printed later still fits."""
    rng = Random(str(sorted(facts)))
    problems: list[Fact] = []
    while len(problems) < PROBLEMS:
        again = rng.sample(sorted(facts), len(facts))
        problems += again[::-1] if problems[-1:] == again[:1] else again
    return Worksheet(name, problems[:PROBLEMS])
