"""The calls made away from the table: in a lesson, in practice and in the placement."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence
from dataclasses import replace
from datetime import date
from random import Random
from typing import NamedTuple

from lessons.curriculum import adapting
from lessons.curriculum.evidence.mastery import SLIPS_THAT_EASE, Mastery
from lessons.curriculum.evidence.pace import FIRST_COPIES
from lessons.curriculum.evidence.screens import DOTS, WORKED, Chooser, Screen
from lessons.curriculum.facts import Fact, difficulty, facts_of
from lessons.curriculum.kinds.copying import Copying
from lessons.curriculum.kinds.fact import Arithmetic
from lessons.curriculum.lessons import LeagueLesson
from lessons.curriculum.path import lesson_for, lessons_of
from lessons.curriculum.tasks import FACT, Task

GUIDED_CALLS, LESSON_CALLS = 2, 8
# About two minutes at ten seconds a call. It is a count because a pupil never races a clock.
PRACTICE_CALLS = 12
GAME_CALLS = 10
NEW_FACTS = 10
# An eased sitting has so many facts in hand that are not solid yet.
FACTS_IN_HAND = 4
PLACEMENT_SLIPS = 3
# A missed fact comes back before the sitting ends, but the sitting does end.
MOST_EXTRA_CALLS = 3


class FirstTry(NamedTuple):
    """A task that was asked, and how its first try went."""

    task: Task
    right: bool
    screen: Screen = DOTS

    @property
    def is_clean(self) -> bool:
        """Right with no picture, other than one that the teacher keeps on."""
        is_helped = self.screen.has_picture and self.screen.chooser != Chooser.TEACHER
        return self.right and not is_helped

    @property
    def tells(self) -> bool:
        return not (self.right and self.screen.is_imposed)


def owed(calls: Sequence[FirstTry]) -> list[Task]:
    """Tasks missed or helped in this sitting and not asked since, the longest ago first."""
    latest = {call.task: at for at, call in enumerate(calls)}
    return [
        call.task for at, call in enumerate(calls) if latest[call.task] == at and not call.is_clean
    ]


def comeback(calls: Sequence[FirstTry], planned: int, eased: bool) -> Task | None:
    """A missed task that has rested long enough, or that the sitting's end would leave behind."""
    if len(calls) >= planned:
        return next(iter(owed(calls)), None)
    resting = {call.task for call in calls[-adapting.GAP :]}
    return None if eased else next((task for task in owed(calls) if task not in resting), None)


def is_over(calls: Sequence[FirstTry], planned: int) -> bool:
    return len(calls) >= planned + (MOST_EXTRA_CALLS if owed(calls) else 0)


def _facts_in(calls: Sequence[FirstTry]) -> list[Fact]:
    return [fact for call in calls if (fact := call.task.stands_for)]


def warm_up(mastery: Mastery, copied: int, today: date, rng: Random) -> Task | None:
    """A number to copy before the first call. ``rng`` must be the same for the whole sitting."""
    if copied >= FIRST_COPIES or not mastery.typing.is_due(today):
        return None
    return Copying.several(mastery.league, FIRST_COPIES, rng)[copied]


def needs_an_example(mastery: Mastery, calls: Sequence[FirstTry], today: date) -> bool:
    """A child who is guessing is shown one easy call worked out, and then tries the next."""
    has_just_had_one = any(call.screen == WORKED for call in calls[-1:])
    return mastery.guessing.is_under_way(today) and not has_just_had_one


def sure_ones(mastery: Mastery, facts: Iterable[Fact], asked: Sequence[Fact]) -> list[Fact]:
    """Those that are likely to go right, and have not just been asked."""
    rested = (fact for fact in facts if fact not in asked[-adapting.GAP :])
    return [f for f in rested if (memory := mastery.memory(f)).is_solid and memory.streak > 1]


def few_at_a_time(mastery: Mastery, facts: Iterable[Fact]) -> list[Fact]:
    """The solid facts, and the easiest few of the rest. One more joins as each becomes solid."""
    easiest = sorted(facts, key=difficulty)
    in_hand = [fact for fact in easiest if not mastery.memory(fact).is_solid][:FACTS_IN_HAND]
    return [fact for fact in easiest if fact in in_hand or mastery.memory(fact).is_solid]


# A lesson


def lesson_task(
    lesson: LeagueLesson,
    mastery: Mastery,
    calls: Sequence[FirstTry],
    today: date,
    rng: Random,
    planned: int = LESSON_CALLS,
) -> Task:
    eased = mastery.needs_easing(today)
    if task := comeback(calls, planned, eased):
        return task
    asked = _facts_in(calls)
    if len(calls) >= GUIDED_CALLS and not eased and (fact := _to_mend(lesson, mastery, calls)):
        return Arithmetic.of(fact)
    if lesson.in_pairs and len(asked) % 2 and not eased:
        swapped = Fact(lesson.league, asked[-1].tail, asked[-1].head)
        if swapped in lesson.facts and swapped not in asked:
            return lesson.task_for(swapped, rng)
    fresh = [fact for fact in lesson.facts if fact not in asked]
    if len(calls) < GUIDED_CALLS:
        # A new idea is first tried on its easier facts, but a one would not show it.
        fresh = [fact for fact in fresh if 1 not in (fact.head, fact.tail)] or fresh
        fresh = sorted(fresh, key=difficulty)[: len(fresh) // 2 + 1]
    facts = lesson.facts if eased or not fresh else fresh
    return lesson.task_for(adapting.choose(mastery, facts, asked, today, rng), rng)


def eased_task(
    lesson: LeagueLesson,
    mastery: Mastery,
    calls: Sequence[FirstTry],
    today: date,
    rng: Random,
    planned: int,
) -> Task:
    """The easier way in: a few facts at a time, or the easier half of a lesson about an idea."""
    easier = sorted(lesson.facts, key=difficulty)[: max(FACTS_IN_HAND, len(lesson.facts) // 2 + 1)]
    facts = few_at_a_time(mastery, lesson.facts) if lesson.is_plain else easier
    return lesson_task(replace(lesson, facts=tuple(facts)), mastery, calls, today, rng, planned)


def _to_mend(lesson: LeagueLesson, mastery: Mastery, calls: Sequence[FirstTry]) -> Fact | None:
    """Weak facts that the lesson would leave out take every other call, the shaky ones first."""
    resting = {call.task.fact for call in calls[-adapting.GAP :]}
    weak = [fact for fact in _left_out(lesson, mastery) if fact not in resting]
    if len(calls) % 2 or not weak:
        return None
    times_asked = Counter(call.task.fact for call in calls)
    return min(weak, key=lambda fact: (not mastery.memory(fact).is_shaky, times_asked[fact]))


def _left_out(lesson: LeagueLesson, mastery: Mastery) -> list[Fact]:
    """Weak facts that a report sends the pupil here for, and that the lesson's own calls miss.

    "Making ten" asks for partners, and the table of 7 has 7 × 1 but not 1 × 7.
    """
    weak = (fact for fact, each in mastery.memories.items() if each.is_shaky or each.is_slow)
    return [f for f in weak if lesson.leaves_out(f) and lesson_for(f).slug == lesson.slug]


def passes(lesson: LeagueLesson, mastery: Mastery, calls: Sequence[FirstTry]) -> bool:
    """By the lesson's own rule, and with none of the facts that it leaves out still shaky."""
    if any(mastery.memory(fact).is_shaky for fact in _left_out(lesson, mastery)):
        return False
    return lesson.is_passed(mastery, [call.is_clean for call in calls if call.tells])


def lesson_is_over(
    lesson: LeagueLesson, mastery: Mastery, calls: Sequence[FirstTry], planned: int
) -> bool:
    """A lesson that is passed does not use up the time that the plan gave it."""
    is_settled = len(calls) >= LESSON_CALLS and not owed(calls)
    return is_over(calls, planned) or (is_settled and passes(lesson, mastery, calls))


def is_new_to(mastery: Mastery, task: Task, calls: Sequence[FirstTry]) -> bool:
    """Whether an eased lesson shows this call's picture: a fact in hand, at its first asking."""
    is_asked = any(call.task == task for call in calls)
    return task.skill == FACT and not is_asked and not mastery.memory(task.fact).is_solid


def is_guided(calls: Sequence[FirstTry]) -> bool:
    """Whether the lesson's next call comes with its picture: at first, and after a run of slips."""
    slips = sum(not call.right for call in calls[-SLIPS_THAT_EASE:])
    return len(calls) < GUIDED_CALLS or slips == SLIPS_THAT_EASE


# Practice


def practice_facts(mastery: Mastery, allowed: Container[Fact] | None = None) -> list[Fact]:
    """What the pupil has met, the next few on the path, and what fierce beasts have hidden."""
    on_the_path = [fact for lesson in lessons_of(mastery.league) for fact in lesson.facts]
    in_order = dict.fromkeys([*on_the_path, *facts_of(mastery.league)])
    facts = [fact for fact in in_order if allowed is None or fact in allowed]
    new = [fact for fact in facts if fact not in mastery.memories][:NEW_FACTS]
    hardest = max(map(difficulty, mastery.memories), default=float("-inf"))
    return [
        fact
        for fact in facts
        if fact in mastery.memories
        or fact in new
        or (fact.is_hidden and difficulty(fact) <= hardest)
    ]


def practice_task(
    facts: Sequence[Fact],
    mastery: Mastery,
    calls: Sequence[FirstTry],
    today: date,
    rng: Random,
    planned: int = PRACTICE_CALLS,
) -> Task:
    missed = comeback(calls, planned, mastery.needs_easing(today))
    return missed or Arithmetic.of(adapting.choose(mastery, facts, _facts_in(calls), today, rng))


# The placement


def placement(lessons: Iterable[LeagueLesson]) -> list[Task]:
    """Twelve questions for a whole league, in the path's order. Each stands in for a lesson."""
    return [lesson.task_for(fact, Random(0)) for lesson in lessons for fact in lesson.probes]


def placement_is_over(calls: Sequence[FirstTry], planned: int) -> bool:
    """The placement stops early, so a beginner is not walked through all that is unknown."""
    return len(calls) >= planned or sum(not call.is_clean for call in calls) >= PLACEMENT_SLIPS


def skipped(lessons: Sequence[LeagueLesson], calls: Sequence[FirstTry]) -> list[LeagueLesson]:
    """The lessons all of whose questions were right with no hint.

    A lone slip in the easier half is forgiven: the harder half has shown that it was an accident.
    """
    tasks = placement(lessons)
    unproven = set(tasks) - {call.task for call in calls if call.is_clean}
    if len(unproven) == 1 and unproven <= set(tasks[: len(tasks) // 2]):
        unproven = set()
    return [each for each in lessons if each.probes and unproven.isdisjoint(placement([each]))]
