"""A table with its seats and its game, as one request sees them."""

from typing import Any

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone
from django.utils.functional import cached_property

from games.game import Game
from games.moves import parse_move
from lessons.answers.models import Question, Round, StoredMastery
from lessons.classrooms.models import Classroom, Pupil
from lessons.common import sql
from lessons.curriculum.lessons import Cue, RulesLesson
from lessons.curriculum.path import LESSONS
from lessons.play.models import Seat, Table
from lessons.play.rebuilding import game_of, remember

# Sent with `table`, inside the transaction that ends a game: by its last move, or by giving up.
game_over = Signal()

_PLAYER = ("is_guest", "is_grown_up", "bot", "league", "assignment_id")
SEATS_AT_A_TABLE = """
    SELECT seat.*, play_table.*, pupil.*, classroom.*, round.*, question.*, mastery.*
    FROM play_seat seat
    JOIN play_table ON play_table.id = seat.table_id
    LEFT JOIN classrooms_pupil pupil ON pupil.id = seat.pupil_id
    LEFT JOIN classrooms_classroom classroom ON classroom.id = pupil.classroom_id
    LEFT JOIN answers_round round ON round.id = seat.round_id
    LEFT JOIN answers_question question ON question.open_in_id = round.id
    LEFT JOIN answers_storedmastery mastery ON mastery.pupil_id = pupil.id
        AND mastery.league = seat.league
    WHERE seat.table_id = %(table)s ORDER BY seat.number
"""
CHANGE_TABLE = """
    UPDATE play_table SET
        version = version + 1, changed_at = %(changed_at)s, ended_at = %(ended_at)s,
        paused_until = %(paused_until)s, classroom_id = %(classroom_id)s,
        piles = %(piles)s, first = %(first)s
    WHERE id = %(id)s AND version = %(version)s RETURNING id
"""
INSERT_MOVE = """
    INSERT INTO play_storedmove (table_id, number, seat, notation, by_bot)
    VALUES (%(table)s, %(number)s, %(seat)s, %(notation)s, %(by_bot)s)
"""


def seats_at(table_id: int) -> list[Seat]:
    """A table's seats with all that a move needs of them. Each ``seat.table`` is one object."""
    models = Seat, Table, Pupil, Classroom, Round, Question, StoredMastery
    rows = sql.fetch(SEATS_AT_A_TABLE, {"table": table_id}, *models)
    for seat, table, pupil, classroom, round_, question, mastery in rows:
        seat.table, seat.pupil, seat.round = table, pupil, round_
        if pupil:
            pupil.classroom = classroom
        if round_:
            round_.pupil, round_.question = pupil, question
            round_.masteries[seat.league] = mastery or StoredMastery(league=seat.league)
    return [row[0] for row in rows]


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
        """Whether the teacher has ended the game, or the pupil has given it up."""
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
        """The seats that the game cannot go on without."""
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
        for number, (seat, move) in enumerate(game.history[made:], made):
            played = {
                "seat": seat,
                "notation": str(move),
                "by_bot": bool(self.seats[seat].character),
            }
            sql.run(INSERT_MOVE, {"table": self.table.pk, "number": number, **played})
        self.game = game
        remember(self.table, game)
        if game.winners is not None:
            self._score(game.winners)
        return True

    def change(self, **fields: Any) -> bool:
        """Change the table, if nobody else has since it was read. Its row is then locked."""
        for name, value in (fields | {"changed_at": timezone.now()}).items():
            setattr(self.table, name, value)
        if not sql.run(CHANGE_TABLE, vars(self.table)):
            self.catch_up()
            return False
        self.table.version += 1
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
            if seat.round_id != stored.round_id:
                seat.round = stored.round
            for field in (*_PLAYER, "passed_on", "score"):
                setattr(seat, field, getattr(stored, field))
        vars(self).pop("game", None)

    def _score(self, winners: frozenset[int]) -> None:
        for seat in self.seats:
            seat.score = (seat.number in winners) * (1 if len(winners) == 1 else 0.5)
            seat.save(update_fields=["score"])
        game_over.send(Table, table=self.table)
