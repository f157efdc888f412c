"""Opening a table: the games, leagues and rivals that a pupil may have, and the deal."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from random import SystemRandom

from django.db import transaction
from django.db.models import F, OuterRef, Subquery
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from games.bots.opponents import RECENT_GAMES, character_for
from games.cards import NUMBERS, Cards
from games.catalogue import GAMES, shuffled_piles
from games.decks import Deck
from games.leagues import League
from lessons.answers.models import Round
from lessons.classrooms.decks import deck_fault, deck_of, with_enough_copies
from lessons.classrooms.models import Assignment, Classroom, Pupil
from lessons.classrooms.signin.sessions import pupil_of
from lessons.common import clock
from lessons.curriculum.lessons import RulesLesson
from lessons.curriculum.path import LESSONS
from lessons.play.access import grant
from lessons.play.in_progress import end_of_pause
from lessons.play.models import Seat, Table, TableKind

# For the whole site: a limit for each address would lock out a class behind one router.
GUEST_GAMES_AN_HOUR = 1000


class CannotStart(Exception):
    """``str()`` gives the cause in the user's language."""


def start_game(
    request: HttpRequest,
    game: str,
    league: str,
    *,
    bots: int = 1,
    character: str = "",
    deck: Deck | None = None,
    assignment: Assignment | None = None,
    lesson: str = "",
    way_back: str = "",
    kind: TableKind = TableKind.SOLO,
) -> Seat:
    """Seat whoever is at this device against bots. With no pupil, nothing is recorded."""
    pupil = pupil_of(request)
    host = seat_of(pupil, game, league, assignment)
    table = Table(kind=kind, game=game, league=league, lesson=lesson, way_back=way_back)
    if isinstance(set_deal := LESSONS.get(lesson), RulesLesson):
        table.piles, table.first = _written(set_deal.piles), set_deal.first
    else:
        table.piles = shuffled(game, deck or deck_of(host.assignment, pupil), 1 + bots)
    rival = character or ("gentle" if lesson else rival_for(pupil))
    seats = [host, *(Seat(bot=rival) for _bot in range(bots))]
    return open_at_this_device(request, table, seats)


def leagues_open_to(pupil: Pupil | None) -> list[League]:
    """The assigned leagues, the most pressing first; with no assignment, all three."""
    assignments = Assignment.objects.open_to(pupil) if pupil else ()
    return [*dict.fromkeys(League(each.league) for each in assignments)] or list(League)


def assignment_of(pupil: Pupil | None, game: str, league: str) -> Assignment | None:
    """The assignment that such a game counts toward."""
    if pupil is None:
        return None
    return Assignment.objects.open_to(pupil).filter(league=league, game__in=["", game]).first()


def rival_for(pupil: Pupil | None) -> str:
    """The bot that keeps the pupil's wins near six in ten."""
    if pupil is None:
        return character_for([])
    rival = Seat.objects.filter(table=OuterRef("table"), number=1).values("bot")
    seats = Seat.objects.filter(
        pupil=pupil, table__kind=TableKind.SOLO, table__lesson="", score__isnull=False
    )
    latest = seats.order_by("-table_id").values_list(Subquery(rival), "score")[:RECENT_GAMES]
    return character_for((bot, score or 0) for bot, score in reversed(latest))


def games_for(pupil: Pupil | None, assignment: Assignment | None) -> list[str]:
    """The games that the assignment allows and the pupil's deck fits."""
    allowed = [assignment.game] if assignment and assignment.game else GAMES
    return [game for game in allowed if not deck_fault(game, deck_of(assignment, pupil))]


def seat_of(pupil: Pupil | None, game: str, league: str, chosen: Assignment | None = None) -> Seat:
    assignment = chosen or assignment_of(pupil, game, league)
    return Seat(pupil=pupil, is_guest=not pupil, league=league, assignment=assignment)


@transaction.atomic
def open_at_this_device(request: HttpRequest, table: Table, seats: Sequence[Seat]) -> Seat:
    """Open a table whose first seat is this device's, and return that seat."""
    host = seats[0]
    if host.pupil is None and not request.user.is_authenticated:
        _refuse_too_many_guests()
    if host.pupil and table.kind == TableKind.SOLO:
        _leave_the_same_game(host.pupil, table)
    host.seen_at = timezone.now()
    open_table(table, seats, host.pupil.classroom if host.pupil else None)
    if host.is_guest:
        grant(request, host)
    return host


def open_table(table: Table, seats: Sequence[Seat], classroom: Classroom | None) -> None:
    table.classroom = classroom
    table.paused_until = end_of_pause(classroom) if classroom else None
    table.save()
    for number, seat in enumerate(seats):
        seat.table, seat.number, seat.league = table, number, seat.league or table.league
        seat.round = Round.objects.create(pupil=seat.pupil) if seat.is_taken else None
    Seat.objects.bulk_create(seats)


def shuffled(game: str, deck: Deck, players: int) -> str:
    if deck_fault(game, deck, players):
        raise CannotStart(_("This game needs more numbers than your deck has. Try the other one."))
    return _written(shuffled_piles(game, deck, SystemRandom()))


def shared_piles(game: str, seats: Sequence[Seat]) -> str:
    return shuffled(game, _shared_deck(game, seats), len(seats))


def _shared_deck(game: str, seats: Sequence[Seat]) -> Deck:
    """A deck as narrow as any player needs, or all the numbers if that is too narrow to play."""
    decks = [deck_of(seat.assignment, seat.pupil) for seat in seats if seat.pupil]
    heads = tuple(number for number in NUMBERS if all(number in deck.heads for deck in decks))
    tails = tuple(number for number in NUMBERS if all(number in deck.tails for deck in decks))
    serpents = all(deck.serpents for deck in decks)
    if heads and tails:
        deck = with_enough_copies(Deck(heads, tails, serpents))
        if not deck_fault(game, deck):
            return deck
    return Deck(serpents=serpents)


def _written(piles: Iterable[Cards]) -> str:
    return "\n".join(" ".join(pile) for pile in piles)


def _refuse_too_many_guests() -> None:
    last_hour = clock.last(timedelta(hours=1))
    guests_games = Table.objects.filter(classroom=None, created_at__range=last_hour)
    if guests_games.count() >= GUEST_GAMES_AN_HOUR:
        raise CannotStart(_("Too many guests are playing now. Please come back a little later."))


def _leave_the_same_game(pupil: Pupil, table: Table) -> None:
    """End the pupil's earlier games of this sort, so that there is one to go back to."""
    Table.objects.filter(
        seats__pupil=pupil,
        kind=TableKind.SOLO,
        game=table.game,
        league=table.league,
        lesson=table.lesson,
        ended_at=None,
    ).update(ended_at=timezone.now(), version=F("version") + 1)
