"""What a player does at a seat. No move that has a call is made before the call is judged."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.cards import SERPENT
from games.errors import Fault, MalformedMove
from games.game import Game
from games.horde import BANK_SERPENTS
from games.moves import CARD_COUNTS, SNATCH, Move, Verb, make_move, parse_move
from lessons.answers.log import answer_to
from lessons.answers.models import Answer
from lessons.answers.rounds import Reply, Verdict, judge, put_off
from lessons.play import calls, notices
from lessons.play.bots import after_the_bots
from lessons.play.match import Match, game_over
from lessons.play.models import Seat, Table, TableKind
from lessons.play.notices import Notice

# The button that banks two serpents, with no cards picked.
BOTH_SERPENTS = "serpents"


def carry_on(match: Match, seat: Seat) -> None:
    """Bring the game to where a player is needed."""
    _follow_a_moved_pupil(match, seat)
    while (game := after_the_bots(match, match.game)) is not match.game:
        # The bots' moves and the call that follows them wait for the disk only once.
        with transaction.atomic(savepoint=False):
            if match.advance_to(game):
                calls.ask_what_is_due(match, seat)
                return
    calls.ask_what_is_due(match, seat)


def pick(match: Match, seat: Seat, verb: str, picks: list[str], seen: int) -> Notice | None:
    """Make a move that has no call, or ask the call. ``seen`` moves were on the player's screen."""
    calls.ask_what_is_due(match, seat)
    if seat.question or not match.table.is_in_play:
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
    if calls.ask_before(match, seat, move):
        return None
    foreseen = _foreseen(match, seat, move, seen, coming=None)
    with transaction.atomic():
        return _make(match, seat, move, seen, foreseen)


def answer(match: Match, seat: Seat, reply: Reply) -> tuple[Verdict | None, Notice | None]:
    """Log the answer and, if it is right, make its move: both or neither.

    An answer that a pause overtakes is logged too. Its cards are then laid again with no call.
    So is one that comes after the table has moved on, or has been ended.
    """
    round_, question = seat.round, seat.question
    if round_ is None or question is None:
        return None, None
    if not (question.intent and reply.solves(question)):
        with transaction.atomic():
            if (verdict := judge(round_, reply)).is_right:
                calls.note_called(seat, question.turn)
        return verdict, None
    move = parse_move(question.intent)
    # A snatch calls the creature of an earlier move; any other move makes its own.
    seen = match.moves_made if move == BANK_SERPENTS else question.turn + (move == SNATCH)
    pupil, right, now = seat.pupil, question.task.right, timezone.now()
    coming = answer_to(question, pupil, right, reply.milliseconds, now) if pupil else None
    foreseen = _foreseen(match, seat, move, seen, coming)
    with transaction.atomic():
        if not (verdict := judge(round_, reply)).is_right:
            return verdict, None
        notice = _make(match, seat, move, seen, foreseen)
    if notice and any(each.seat == seat.number for each in match.game.history[seen:]):
        # The player had this question open all the while, so that move was the stand-in's.
        notice = notices.played_by_a_bot()
    return verdict, notice


def take_cards_back(match: Match, seat: Seat, reply: Reply) -> None:
    is_open = seat.question and seat.question.pk == reply.question_id
    if seat.round and is_open and calls.may_be_put_off(match, seat):
        put_off(seat.round)


def call_too(match: Match, seat: Seat) -> None:
    """Call a rival's creature by choice."""
    laid = calls.uncalled_cards(match, seat)
    if laid and match.table.is_in_play and not seat.question:
        calls.ask_rivals_creature(match, seat, laid)


def let_the_chance_go(match: Match, seat: Seat, seen: int) -> None:
    if seen == match.moves_made:
        with transaction.atomic():
            match.touch()
            seat.passed_on = seen
            seat.save(update_fields=["passed_on"])


@transaction.atomic
def give_up(match: Match, seat: Seat) -> None:
    """End a game against bots with no winner. Its answers stay."""
    match.touch()
    if match.table.kind == TableKind.SOLO and not match.table.ended_at:
        match.change(ended_at=timezone.now())
        if seat.round:
            put_off(seat.round)
        game_over.send(Table, table=match.table)


def _follow_a_moved_pupil(match: Match, seat: Seat) -> None:
    if seat.pupil and seat.pupil.classroom_id != match.table.classroom_id:
        with transaction.atomic():
            if match.change(classroom=seat.pupil.classroom, paused_until=None):
                seat.assignment = None
                seat.save(update_fields=["assignment"])


def _move_meant(match: Match, verb: str, picks: list[str]) -> Move:
    if verb == BOTH_SERPENTS:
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


def _foreseen(
    match: Match, seat: Seat, move: Move, seen: int, coming: Answer | None
) -> Game | None:
    """The game after the move and the bots' replies, which are thought out with no lock held."""
    if _why_not(match, seat, move, seen):
        return None
    return after_the_bots(match, match.game.play(seat.number, move), coming)


def _make(match: Match, seat: Seat, move: Move, seen: int, foreseen: Game | None) -> Notice | None:
    """Make the move, or say why not. It runs in a transaction, once any call is judged."""
    is_as_foreseen = foreseen is not None and match.advance_to(foreseen)
    refusal = None
    # A write that loses to another request's has caught up, so the move is weighed again.
    while not (is_as_foreseen or (refusal := _why_not(match, seat, move, seen))):
        if match.advance_to(match.game.play(seat.number, move)):
            break
    if move == SNATCH:
        calls.note_called(seat, seen - 1)
    elif move.verb == Verb.LAY and refusal is None:
        calls.note_called(seat, seen)
    if is_as_foreseen:
        calls.ask_what_is_due(match, seat)
    return refusal


def _why_not(match: Match, seat: Seat, move: Move, seen: int) -> Notice | None:
    if match.table.is_paused:
        return notices.paused()
    fault = match.game.fault(seat.number, move)
    if not _is_as_seen(match, seat, move, seen) or fault not in (None, Fault.TOO_WEAK):
        return notices.too_late(match, seat, move, seen)
    if seat.character or match.is_called_off:
        return notices.refusal()
    return notices.too_weak(match, seat, move) if fault else None
