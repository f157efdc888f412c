"""The one thing that a pupil should do next, and how far each assignment has come."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import F
from django.utils.translation import gettext as _

from games.leagues import League
from lessons.answers.totals import progress_on
from lessons.classrooms.models import Assignment, Pupil
from lessons.common.labels import GAME_NAMES
from lessons.common.templatetags.teaching import say
from lessons.curriculum import adapting
from lessons.curriculum.lessons import Lesson
from lessons.curriculum.path import LESSONS
from lessons.journey.fitting import asks_for_a_game, facts_for, games_for
from lessons.journey.models import Kind, Sitting
from lessons.journey.route import Route, league_of, route_of
from lessons.play.finding import unfinished_seats
from lessons.play.models import Seat

# With this many facts missed or overdue, the day begins with practice.
DUE_FOR_PRACTICE = 6
MOST_OLD_GAMES = 2


@dataclass(frozen=True)
class Offer:
    """A button: it begins a sitting of some ``kind``, or deals a ``game``."""

    league: str
    assignment: Assignment | None = None
    kind: str = ""
    lesson: Lesson | None = None
    game: str = ""

    @property
    def title(self) -> str:
        if self.game:
            return str(GAME_NAMES[self.game])
        return title_of(self.kind, self.lesson)


def title_of(kind: str, lesson: Lesson | None) -> str:
    if lesson:
        return say(lesson.title)
    return _("Show what you know") if kind == Kind.PLACEMENT else _("Practice")


class Standing(NamedTuple):
    assignment: Assignment
    answers: int
    has_passed: bool

    @property
    def lesson(self) -> Lesson | None:
        return LESSONS.get(self.assignment.lesson)

    @property
    def is_done(self) -> bool:
        """One with neither a goal nor a lesson runs until the teacher ends it."""
        goal = self.assignment.goal
        is_reached = self.answers >= (goal or 0) and (self.has_passed or not self.lesson)
        return bool(goal or self.lesson) and is_reached


@dataclass(frozen=True)
class Plan:
    standings: list[Standing]
    # The first that is not done.
    assignment: Assignment | None
    route: Route
    offer: Offer
    # Games that were left unfinished, apart from lessons' games.
    seats: list[Seat]
    # The one of them to go on with, ahead of the offer.
    seat: Seat | None = None

    @property
    def other_seats(self) -> list[Seat]:
        return [seat for seat in self.seats if seat != self.seat][:MOST_OLD_GAMES]

    @property
    def practice(self) -> Offer:
        return Offer(self.route.league, self.assignment, Kind.PRACTICE)

    @property
    def trial_games(self) -> list[Offer]:
        games = games_for(None, self.assignment)
        return [Offer(self.route.league, self.assignment, game=game) for game in games]

    @property
    def placement(self) -> Offer | None:
        """Offered until it is taken, unless the teacher has chosen what to do."""
        lesson, route = self.offer.lesson, self.route
        is_chosen = self.assignment and self.assignment.lesson
        is_first = lesson and route.lessons and lesson.slug == route.lessons[0].lesson.slug
        if is_first and route.can_place and not (is_chosen or route.is_placed):
            return Offer(route.league, self.assignment, Kind.PLACEMENT)
        return None


def passes_on(assignments: Sequence[Assignment]) -> set[tuple[int | None, int | None]]:
    """The assignment's and the pupil's id, wherever an assigned lesson has been passed."""
    passed = Sitting.objects.filter(assignment__in=assignments, cleared=F("assignment__lesson"))
    return set(passed.exclude(cleared="").values_list("assignment_id", "pupil_id"))


def standings_of(pupil: Pupil) -> list[Standing]:
    assignments = list(Assignment.objects.open_to(pupil))
    answers, passes = progress_on(assignments), passes_on(assignments)
    return [
        Standing(each, answers[each.pk, pupil.pk], (each.pk, pupil.pk) in passes)
        for each in assignments
    ]


def plan_for(pupil: Pupil, chosen: int | None = None) -> Plan:
    """``chosen`` is the id of an assignment that the pupil has picked from several."""
    standings = standings_of(pupil)
    waiting = [each.assignment for each in standings if each.assignment.pk == chosen]
    waiting += [each.assignment for each in standings if not each.is_done]
    assignment = next(iter(waiting), None)
    league = League(assignment.league) if assignment else league_of(pupil)
    route = route_of(pupil, league, assignment)
    seats = [seat for seat in unfinished_seats(pupil) if not seat.table.lesson]
    # A game left from before must not stand in the way of what the teacher has now set.
    ours = (seat for seat in seats if not assignment or seat.assignment_id == assignment.pk)
    offer = _left_off(pupil, league, assignment) or _offer(pupil, route, assignment)
    return Plan(standings, assignment, route, offer, seats, next(ours, None))


def trial_plan(assignment: Assignment) -> Plan:
    """What a pupil who is new to the site would be shown."""
    route = route_of(None, League(assignment.league), assignment)
    standing = Standing(assignment, answers=0, has_passed=False)
    return Plan([standing], assignment, route, _offer(None, route, assignment), seats=[])


def path_assignment(pupil: Pupil, league: League) -> Assignment | None:
    """The assignment that lessons chosen on the map count toward."""
    waiting = (each.assignment for each in standings_of(pupil) if not each.is_done)
    return next(
        (each for each in waiting if each.league == league and not asks_for_a_game(each)), None
    )


def _left_off(pupil: Pupil, league: League, assignment: Assignment | None) -> Offer | None:
    last = pupil.sittings.filter(league=league, assignment=assignment).order_by("pk").last()
    if last is None or last.ended_at:
        return None
    if assignment and assignment.lesson not in ("", last.lesson):
        return None
    return Offer(league, assignment, last.kind, LESSONS.get(last.lesson))


def _offer(pupil: Pupil | None, route: Route, assignment: Assignment | None) -> Offer:
    """Within an assignment, the teacher's choice wins."""
    league = route.league
    if assignment and assignment.lesson in LESSONS:
        return Offer(league, assignment, Kind.LESSON, LESSONS[assignment.lesson])
    if not (assignment and asks_for_a_game(assignment)):
        if pupil and _needs_practice(pupil, route, assignment):
            return Offer(league, assignment, Kind.PRACTICE)
        if route.next_lesson:
            return Offer(league, assignment, Kind.LESSON, route.next_lesson)
    return Offer(league, assignment, game=games_for(pupil, assignment)[0])


def _needs_practice(pupil: Pupil, route: Route, assignment: Assignment | None) -> bool:
    """Once a day at most, and not in the midst of learning the rules."""
    if route.next_lesson and not route.next_lesson.league:
        return False
    today = pupil.classroom.today()
    due = facts_for(pupil, route.league, assignment) & set(adapting.due(route.mastery, today))
    if len(due) < DUE_FOR_PRACTICE:
        return False
    ended = pupil.sittings.filter(league=route.league).exclude(ended_at=None)
    last = ended.order_by("ended_at").values_list("ended_at", flat=True).last()
    return last is None or pupil.classroom.day_of(last) < today
