"""Who sits at the paper table. The device's session keeps it, and grants nothing else.

A seat lets the device add paper calls to that pupil's record. It is no sign-in: it opens
neither the pupil's own pages nor a teacher's.
"""

import secrets
from dataclasses import asdict, dataclass, field, fields

from django.http import HttpRequest
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from games.cards import NUMBERS, Creature
from games.leagues import League
from lessons.classrooms.models import Classroom, Pupil
from lessons.classrooms.signin import sessions
from lessons.classrooms.signin.devices import may_list, remembered_class
from lessons.curriculum.plan.day import Plan
from lessons.journey.plans import plan_for

MOST_SEATS = 4
SEATS_KEY, SEEN_KEY, CLASS_KEY = sessions.PAPER_SEATS_KEY, "paper_seen", "paper_class"
LEAGUE_KEY = "paper_league"


@dataclass
class Seat:
    # Names the seat's address and its round. It is random, so a stale page never reaches the
    # next child.
    key: str = field(default_factory=lambda: secrets.token_hex(8))
    pupil_id: int | None = None
    classroom_id: int | None = None
    pictures: str = ""
    guest_number: int = 0
    guest_league: str = ""
    # It grows only at a right call, so picking the same cards again earns no new first try.
    turn: int = 0


@dataclass
class Player:
    seat: Seat
    pupil: Pupil | None
    # The league that the whole table has chosen, if it has.
    chosen: str = ""

    @cached_property
    def plan(self) -> Plan | None:
        return plan_for(self.pupil) if self.pupil else None

    @property
    def name(self) -> str:
        if self.pupil:
            return self.pupil.short_name
        return _("Guest %(number)d") % {"number": self.seat.guest_number}

    @property
    def creature(self) -> Creature:
        """A child who cannot read finds their name by this. A guest's is a plain animal."""
        if self.pupil:
            return Creature(self.pupil.head, self.pupil.tail)
        return Creature(self.seat.guest_number, self.seat.guest_number)

    @property
    def league(self) -> League:
        return League(self.chosen or (self.plan.league if self.plan else self.seat.guest_league))


def hand_over(request: HttpRequest, classroom: Classroom | None) -> None:
    """Sign out whoever holds the device, since the whole table is about to."""
    pupil = sessions.pupil_of(request)
    sessions.sign_out(request)
    if classroom and may_list(request, classroom):
        request.session[CLASS_KEY] = classroom.pk
    if pupil:
        seat_pupil(request, pupil)


def classroom_at(request: HttpRequest) -> Classroom | None:
    if CLASS_KEY in request.session:
        return Classroom.objects.filter(pk=request.session[CLASS_KEY]).first()
    return remembered_class(request)


def players_at(request: HttpRequest) -> list[Player]:
    """A seat is lost when the table is idle, the password reset, or the pupil leaves the class."""
    if not sessions.was_noted_within(request, SEEN_KEY, sessions.IDLE_LIMIT):
        return []
    # A session from the first release has one more field, which is passed over.
    names = [each.name for each in fields(Seat)]
    stored = request.session.get(SEATS_KEY, ())
    seats = [Seat(*(kept[name] for name in names)) for kept in stored]
    pupils = Pupil.objects.filter(is_archived=False).select_related("classroom")
    by_id = pupils.in_bulk([seat.pupil_id for seat in seats if seat.pupil_id])
    chosen = request.session.get(LEAGUE_KEY, "")
    players = (Player(seat, by_id.get(seat.pupil_id), chosen) for seat in seats)
    return [player for player in players if _keeps_the_seat(player)]


def _keeps_the_seat(player: Player) -> bool:
    seat, pupil = player.seat, player.pupil
    if not pupil:
        return seat.pupil_id is None
    return (pupil.classroom_id, pupil.pictures) == (seat.classroom_id, seat.pictures)


def keep(request: HttpRequest, players: list[Player]) -> None:
    request.session[SEATS_KEY] = [asdict(player.seat) for player in players[:MOST_SEATS]]
    # The next children at the device begin with their own leagues again.
    request.session[LEAGUE_KEY] = players[0].chosen if players else ""
    request.session[SEEN_KEY] = timezone.now().timestamp()
    request.session.set_expiry(0)


def note_players(request: HttpRequest, players: list[Player]) -> None:
    sessions.note_seated(request, (player.pupil.pk for player in players if player.pupil))


def reseat(request: HttpRequest, players: list[Player]) -> None:
    keep(request, players)
    note_players(request, players[:MOST_SEATS])


def seat_pupil(request: HttpRequest, pupil: Pupil) -> None:
    """For a pupil who has just shown their picture password."""
    players = players_at(request)
    if all(player.pupil != pupil for player in players):
        request.session.cycle_key()
        seat = Seat(pupil_id=pupil.pk, classroom_id=pupil.classroom_id, pictures=pupil.pictures)
        reseat(request, [*players, Player(seat, pupil)])


def seat_guest(request: HttpRequest, league: League) -> None:
    players = players_at(request)
    number = min(set(NUMBERS) - {player.seat.guest_number for player in players})
    keep(request, [*players, Player(Seat(guest_number=number, guest_league=league.value), None)])


def choose_league(request: HttpRequest, players: list[Player], league: str) -> None:
    """One league for the whole table. With an empty one, each plays in their own."""
    for player in players:
        player.chosen = league
        # The same cards are another question now.
        player.seat.turn += 1
    keep(request, players)


def free_seat(request: HttpRequest, key: str) -> None:
    reseat(request, [player for player in players_at(request) if player.seat.key != key])
