"""A pupil's place on a league's path: which lessons are done, which rest, and which is next."""

from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from math import ceil

from games.leagues import League
from lessons.curriculum.evidence.mastery import Mastery
from lessons.curriculum.evidence.memory import KNOWN_LEVELS, Level
from lessons.curriculum.lessons import LeagueLesson
from lessons.curriculum.path import NEXT_LEAGUE
from lessons.curriculum.plan.record import Child
from lessons.curriculum.plan.work import Work

# After so many sittings with no pass, the path goes on, and the lesson comes only after a rest.
LONGEST_STAY = 3
REST = timedelta(days=4)
# 65 of a whole league's 81. Games alone reach it: fierce beasts hide only nine facts.
SHARE_TO_MOVE_ON = 0.8
FIRST_GRADE_TO_MULTIPLY, FIRST_GRADE_TO_BEGIN_THERE = 2, 3


@dataclass(frozen=True)
class Map:
    child: Child
    work: Work
    today: date

    @property
    def mastery(self) -> Mastery:
        return self.child.mastery(self.work.league)

    def is_done(self, lesson: LeagueLesson) -> bool:
        """A pass stays. A skip can lapse, because it rests on a question or two."""
        if lesson.slug in self.child.record.passed:
            return True
        if lesson.slug in self.child.record.skipped:
            return not lesson.is_slipping(self.mastery)
        return lesson.facts_are_mastered(self.mastery)

    def sittings_at(self, slug: str, assignment: int | None = None) -> tuple[int, date]:
        """How many there were, and the day of the last. With an assignment, only those for it."""
        stays = [each for each in self.child.record.stays if each.lesson == slug]
        stays = [each for each in stays if assignment in (None, each.assignment)]
        last = max((each.last_day for each in stays), default=date.min)
        return sum(each.sittings for each in stays), last

    def is_resting(self, slug: str, assignment: int | None = None) -> bool:
        sittings, last = self.sittings_at(slug, assignment)
        return sittings >= LONGEST_STAY and timedelta() <= self.today - last < REST

    @cached_property
    def waiting(self) -> list[LeagueLesson]:
        """The lessons that are not done, in the order in which they will come."""

        def lateness(lesson: LeagueLesson) -> date:
            sittings, last = self.sittings_at(lesson.slug)
            return last if sittings >= LONGEST_STAY else date.min

        return sorted((each for each in self.work.lessons if not self.is_done(each)), key=lateness)

    @property
    def next_lesson(self) -> LeagueLesson | None:
        return next((each for each in self.waiting if not self.is_resting(each.slug)), None)

    @property
    def can_place(self) -> bool:
        """Some lesson ahead could be skipped."""
        return any(lesson.probes for lesson in self.waiting)

    @property
    def is_the_pupils_own(self) -> bool:
        """A taste of an assigned league does not take a pupil off their path. Half of it does."""
        record, league = self.child.record, self.work.league
        is_half_done = 2 * len(self.waiting) <= len(self.work.lessons)
        return league in record.begun_freely or (league in record.begun and is_half_done)

    @property
    def next_league(self) -> League | None:
        """First graders do not multiply."""
        league = NEXT_LEAGUE.get(self.work.league)
        return league if league in leagues_for(self.child.grade) else None

    def has_most_facts_at(self, levels: str) -> bool:
        facts = self.child.share_of(Work(self.work.league)).facts
        at_those = sum(self.mastery.level(fact) in levels for fact in facts)
        return at_those >= ceil(SHARE_TO_MOVE_ON * len(facts))


def leagues_for(grade: int) -> list[League]:
    return [each for each in League if each != League.PRODUCT or grade >= FIRST_GRADE_TO_MULTIPLY]


def own_league(child: Child, today: date) -> League:
    """With nothing assigned: the furthest of the pupil's own, or the next once it is finished."""
    first = League.PRODUCT if child.grade >= FIRST_GRADE_TO_BEGIN_THERE else League.SUM
    maps = (Map(child, child.share_of(Work(e)), today) for e in reversed(leagues_for(child.grade)))
    map_ = next(each for each in maps if each.work.league == first or each.is_the_pupils_own)
    is_walked = all(map_.sittings_at(each.slug)[0] >= LONGEST_STAY for each in map_.waiting)
    # One quick right answer to a fact is enough, since the review keeps this league up.
    is_finished = is_walked and map_.has_most_facts_at(KNOWN_LEVELS + Level.STARTED)
    return (is_finished and map_.next_league) or map_.work.league
