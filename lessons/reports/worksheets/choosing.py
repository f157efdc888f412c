"""What goes on a worksheet, for a day with no power."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import cycle, islice, takewhile
from random import Random
from statistics import median_low
from typing import NamedTuple

from games.cards import NUMBERS
from games.leagues import League
from lessons.classrooms.models import Pupil
from lessons.common.wording import say
from lessons.curriculum import asking
from lessons.curriculum.bonds import Bond
from lessons.curriculum.evidence.memory import Level
from lessons.curriculum.evidence.standards import Stage
from lessons.curriculum.facts import Fact
from lessons.curriculum.guests import TEN
from lessons.curriculum.items import Item, items_in, items_of
from lessons.curriculum.kinds.fact import Arithmetic
from lessons.curriculum.kinds.inverse import Inverse
from lessons.curriculum.kinds.missing_number import MissingNumber
from lessons.curriculum.lessons import LeagueLesson
from lessons.curriculum.plan.day import Plan
from lessons.curriculum.plan.maps import Map
from lessons.curriculum.tasks import Task
from lessons.curriculum.two_digits import TwoDigitStep
from lessons.journey.plans import plans_for

COLUMNS, ROWS = 3, 8
PROBLEMS = COLUMNS * ROWS
# Houses stand side by side, and the tallest has nine floors.
ROWS_FOR_HOUSES = 3
# Each fact comes two or three times.
MOST_FACTS, FEWEST_FACTS = PROBLEMS // 2, 8
# A child soon notices an answer that keeps coming, so at most one fact in three has it.
MOST_WITH_ONE_ANSWER, FACTS_FOR_EACH_ALIKE = 4, 3
# A step has new numbers each time, so steps fill a sheet. A number to read comes once.
NUMBERS_BESIDE_STEPS = 4


class Worksheet(NamedTuple):
    # None for a sheet to copy.
    pupil: Pupil | None
    problems: list[Task]
    # The floors of each, with one card hidden on every floor.
    houses: list[list[MissingNumber]]


def common_sheet(pupils: Sequence[Pupil], league: League | None) -> Worksheet:
    """One sheet for them all, from the facts that are weak for the most of them."""
    return _sheet(None, list(plans_for(pupils).values()), league)


def own_sheets(pupils: Sequence[Pupil], league: League | None) -> list[Worksheet]:
    plans = plans_for(pupils)
    return [_sheet(pupil, [plans[pupil.pk]], league) for pupil in pupils]


def sheet_around(items: Collection[Item]) -> Worksheet:
    """Too few facts are made up with their nearest neighbours in the table.

    A house brings its own floors, written with a gap.
    """
    floors = [way.inverse for item in items if isinstance(item, Bond) for way in item.ways]
    facts = [item for item in items if isinstance(item, Fact)] or floors
    has_guests = any(fact.has_a_guest for fact in facts)
    highest = max([TEN, *(number for fact in facts for number in fact.numbers)])

    def distance(other: Fact) -> int:
        alike = (fact for fact in facts if fact.operation == other.operation)
        return min(abs(other.head - fact.head) + abs(other.tail - fact.tail) for fact in alike)

    others = [e for op in sorted({fact.operation for fact in facts}) for e in items_in(op)]
    near = [f for f in _facts(others) if has_guests >= f.has_a_guest and max(f.numbers) <= highest]
    spare = sorted((fact for fact in near if fact not in items), key=distance)
    gaps = spare if facts is floors else ()
    return _laid_out(None, _chosen(_in_order(items), spare), gaps, NUMBERS[-1])


def around_the_box(task: Task) -> tuple[str, str]:
    label = say(task.label)
    before, gap, after = label.partition("?")
    return (before, after) if gap else (f"{label} = ", "")


def solved(task: Task) -> str:
    """An answer in the middle of its line is marked."""
    before, after = around_the_box(task)
    return f"{before}[{task.right}]{after}" if after else f"{before}{task.right}"


def _sheet(pupil: Pupil | None, plans: Sequence[Plan], league: League | None) -> Worksheet:
    """By default in the league that most of them are on. It keeps to their numbers."""
    league = league or max(League, key=lambda each: sum(plan.league == each for plan in plans))
    maps = [plan.map_of(league) for plan in plans]
    allowed = frozenset[Item]().union(*(each.work.facts for each in maps))
    weak = [item for item in _weak(maps) if item in allowed]
    coming = [item for item in _coming(plans, league) if item in allowed and item not in weak]
    # Houses and steps are no filling: they come only as the very next thing to learn.
    next_ones = list(takewhile(lambda item: not isinstance(item, Fact), coming))
    if league == League.NUMBER:
        next_ones = [] if any(isinstance(e, TwoDigitStep) for e in weak) else next_ones[:1]
    # A topic of houses has no facts, so the floors of its larger houses fill the sheet.
    floors = [way.inverse for e in reversed(coming + weak) if isinstance(e, Bond) for way in e.ways]
    items = _chosen([*weak, *next_ones], _facts(coming) or floors)
    gaps = [fact for fact in _facts(items) if fact.is_inverse and _needs_a_gap(fact, maps)]
    return _laid_out(pupil, items, gaps, max(max(each.work.heads) for each in maps))


def _weak(maps: Sequence[Map]) -> list[Item]:
    """Shaky facts, and then those that are still counted, and steps that are not known yet."""
    shaky, counted, slips = Counter[Item](), Counter[Item](), Counter[Item]()
    for each in maps:
        for item, memory in each.mastery.memories.items():
            shaky[item] += memory.level == Level.SHAKY
            is_a_step_in_hand = isinstance(item, TwoDigitStep) and memory.level == Level.STARTED
            counted[item] += memory.level == Level.COUNTED or is_a_step_in_hand
            slips[item] += memory.slips
    return sorted(_in_order(shaky + counted), key=lambda e: (-shaky[e], -counted[e], -slips[e]))


def _coming(plans: Sequence[Plan], league: League) -> list[Item]:
    """What is ahead of the pupil with most lessons left. At a path's end, its last lesson."""
    plan = max(plans, key=lambda each: len(each.map_of(league).waiting))
    first = [
        each for each in [plan.lesson] if isinstance(each, LeagueLesson) and each.league == league
    ]
    path = plan.map_of(league)
    lessons = [*first, *filter(path.is_ready_for, path.waiting)] or path.work.lessons[-1:]
    coming = (
        item
        for items in (*(lesson.facts for lesson in lessons), items_of(league))
        for item in sorted(items, key=lambda e: isinstance(e, Fact) and min(e.numbers) <= 1)
    )
    return list(dict.fromkeys(coming))


def _needs_a_gap(fact: Fact, maps: Sequence[Map]) -> bool:
    """Whether half of them would not yet be asked it in full on the screen."""
    tasks = (asking.task_for(fact, each.mastery, Random(0)) for each in maps)
    return median_low(task.standard.stage for task in tasks) < Stage.FULL


def _chosen(wanted: Sequence[Item], spare: Sequence[Fact]) -> list[Item]:
    houses = [item for item in wanted if isinstance(item, Bond)][:COLUMNS]
    if steps := [item for item in wanted if isinstance(item, TwoDigitStep)]:
        numbers = _facts(wanted)[:NUMBERS_BESIDE_STEPS]
        return [*islice(cycle(steps), PROBLEMS - len(numbers)), *numbers]
    most = MOST_FACTS - ROWS_FOR_HOUSES * bool(houses)
    return [*houses, *_varied(_facts(wanted), spare, most)]


def _varied(wanted: Sequence[Fact], spare: Sequence[Fact], most: int) -> list[Fact]:
    """The first of the wanted facts, with enough spare ones that no answer is common."""
    facts, answers = list[Fact](), Counter[int]()
    for fact in wanted:
        if len(facts) < most and answers[fact.value] < MOST_WITH_ONE_ANSWER:
            facts.append(fact)
            answers[fact.value] += 1
    enough = max(FEWEST_FACTS, FACTS_FOR_EACH_ALIKE * max(answers.values(), default=0))
    for fact in spare:
        if len(facts) < enough and answers[fact.value] < enough // FACTS_FOR_EACH_ALIKE:
            facts.append(fact)
            answers[fact.value] += 1
    return facts


def _laid_out(
    pupil: Pupil | None, items: Sequence[Item], gaps: Collection[Fact], highest: int
) -> Worksheet:
    """The same items always come in the same order, so that a key printed later still fits."""
    items = _in_order(items)
    rng = Random(" ".join(item.slug for item in items))
    houses = [_floors(item, rng) for item in items if isinstance(item, Bond)]
    asked = [item for item in items if not isinstance(item, Bond)]
    places = PROBLEMS - COLUMNS * ROWS_FOR_HOUSES * bool(houses)
    order: list[Fact | TwoDigitStep] = []
    while asked and len(order) < places:
        again = rng.sample(asked, len(asked))
        order += again[::-1] if order[-1:] == again[:1] else again
    pairs = {
        step: cycle(rng.sample(step.pairs(highest), len(step.pairs(highest))))
        for step in asked
        if isinstance(step, TwoDigitStep)
    }

    def problem(item: Fact | TwoDigitStep) -> Task:
        if isinstance(item, TwoDigitStep):
            return asking.kind_for(item).of(*next(pairs[item]))
        if not item.is_inverse:
            return Arithmetic.of(item)
        return MissingNumber.posing(item, (), rng) if item in gaps else Inverse.of(item)

    return Worksheet(pupil, list(map(problem, order[:places])), houses)


def _floors(bond: Bond, rng: Random) -> list[MissingNumber]:
    """Out of order, or a child would fill them in by counting down."""
    ways = rng.sample(bond.ways, len(bond.ways))
    return [
        MissingNumber(bond.league, way.cards[:: -1 if floor % 2 else 1])
        for floor, way in enumerate(ways)
    ]


def _facts(items: Iterable[Item]) -> list[Fact]:
    return [item for item in items if isinstance(item, Fact)]


def _in_order(items: Iterable[Item]) -> list[Item]:
    return sorted(items, key=lambda item: item.slug)
