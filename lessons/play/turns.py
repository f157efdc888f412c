"""What a player does at a seat. No move that has a call is made before the call is judged."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.cards import SERPENT
from games.errors import Fault, MalformedMove
from games.horde import BANK_SERPENTS
from games.moves import CARD_COUNTS, SNATCH, Move, Verb, make_move, parse_move
from lessons.answers.asking import Verdict, judge
from lessons.answers.models import Question
from lessons.answers.replies import Reply
from lessons.common import rows
from lessons.play import calls, notices
from lessons.play.bots import after_the_bots
from lessons.play.match import Match
from lessons.play.models import Seat
from lessons.play.notices import Notice


def carry_on(match: Match, seat: Seat) -> None:
    """Bring the game to where a player is needed."""
    _follow_a_moved_pupil(match, seat)
    while (game := after_the_bots(match)) is not match.game:
        # The bots' moves and the call that follows them wait for the disk only once.
        with transaction.atomic(savepoint=False):
            if match.advance_to(game):
                calls.ask_what_is_due(match, seat)
                return
    calls.ask_what_is_due(match, seat)


def pick(match: Match, seat: Seat, verb: str, picks: list[str], seen: int) -> Notice | None:
    """Make a move that has no call, or ask the call. ``seen`` moves were on the player's screen."""
    calls.ask_what_is_due(match, seat)
    if seat.open_question or not match.table.is_in_play:
        return None
    if verb in CARD_COUNTS and not picks:
        return Notice(_("Tap your cards first."))
    try:
        move = _move_meant(match, verb, picks)
    except MalformedMove:
        return notices.refusal()
    if not _is_as_seen(match, seat, move, seen):
        return notices.too_late(match, seat, move, seen)
    if objection := _objection(match, seat, move):
        return objection
    subject = calls.subject_of(match, seat, move)
    if subject and calls.ask_to_call(match, seat, subject, move):
        return None
    with transaction.atomic():
        return _make(match, seat, move, seen)


def answer(match: Match, seat: Seat, reply: Reply) -> tuple[Verdict | None, Notice | None]:
    """Log the answer and, if it is right, make its move: both or neither.

    An answer that a pause overtakes is logged too. Its cards are then laid again with no call.
    """
    question = seat.open_question
    if question is None:
        return None, None
    with transaction.atomic():
        verdict = judge(question, reply)
        if not verdict.is_right:
            return verdict, None
        if not seat.intent:
            calls.close_question(seat, calls.number_in(question))
            return verdict, notices.right()
        return verdict, _make_intended(match, seat, question) or notices.right()


def put_off(match: Match, seat: Seat, reply: Reply) -> None:
    """Take the picked cards back. An attempt that was made stays in the log."""
    if reply.question_id == seat.question_id and calls.may_be_put_off(match, seat):
        calls.close_question(seat)


def call_too(match: Match, seat: Seat) -> None:
    """Call a rival's creature by choice."""
    heap = calls.uncalled_heap(match, seat)
    if heap and match.table.is_in_play and not seat.open_question:
        calls.ask_to_call(match, seat, calls.Subject.of(heap))


def let_the_chance_go(match: Match, seat: Seat, seen: int) -> None:
    if seen == match.moves_made:
        with transaction.atomic():
            match.touch()
            rows.update(seat, {"passed_on": seen})


def _follow_a_moved_pupil(match: Match, seat: Seat) -> None:
    if seat.pupil and seat.pupil.classroom_id != match.table.classroom_id:
        with transaction.atomic():
            if match.change(classroom=seat.pupil.classroom, paused_until=None):
                rows.update(seat, {"assignment": None})


def _move_meant(match: Match, verb: str, picks: list[str]) -> Move:
    if verb == calls.SERPENTS:
        return BANK_SERPENTS
    move = make_move(verb, picks if verb in CARD_COUNTS else [])
    if match.table.game == "horde" and verb == Verb.LAY:
        # A child who lays serpents in Horde means the only things that they can do there.
        meant = {(SERPENT,): SNATCH, (SERPENT, SERPENT): BANK_SERPENTS}
        return meant.get(move.from_hand, move) if not move.from_open else move
    return move


def _is_as_seen(match: Match, seat: Seat, move: Move, seen: int) -> bool:
    """Whether nothing that bears on the move has happened since."""
    if move == BANK_SERPENTS:
        return True
    if move == SNATCH and match.game.fault(seat.number, move) is None:
        since = match.game.history[seen:]
        return seen <= match.moves_made and all(each.move.verb == Verb.PASS for each in since)
    return seen == match.moves_made


def _objection(match: Match, seat: Seat, move: Move) -> Notice | None:
    cue = match.cue(match.game)
    if cue and (cue.seat, cue.move) != (seat.number, str(move)):
        return Notice(_("Tap the cards with a star."))
    if move.verb == Verb.RETURN and not move.is_well_formed:
        return Notice(_("Just one card."))
    fault = match.game.fault(seat.number, move)
    return notices.refusal(fault) if fault not in (None, Fault.TOO_WEAK) else None


def _make_intended(match: Match, seat: Seat, question: Question) -> Notice | None:
    move, number = parse_move(seat.intent), calls.number_in(question)
    # A snatch calls the creature of an earlier move; any other move makes its own.
    seen = match.moves_made if number is None else number + (move == SNATCH)
    return _make(match, seat, move, seen)


def _make(match: Match, seat: Seat, move: Move, seen: int) -> Notice | None:
    """Inside a transaction, once any call is judged. Says why, if the move is not made."""
    # A write that loses to another request's has caught up, so the move is weighed again.
    while (refusal := _why_not(match, seat, move, seen)) is None:
        if match.advance_to(match.game.play(seat.number, move)):
            break
    if move == SNATCH:
        calls.close_question(seat, called=seen - 1)
    elif move.verb == Verb.LAY and refusal is None:
        calls.close_question(seat, called=seen)
    elif seat.question_id:
        calls.close_question(seat)
    return refusal


def _why_not(match: Match, seat: Seat, move: Move, seen: int) -> Notice | None:
    if match.table.is_paused:
        return notices.right()
    fault = match.game.fault(seat.number, move)
    if not _is_as_seen(match, seat, move, seen) or fault not in (None, Fault.TOO_WEAK):
        return notices.too_late(match, seat, move, seen)
    if seat.character or match.is_called_off:
        return notices.refusal()
    return notices.too_weak(match, seat) if fault else None
