"""A game as one pupil met it: every move, the hand that they held, and what they typed."""

from collections import defaultdict
from typing import NamedTuple

from django.db.models import Exists, OuterRef
from django.utils.translation import gettext_lazy as _

from games.cards import Cards
from games.moves import Verb, parse_move
from lessons.answers.models import Answer
from lessons.classrooms.models import Pupil
from lessons.play.models import Seat, StoredMove
from lessons.play.players import name_of
from lessons.play.rebuilding import dealt
from lessons.reports.periods import Period

GAMES_LISTED = 10

DEEDS = {
    Verb.LAY: _("lays"),
    Verb.TAKE: _("takes the cards"),
    Verb.STOP: _("ends the attack"),
    Verb.PASS: _("passes"),
    Verb.SNATCH: _("snatches with a serpent"),
    Verb.BANK: _("adds to the horde"),
    Verb.RETURN: _("gives a card back"),
}


# The answers to one question, in order.
Attempts = list[Answer]


class ReplayedMove(NamedTuple):
    player: str
    deed: object
    cards: Cards
    # Before the move, and only for the pupil's own.
    hand: Cards | None
    calls: list[Attempts]


class Replay(NamedTuple):
    players: list[str]
    moves: list[ReplayedMove]
    # Those that belong to no move: a horde's total, or a call at which the game stopped.
    last_calls: list[Attempts]
    winners: list[str] | None


def games_of(pupil: Pupil, period: Period) -> list[Seat]:
    """The pupil's latest games that began in the period and have a move."""
    begins, ends = period.moments(pupil.classroom.time_zone)
    seats = pupil.seats.filter(
        Exists(StoredMove.objects.filter(table=OuterRef("table"))),
        table__created_at__gte=begins,
        table__created_at__lt=ends,
    )
    return list(seats.select_related("table").order_by("-table_id")[:GAMES_LISTED])


def replay_of(seat: Seat) -> Replay:
    table = seat.table
    seats = list(table.seats.select_related("pupil"))
    names = [name_of(each, seats) for each in seats]
    moves = list(table.moves.order_by("number"))
    calls = _calls_at(seat)
    game, replayed = dealt(table, len(seats)), []
    for stored in moves:
        move = parse_move(stored.notation)
        is_own = stored.seat == seat.number and not stored.by_bot
        hand = game.view(seat.number).hand if is_own else None
        made = calls.pop(stored.number, [])
        replayed.append(ReplayedMove(names[stored.seat], DEEDS[move.verb], move.cards, hand, made))
        game = game.play(stored.seat, move)
    winners = None if game.winners is None else [names[each] for each in sorted(game.winners)]
    return Replay(names, replayed, [call for left in calls.values() for call in left], winners)


def _calls_at(seat: Seat) -> dict[int, list[Attempts]]:
    """The attempts at each of the seat's calls, by the number of the move."""
    answers = Answer.objects.filter(question__round__seat=seat).select_related("question")
    by_question = defaultdict(list)
    for answer in answers.order_by("pk"):
        by_question[answer.question].append(answer)
    calls = defaultdict(list)
    for question, attempts in by_question.items():
        calls[question.turn].append(attempts)
    return calls
