"""Opening a table: the rival and the deal."""

from collections.abc import Iterable, Sequence
from random import SystemRandom

from django.db import transaction
from django.db.models import F, OuterRef, Q, Subquery
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from games.bots.opponents import RECENT_GAMES, character_for
from games.cards import Cards
from games.catalogue import shuffled_piles
from games.decks import STANDARD_DECK, Deck
from lessons.accounts import guests
from lessons.answers.models import Round
from lessons.classrooms.models import Classroom, Pupil
from lessons.classrooms.signin.sessions import pupil_of
from lessons.common.senders import network_of
from lessons.curriculum.lessons import RulesLesson
from lessons.curriculum.path import LESSONS
from lessons.play.access import grant, grown_ups_family
from lessons.play.in_progress import end_of_pause
from lessons.play.meeting import rivals_for
from lessons.play.models import Seat, Table, TableKind
from lessons.play.rivals import usual_rival

# Two players then run out of cards after about ten calls.
SHORT_PILE = 10


class CannotStart(Exception):
    """``str()`` gives the cause in the user's language."""


def start_game(
    request: HttpRequest,
    game: str,
    league: str,
    *,
    bots: int = 1,
    character: str = "",
    rival: str = "",
    deck: Deck | None = None,
    assignment_id: int | None = None,
    lesson: str = "",
    way_back: str = "",
    most_calls: int | None = None,
    kind: TableKind = TableKind.SOLO,
) -> Seat:
    """Seat whoever is at this device against bots. With no pupil, nothing is recorded."""
    pupil = pupil_of(request)
    host = Seat(pupil=pupil, is_guest=not pupil, assignment_id=assignment_id)
    table = Table(
        kind=kind, game=game, league=league, lesson=lesson, way_back=way_back, most_calls=most_calls
    )
    if isinstance(set_deal := LESSONS.get(lesson), RulesLesson):
        table.piles, table.first = _written(set_deal.piles), set_deal.first
    else:
        table.piles = shuffled(game, deck or STANDARD_DECK, is_short=bool(most_calls))
    character = character or ("gentle" if lesson or most_calls else strength_for(pupil))
    usual = [usual_rival(character, number + 1) for number in range(bots)]
    rivals = rivals_for(pupil, rival)[:bots] if pupil else usual
    # A set deal leaves a bot no choice, and so no habit.
    is_plain = isinstance(set_deal, RulesLesson) and not rival
    seats = [host, *(Seat(bot=character, rival="" if is_plain else each.slug) for each in rivals)]
    return open_at_this_device(request, table, seats)


def strength_for(pupil: Pupil | None) -> str:
    """The character that keeps the pupil's wins near six in ten."""
    if pupil is None:
        return character_for([])
    rival = Seat.objects.filter(table=OuterRef("table"), number=1).values("bot")
    seats = Seat.objects.filter(pupil=pupil, table__kind=TableKind.SOLO, score__isnull=False)
    seats = seats.filter(table__lesson="", table__most_calls=None)
    latest = seats.order_by("-table_id").values_list(Subquery(rival), "score")[:RECENT_GAMES]
    return character_for((bot, score or 0) for bot, score in reversed(latest))


@transaction.atomic
def open_at_this_device(request: HttpRequest, table: Table, seats: Sequence[Seat]) -> Seat:
    """Open a table whose first seat is this device's, and return that seat."""
    host = seats[0]
    classroom = host.pupil.classroom if host.pupil else grown_ups_family(request)
    host.is_grown_up = host.is_guest and classroom is not None
    if classroom is None and not request.user.is_authenticated:
        _refuse_too_many_guests(request)
    if host.pupil and table.kind == TableKind.SOLO:
        _leave_the_same_game(host.pupil, table)
    host.seen_at = timezone.now()
    open_table(table, seats, classroom)
    if host.is_guest or table.kind == TableKind.ONE_DEVICE:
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


def shuffled(game: str, deck: Deck, is_short: bool = False) -> str:
    """A short game of Hold the Line is dealt from the top of each shuffled pile."""
    piles = shuffled_piles(game, deck, SystemRandom())
    return _written(pile[: SHORT_PILE if is_short and piles[1:] else None] for pile in piles)


def _written(piles: Iterable[Cards]) -> str:
    return "\n".join(" ".join(pile) for pile in piles)


def _refuse_too_many_guests(request: HttpRequest) -> None:
    if not guests.take_game(network_of(request)):
        raise CannotStart(_("Too many guests are playing now. Please come back a little later."))


def _leave_the_same_game(pupil: Pupil, table: Table) -> None:
    """End the pupil's earlier games of this sort, so that there is one to go back to."""
    Table.objects.filter(
        ~Q(way_back="") if table.way_back else Q(way_back=""),
        seats__pupil=pupil,
        kind=TableKind.SOLO,
        game=table.game,
        league=table.league,
        lesson=table.lesson,
        ended_at=None,
    ).update(ended_at=timezone.now(), version=F("version") + 1)
