"""Which creature a seat is asked to call, and what it has called already."""

from typing import NamedTuple

from django.db import transaction

from games.cards import Creature
from games.horde import BANK_SERPENTS
from games.leagues import League
from games.moves import SNATCH, Move
from games.views import HordeView
from lessons.answers.asking import ask
from lessons.answers.models import Question, Source
from lessons.common import rows
from lessons.curriculum.skills import Skill
from lessons.curriculum.tasks import Task
from lessons.play.heaps import Heap, heaps_in, rivals_heap
from lessons.play.match import Match
from lessons.play.models import Seat

# More than can lie on the table at once.
CALLS_KEPT = 4
# Two serpents are banked at any moment, so their call belongs to no one move.
SERPENTS = "serpents"


class Subject(NamedTuple):
    """A creature to call, and the move that makes it or made it."""

    creature: Creature
    number: int | str

    @classmethod
    def of(cls, heap: Heap) -> "Subject":
        return cls(heap.creature, heap.number)


def subject_of(match: Match, seat: Seat, move: Move) -> Subject | None:
    """For a move that is legal, or only too weak."""
    creature = match.game.creature_to_call(seat.number, move)
    if creature is None:
        return None
    # A snatch, or a lay that only repeats a creature on the table, calls that very creature.
    for heap in heaps_in(match.game.view(seat.number)):
        if move == SNATCH or (heap.creature == creature and heap.number in seat.called):
            return Subject.of(heap)
    return Subject(creature, SERPENTS if move == BANK_SERPENTS else match.moves_made)


def uncalled_heap(match: Match, seat: Seat) -> Heap | None:
    heap = rivals_heap(match.game.view(seat.number))
    return heap if heap and heap.number not in seat.called else None


def ask_to_call(match: Match, seat: Seat, subject: Subject, intent: Move | None = None) -> bool:
    """Put the question on the seat's screen. False if it has been solved before."""
    if subject.number in seat.called:
        return False
    task = Task.call(League(seat.league), subject.creature)
    source = Source.OWN_MOVE if intent else Source.RIVAL
    return _put(match, seat, subject.number, task, source, intent)


def ask_what_is_due(match: Match, seat: Seat) -> None:
    """A bot's creature is called before any move, and a horde is added up at the end."""
    if seat.open_question or seat.character:
        return
    if has_a_horde_to_add(match, seat):
        view = match.game.view(seat.number)
        pairs = view.hordes[seat.number] if isinstance(view, HordeView) else ()
        task = Task(
            League(seat.league), Skill.HORDE, tuple(card for pair in pairs for card in pair)
        )
        _put(match, seat, match.moves_made, task, Source.OWN_MOVE)
    elif heap := _bots_creature_to_call(match, seat):
        ask_to_call(match, seat, Subject.of(heap))


def has_a_horde_to_add(match: Match, seat: Seat) -> bool:
    is_over = match.table.game == "horde" and match.game.winners is not None
    return is_over and match.moves_made not in seat.called


def close_question(seat: Seat, called: int | None = None) -> None:
    latest = seat.called if called is None else [*seat.called, called][-CALLS_KEPT:]
    rows.update(seat, {"question": None, "intent": "", "called": latest})


def number_in(question: Question) -> int | None:
    """Of the move whose creature the question is about."""
    number = question.occasion.rpartition(":")[2]
    return None if number == SERPENTS else int(number)


def may_be_put_off(match: Match, seat: Seat) -> bool:
    """Whether the open question is the player's own choice."""
    if seat.intent:
        return True
    return not has_a_horde_to_add(match, seat) and not _bots_creature_to_call(match, seat)


def _bots_creature_to_call(match: Match, seat: Seat) -> Heap | None:
    if not match.table.is_in_play or match.game.turn != seat.number:
        return None
    heap = uncalled_heap(match, seat)
    return heap if heap and match.seats[heap.seat].character else None


def _put(
    match: Match,
    seat: Seat,
    number: int | str,
    task: Task,
    source: Source,
    intent: Move | None = None,
) -> bool:
    hinted = match.rules_lesson is not None
    with transaction.atomic(savepoint=False):
        question = ask(
            seat.pupil, seat.occasion(number), task, source, seat.assignment_id, hinted=hinted
        )
        if question.is_solved:
            if intent is None:
                close_question(seat, number_in(question))
            return False
        rows.update(seat, {"question": question, "intent": str(intent or "")})
    return True
