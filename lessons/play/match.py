"""A table with its seats and its game, as one request sees them."""

from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.functional import cached_property

from games.game import Game
from games.moves import parse_move
from lessons.common import rows
from lessons.curriculum.lessons import Cue, RulesLesson
from lessons.curriculum.path import LESSONS
from lessons.play.models import Seat, StoredMove, Table
from lessons.play.rebuilding import game_of, remember


def seats_at(table_id: int) -> list[Seat]:
    """They share one Table."""
    seats = rows.find(Seat, "table", "pupil", "pupil__classroom", "question", table=table_id)
    seats.sort(key=lambda seat: seat.number)
    for seat in seats:
        if seat.question and seat.pupil:
            seat.question.pupil = seat.pupil
    return seats


class Match:
    def __init__(self, seats: list[Seat]) -> None:
        self.table: Table = seats[0].table
        self.seats = seats

    @cached_property
    def game(self) -> Game:
        return game_of(self.table, len(self.seats))

    @property
    def moves_made(self) -> int:
        return len(self.game.history)

    @property
    def is_called_off(self) -> bool:
        """Ended by the teacher, or left for a new game."""
        return self.table.ended_at is not None and self.seats[0].score is None

    @property
    def humans(self) -> list[Seat]:
        return [seat for seat in self.seats if not seat.character]

    @property
    def rules_lesson(self) -> RulesLesson | None:
        lesson = LESSONS.get(self.table.lesson)
        return lesson if isinstance(lesson, RulesLesson) else None

    def cue(self, game: Game) -> Cue | None:
        """The next move of a rules lesson. A deal that no longer fits it is played freely."""
        cues = self.rules_lesson.cues[len(game.history) :] if self.rules_lesson else ()
        return next(
            (cue for cue in cues[:1] if not game.fault(cue.seat, parse_move(cue.move))), None
        )

    def with_a_chance(self, game: Game) -> list[Seat]:
        """Players who may act out of turn, and have not let the chance go."""
        return [
            seat
            for seat in self.humans
            if seat.number != game.turn
            and seat.passed_on != len(game.history)
            and game.legal_moves(seat.number)
        ]

    def awaited(self) -> list[Seat]:
        """Whom the game cannot go on without."""
        if self.game.turn is None:
            return []
        if cue := self.cue(self.game):
            return [self.seats[cue.seat]]
        on_turn = self.seats[self.game.turn]
        return self.with_a_chance(self.game) if on_turn.character else [on_turn]

    @transaction.atomic(savepoint=False)
    def advance_to(self, game: Game) -> bool:
        """Store the moves that lead to ``game``. False, and caught up, if the table has changed."""
        made = self.moves_made
        ended_at = None if game.winners is None else timezone.now()
        if not self.change(ended_at=ended_at):
            return False
        moves = [
            (self.table.pk, number, seat, str(move), bool(self.seats[seat].character))
            for number, (seat, move) in enumerate(game.history[made:], made)
        ]
        rows.insert_many(StoredMove, ("table", "number", "seat", "notation", "by_bot"), moves)
        self.game = game
        remember(self.table, game)
        if game.winners is not None:
            self._score(game.winners)
        return True

    def change(self, **fields: Any) -> bool:
        """Change the table, if nobody else has since it was read. Its row is then locked."""
        as_read = self.table.version
        fields |= {"changed_at": timezone.now(), "version": as_read + 1}
        if not rows.update(self.table, fields, version=as_read):
            self.catch_up()
            return False
        return True

    def touch(self) -> None:
        """Tell the other screens that a seat is about to change, and lock the table for it."""
        while not self.change():
            pass

    def catch_up(self) -> None:
        """Take in what others can change. A seat's question and calls are its own request's."""
        self.table.refresh_from_db()
        for seat, stored in zip(self.seats, seats_at(self.table.pk), strict=True):
            if seat.pupil_id != stored.pupil_id:
                seat.pupil = stored.pupil
            for field in ("is_guest", "bot", "league", "assignment_id", "passed_on", "score"):
                setattr(seat, field, getattr(stored, field))
        vars(self).pop("game", None)

    def _score(self, winners: frozenset[int]) -> None:
        for seat in self.seats:
            score = (seat.number in winners) * (1 if len(winners) == 1 else 0.5)
            rows.update(seat, {"score": score})
