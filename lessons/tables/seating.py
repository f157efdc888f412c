"""What the plan allows at a table: a pupil's leagues, games and cards. A guest may have any."""

from collections.abc import Sequence
from functools import reduce

from django.utils.translation import gettext_lazy as _

from games.catalogue import GAMES
from games.decks import STANDARD_DECK, Deck
from games.hold_the_line import HoldTheLine
from games.leagues import League
from lessons.classrooms.models import Pupil
from lessons.curriculum.decks import deck_for
from lessons.curriculum.plan.day import Plan
from lessons.curriculum.plan.work import Work
from lessons.journey.plans import plan_for, plans_for
from lessons.play.models import Seat
from lessons.play.starting import shuffled

NEEDS_MORE_NUMBERS = _("This game needs more numbers than your deck has. Try the other one.")


def plan_if_any(pupil: Pupil | None) -> Plan | None:
    return plan_for(pupil) if pupil else None


def leagues_open_to(plan: Plan | None) -> list[League]:
    return plan.leagues if plan else list(League)


def leagues_at_horde(pupil: Pupil | None) -> list[League]:
    """A grown-up is offered the hardest first, which evens the game with a child."""
    return leagues_open_to(plan_for(pupil)) if pupil else list(reversed(League))


def games_open_to(plan: Plan | None) -> list[str]:
    if plan is None:
        return list(GAMES)
    games = (game for game in GAMES if game == HoldTheLine.name or plan.day.rules.horde_is_open)
    return [game for game in games if plan.deck_at(game, plan.league)]


def can_play(pupil: Pupil | None, game: str) -> bool:
    """A highest number holds at any table, and a low one leaves Horde no pairs that make ten."""
    return pupil is None or deck_for(game, _own_deck(pupil)) is not None


def assignment_at(
    plan: Plan | None, game: str, league: str, chosen: int | None = None
) -> int | None:
    errand = plan.errand_at(game, league, chosen) if plan else None
    return errand.number if errand else None


def seat_of(pupil: Pupil | None, plan: Plan | None, game: str, league: str) -> Seat:
    assignment_id = assignment_at(plan, game, league)
    return Seat(pupil=pupil, is_guest=not pupil, league=league, assignment_id=assignment_id)


def shared_piles(game: str, seats: Sequence[Seat], plans: dict[int, Plan] | None = None) -> str:
    """As narrow a deck as any player needs. Assigned numbers that do not meet give way."""
    pupils = {seat.pupil: seat.league for seat in seats if seat.pupil}
    plans = plans or plans_for(list(pupils))
    decks = [plans[pupil.pk].deck_at(game, league) for pupil, league in pupils.items()]
    wanted = reduce(_common, filter(None, decks), STANDARD_DECK)
    allowed = reduce(_common, map(_own_deck, pupils), Deck(serpents=wanted.serpents))
    deck = deck_for(game, wanted) or deck_for(game, allowed) or Deck(serpents=wanted.serpents)
    return shuffled(game, deck)


def _own_deck(pupil: Pupil) -> Deck:
    return pupil.share_of(Work(League.SUM)).deck


def _common(one: Deck, other: Deck) -> Deck:
    heads = tuple(number for number in one.heads if number in other.heads)
    tails = tuple(number for number in one.tails if number in other.tails)
    return Deck(heads, tails, one.serpents and other.serpents)
