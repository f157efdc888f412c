"""The one thing that a pupil should do next."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.leagues import League
from lessons.checks.models import Copy
from lessons.classrooms.models import Assignment, Pupil
from lessons.common.wording import GAME_NAMES, say
from lessons.curriculum import adapting
from lessons.curriculum.lessons import Lesson, RulesLesson
from lessons.curriculum.path import LESSONS, NEXT_LEAGUE
from lessons.journey.assigned import Standing, asks_for_a_game, facts_for, games_for, standings_in
from lessons.journey.maps import Map, league_of, map_of
from lessons.journey.models import SittingKind
from lessons.play.in_progress import unfinished_seats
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
    return _("Show what you know") if kind == SittingKind.PLACEMENT else _("Practice")


@dataclass(frozen=True)
class Plan:
    standings: list[Standing]
    # The first that is not done.
    assignment: Assignment | None
    map: Map
    offer: Offer
    # A second, smaller button.
    aside: Offer | None
    # Games that were left unfinished, apart from lessons' games.
    seats: list[Seat]
    # The one of them to go on with, ahead of the offer.
    seat: Seat | None = None
    # The pupil's copy of an open check, which comes ahead of everything.
    check: Copy | None = None

    @property
    def other_seats(self) -> list[Seat]:
        return [seat for seat in self.seats if seat != self.seat][:MOST_OLD_GAMES]

    @property
    def practice(self) -> Offer:
        return Offer(self.map.league, self.assignment, SittingKind.PRACTICE)

    @property
    def trial_games(self) -> list[Offer]:
        games = games_for(None, self.assignment)
        return [Offer(self.map.league, self.assignment, game=game) for game in games]


def plan_for(pupil: Pupil, chosen: int | None = None) -> Plan:
    """``chosen`` is the id of an assignment that the pupil has picked from several."""
    standings = standings_in(list(Assignment.objects.open_to(pupil)), [pupil])
    waiting = [each.assignment for each in standings if each.assignment.pk == chosen]
    waiting += [each.assignment for each in standings if not each.is_done]
    assignment = next(iter(waiting), None)
    league = League(assignment.league) if assignment else league_of(pupil)
    map_ = map_of(pupil, league, assignment)
    seats = [seat for seat in unfinished_seats(pupil) if not seat.table.lesson]
    # A game left from before must not stand in the way of what the teacher has now set.
    ours = (seat for seat in seats if not assignment or seat.assignment_id == assignment.pk)
    offer = _left_off(pupil, map_, assignment) or _offer(pupil, map_, assignment)
    aside = _aside(map_, offer) or (None if standings else _next_league(pupil, map_))
    check = Copy.objects.waiting_for(pupil).first()
    return Plan(standings, assignment, map_, offer, aside, seats, next(ours, None), check)


def trial_plan(assignment: Assignment) -> Plan:
    """What a pupil who is new to the site would be shown."""
    map_ = map_of(None, League(assignment.league), assignment)
    offer = _offer(None, map_, assignment)
    return Plan([Standing(assignment)], assignment, map_, offer, _aside(map_, offer), seats=[])


def _left_off(pupil: Pupil, map_: Map, assignment: Assignment | None) -> Offer | None:
    last = pupil.sittings.filter(league=map_.league, assignment=assignment).order_by("pk").last()
    if last is None or last.ended_at or map_.assigned not in ("", last.lesson):
        return None
    # The teacher's settings may have taken the lesson off the map since.
    if last.lesson and not map_.is_open(last.lesson):
        return None
    return Offer(map_.league, assignment, last.kind, LESSONS.get(last.lesson))


def _offer(pupil: Pupil | None, map_: Map, assignment: Assignment | None) -> Offer:
    """Within an assignment, the teacher's choice wins."""
    league = map_.league
    if map_.assigned in LESSONS:
        return Offer(league, assignment, SittingKind.LESSON, LESSONS[map_.assigned])
    if pupil and not (assignment and assignment.game) and _needs_practice(pupil, map_, assignment):
        return Offer(league, assignment, SittingKind.PRACTICE)
    if map_.next_lesson and not (assignment and asks_for_a_game(assignment)):
        return Offer(league, assignment, SittingKind.LESSON, map_.next_lesson)
    return Offer(league, assignment, game=games_for(pupil, assignment)[0])


def _needs_practice(pupil: Pupil, map_: Map, assignment: Assignment | None) -> bool:
    """Practice is offered once a day at most, and not in the midst of learning the rules."""
    if map_.next_lesson and not (map_.next_lesson.league or map_.record.games):
        return False
    today = pupil.classroom.today()
    due = facts_for(pupil, map_.league, assignment) & set(adapting.due(map_.mastery, today))
    if len(due) < DUE_FOR_PRACTICE:
        return False
    ended = pupil.sittings.filter(league=map_.league).exclude(ended_at=None)
    last = ended.order_by("ended_at").values_list("ended_at", flat=True).last()
    return last is None or pupil.classroom.day_of(last) < today


def _aside(map_: Map, offer: Offer) -> Offer | None:
    """The rules of a game that the teacher has sent a newcomer to, or the placement."""
    is_drill = offer.kind in (SittingKind.PRACTICE, SittingKind.PLACEMENT)
    if is_drill or isinstance(offer.lesson, RulesLesson):
        return None
    game = offer.lesson.game if offer.lesson else offer.game
    rules = (each for each in map_.waiting if not each.league and each.game == game)
    if lesson := next(rules, None):
        return Offer(map_.league, offer.assignment, SittingKind.LESSON, lesson)
    if offer.lesson and map_.can_place and not (map_.assigned or map_.is_begun):
        return Offer(map_.league, offer.assignment, SittingKind.PLACEMENT)
    return None


def _next_league(pupil: Pupil, map_: Map) -> Offer | None:
    """At the end of a path, the way into the next one. First graders do not multiply."""
    league = NEXT_LEAGUE.get(map_.league)
    is_too_soon = league == League.PRODUCT and pupil.classroom.grade == 1
    if map_.next_lesson or league is None or is_too_soon:
        return None
    lesson = map_of(pupil, league).next_lesson
    return Offer(league, kind=SittingKind.LESSON, lesson=lesson) if lesson else None
