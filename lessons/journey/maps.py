"""A pupil's map of a league: which lessons are done, which are open, and which is next."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from django.db.models import Count
from django.utils.functional import cached_property

from games.leagues import League
from lessons.answers.mastery import masteries_of
from lessons.classrooms.models import Assignment, Pupil
from lessons.curriculum.deals import RULES
from lessons.curriculum.evidence.mastery import Mastery
from lessons.curriculum.lessons import LeagueLesson, Lesson
from lessons.journey.assigned import asks_for_a_game, given_to, lessons_for, standings_in
from lessons.journey.models import Sitting, SittingKind
from lessons.play.models import Seat

FIRST_GRADE_TO_MULTIPLY = 3
# A pupil who has finished a game this many times has learnt its rules by playing.
GAMES_OF_A_PLAYER = 3
RULES_SLUGS = [lesson.slug for lesson in RULES]


class State(StrEnum):
    DONE = "done"
    NEXT = "next"
    OPEN = "open"
    LATER = "later"


class Stop(NamedTuple):
    lesson: Lesson
    state: State


class Work(NamedTuple):
    """The league that a pupil is on, and any assignment that puts them there."""

    league: League
    assignment: Assignment | None = None


@dataclass
class Record:
    """What a pupil has done so far, in all leagues."""

    passed: set[str] = field(default_factory=set)
    skipped: set[str] = field(default_factory=set)
    placed_in: set[str] = field(default_factory=set)
    # Finished games by name, apart from the set deals of the rules lessons.
    games: Counter[str] = field(default_factory=Counter)

    def is_done(self, lesson: Lesson, mastery: Mastery) -> bool:
        """A pass stays. A skip can lapse, because it rests on a question or two."""
        if lesson.slug in self.passed:
            return True
        if not isinstance(lesson, LeagueLesson):
            return False
        if lesson.slug in self.skipped:
            return not lesson.is_slipping(mastery)
        return lesson.facts_are_mastered(mastery)

    def can_do_without(self, lesson: Lesson) -> bool:
        return not lesson.league and self.games[lesson.game] >= GAMES_OF_A_PLAYER


@dataclass(frozen=True)
class Map:
    mastery: Mastery
    record: Record
    lessons: list[Lesson]
    # The assignment that lessons chosen on the map count toward.
    assignment: Assignment | None

    @property
    def assigned(self) -> str:
        """The slug of the lesson that the teacher has set."""
        return self.assignment.lesson if self.assignment else ""

    @property
    def league(self) -> League:
        return self.mastery.league

    @cached_property
    def waiting(self) -> list[Lesson]:
        """The teacher's lesson, then the rules that are still needed, then the league's lessons."""
        record = self.record
        return [lesson for lesson in self.lessons if lesson.slug == self.assigned] + [
            lesson
            for lesson in self.lessons
            if not (record.is_done(lesson, self.mastery) or record.can_do_without(lesson))
        ]

    @property
    def next_lesson(self) -> Lesson | None:
        return next(iter(self.waiting), None)

    @property
    def league_lessons_ahead(self) -> list[LeagueLesson]:
        return [lesson for lesson in self.waiting if isinstance(lesson, LeagueLesson)]

    @property
    def stops(self) -> list[Stop]:
        """Any rules lesson is open, and so is the league's first that is not done."""
        done = {each.slug for each in self.lessons if self.record.is_done(each, self.mastery)}
        ahead = next((each for each in self.lessons if each.league and each.slug not in done), None)

        def state(lesson: Lesson) -> State:
            if lesson is self.next_lesson:
                return State.NEXT
            if lesson.slug in done:
                return State.DONE
            return State.OPEN if lesson is ahead or not lesson.league else State.LATER

        return [Stop(lesson, state(lesson)) for lesson in self.lessons]

    def is_open(self, slug: str) -> bool:
        return any(lesson.slug == slug and state != State.LATER for lesson, state in self.stops)

    @property
    def can_place(self) -> bool:
        """Some lesson ahead could be skipped."""
        return any(lesson.probes for lesson in self.league_lessons_ahead)

    @property
    def is_begun(self) -> bool:
        """The pupil has taken the placement or passed one of the league's lessons."""
        slugs = (lesson.slug for lesson in self.lessons if lesson.league)
        return self.league in self.record.placed_in or not self.record.passed.isdisjoint(slugs)


def league_of(pupil: Pupil) -> League:
    return work_of([pupil])[pupil.pk].league


def work_of(pupils: Sequence[Pupil]) -> dict[int, Work]:
    """By id: the first assignment's league, the last with a lesson cleared, or the grade's first.

    A stray tap on another league's map must not move a six-year-old to multiplication.
    """
    classes = {pupil.classroom_id for pupil in pupils}
    given = Assignment.objects.filter(classroom__in=classes, ended_at=None).by_precedence()
    # Of several for one pupil, the one that is written last stays.
    work = {p.pk: Work(League(e.league), e) for e, p in reversed(given_to(list(given), pupils))}
    free = [pupil for pupil in pupils if pupil.pk not in work]
    cleared = Sitting.objects.filter(pupil__in=free).exclude(cleared__in=["", *RULES_SLUGS])
    last = dict(cleared.order_by("ended_at").values_list("pupil", "league"))
    for pupil in free:
        first = League.PRODUCT if pupil.classroom.grade >= FIRST_GRADE_TO_MULTIPLY else League.SUM
        work[pupil.pk] = Work(League(last.get(pupil.pk, first)))
    return work


def records_of(pupils: Sequence[Pupil]) -> dict[int, Record]:
    """Each pupil's record, by id, in two queries."""
    records = {pupil.pk: Record() for pupil in pupils}
    ended = Sitting.objects.filter(pupil__in=pupils).exclude(ended_at=None)
    sittings = ended.exclude(kind=SittingKind.PRACTICE).values_list(
        "pupil", "kind", "league", "cleared"
    )
    for pupil, kind, league, cleared in sittings.distinct():
        if kind == SittingKind.PLACEMENT:
            records[pupil].placed_in.add(league)
            records[pupil].skipped.update(cleared.split())
        else:
            records[pupil].passed.update(cleared.split())
    finished = Seat.objects.filter(pupil__in=pupils, score__isnull=False)
    games = finished.exclude(table__lesson__in=RULES_SLUGS).values_list("pupil", "table__game")
    for pupil, game, times in games.annotate(Count("pk")):
        records[pupil].games[game] = times
    return records


def map_of(pupil: Pupil | None, league: League, assignment: Assignment | None = None) -> Map:
    """The pupil's map of a league. With no pupil, a newcomer's."""
    record = records_of([pupil])[pupil.pk] if pupil else Record()
    mastery = masteries_of([pupil])[pupil.pk, league] if pupil else Mastery(league)
    return Map(mastery, record, lessons_for(pupil, league, assignment), assignment)


class Maps:
    """Any of these pupils' maps, in a fixed number of queries."""

    def __init__(self, pupils: Sequence[Pupil]) -> None:
        classes = {pupil.classroom_id for pupil in pupils}
        given = Assignment.objects.filter(classroom__in=classes, ended_at=None).by_precedence()
        standings = standings_in([each for each in given if not asks_for_a_game(each)], pupils)
        # The first assignment in a league is written last, and so stays.
        self.awaiting = {
            (each.pupil, each.assignment.league): each.assignment
            for each in reversed(standings)
            if not each.is_done
        }
        self.masteries, self.records = masteries_of(pupils), records_of(pupils)

    def of(self, pupil: Pupil, league: League) -> Map:
        assignment = self.awaiting.get((pupil, league))
        mastery, record = self.masteries[pupil.pk, league], self.records[pupil.pk]
        return Map(mastery, record, lessons_for(pupil, league, assignment), assignment)
