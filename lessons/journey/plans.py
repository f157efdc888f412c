"""The one thing that a pupil should do next."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.leagues import League
from lessons.classrooms.models import Assignment, Pupil
from lessons.common.labels import GAME_NAMES
from lessons.common.templatetags.teaching import say
from lessons.curriculum import adapting
from lessons.curriculum.lessons import Lesson, RulesLesson
from lessons.curriculum.path import LESSONS, NEXT_LEAGUE
from lessons.journey.fitting import asks_for_a_game, facts_for, games_for
from lessons.journey.models import Kind
from lessons.journey.route import Route, league_of, route_of
from lessons.journey.standings import Standing, standings_of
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


@dataclass(frozen=True)
class Plan:
    standings: list[Standing]
    # The first that is not done.
    assignment: Assignment | None
    route: Route
    offer: Offer
    # A second, smaller button.
    aside: Offer | None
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
    offer = _left_off(pupil, route, assignment) or _offer(pupil, route, assignment)
    aside = _aside(route, offer) or (None if standings else _next_league(pupil, route))
    return Plan(standings, assignment, route, offer, aside, seats, next(ours, None))


def trial_plan(assignment: Assignment) -> Plan:
    """What a pupil who is new to the site would be shown."""
    route = route_of(None, League(assignment.league), assignment)
    standing = Standing(assignment, answers=0, has_passed=False)
    offer = _offer(None, route, assignment)
    return Plan([standing], assignment, route, offer, _aside(route, offer), seats=[])


def _left_off(pupil: Pupil, route: Route, assignment: Assignment | None) -> Offer | None:
    last = pupil.sittings.filter(league=route.league, assignment=assignment).order_by("pk").last()
    if last is None or last.ended_at or route.assigned not in ("", last.lesson):
        return None
    # The teacher's settings may have taken the lesson off the map since.
    if last.lesson and not route.is_open(last.lesson):
        return None
    return Offer(route.league, assignment, last.kind, LESSONS.get(last.lesson))


def _offer(pupil: Pupil | None, route: Route, assignment: Assignment | None) -> Offer:
    """Within an assignment, the teacher's choice wins."""
    league = route.league
    if route.assigned in LESSONS:
        return Offer(league, assignment, Kind.LESSON, LESSONS[route.assigned])
    if pupil and not (assignment and assignment.game) and _needs_practice(pupil, route, assignment):
        return Offer(league, assignment, Kind.PRACTICE)
    if route.next_lesson and not (assignment and asks_for_a_game(assignment)):
        return Offer(league, assignment, Kind.LESSON, route.next_lesson)
    return Offer(league, assignment, game=games_for(pupil, assignment)[0])


def _needs_practice(pupil: Pupil, route: Route, assignment: Assignment | None) -> bool:
    """Once a day at most, and not in the midst of learning the rules."""
    if route.next_lesson and not (route.next_lesson.league or route.record.games):
        return False
    today = pupil.classroom.today()
    due = facts_for(pupil, route.league, assignment) & set(adapting.due(route.mastery, today))
    if len(due) < DUE_FOR_PRACTICE:
        return False
    ended = pupil.sittings.filter(league=route.league).exclude(ended_at=None)
    last = ended.order_by("ended_at").values_list("ended_at", flat=True).last()
    return last is None or pupil.classroom.day_of(last) < today


def _aside(route: Route, offer: Offer) -> Offer | None:
    """The rules of a game that the teacher has sent a newcomer to, or the placement."""
    if offer.kind in (Kind.PRACTICE, Kind.PLACEMENT) or isinstance(offer.lesson, RulesLesson):
        return None
    game = offer.lesson.game if offer.lesson else offer.game
    rules = (each for each in route.waiting if not each.league and each.game == game)
    if lesson := next(rules, None):
        return Offer(route.league, offer.assignment, Kind.LESSON, lesson)
    if offer.lesson and route.can_place and not (route.assigned or route.is_begun):
        return Offer(route.league, offer.assignment, Kind.PLACEMENT)
    return None


def _next_league(pupil: Pupil, route: Route) -> Offer | None:
    """At the end of a path, the way into the next one. First graders do not multiply."""
    league = NEXT_LEAGUE.get(route.league)
    is_too_soon = league == League.PRODUCT and pupil.classroom.grade == 1
    if route.next_lesson or league is None or is_too_soon:
        return None
    lesson = route_of(pupil, league).next_lesson
    return Offer(league, kind=Kind.LESSON, lesson=lesson) if lesson else None
