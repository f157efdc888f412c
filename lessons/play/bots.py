"""The bots' replies. They think outside any transaction, and any request can wake them."""

from collections.abc import Callable
from functools import cache
from random import Random

from games.bots import choose
from games.cards import SERPENT, Creature
from games.game import Game
from games.leagues import League
from games.moves import Move, Played, Verb, parse_move
from lessons.answers.mastery import mastery_of
from lessons.curriculum.adapting import need
from lessons.curriculum.mastery import Mastery
from lessons.curriculum.skills import Skill
from lessons.curriculum.tasks import Task
from lessons.play.match import Match
from lessons.play.models import Seat

Preference = Callable[[Creature], float]


def let_bots_move(match: Match) -> None:
    """Until a player must act or may act out of turn."""
    preference_of = cache(_needs_of)
    while match.table.is_in_play and match.humans:
        game = match.game
        while played := _next_move(match, game, preference_of):
            game = game.play(*played)
        if game is match.game or match.advance_to(game):
            return


def _next_move(
    match: Match, game: Game, preference_of: Callable[[Seat], Preference | None]
) -> Played | None:
    if game.turn is None:
        return None
    if cue := match.cue(game):
        return Played(cue.seat, parse_move(cue.move)) if match.seats[cue.seat].character else None
    on_turn = match.seats[game.turn]
    if match.with_a_chance(game) or (not on_turn.character and _may_use_a_serpent(game, on_turn)):
        return None
    # The seat on turn comes last, so that the others get their chance to snatch.
    for number in game.going_left_from(game.left_of(game.turn)):
        seat = match.seats[number]
        if seat.character and (moves := game.legal_moves(number)):
            prefer = preference_of(match.seats[game.left_of(number)])
            if move := _choice(seat, game, moves, prefer):
                return Played(number, move)
    return None


def _may_use_a_serpent(game: Game, seat: Seat) -> bool:
    return SERPENT in game.hands[seat.number] and any(
        move.verb == Verb.SNATCH or move.cards == (SERPENT, SERPENT)
        for move in game.legal_moves(seat.number)
    )


def _choice(seat: Seat, game: Game, moves: list[Move], prefer: Preference | None) -> Move | None:
    rng = Random(seat.table.seed + len(game.history) * game.players + seat.number)
    return choose(seat.character, game.view(seat.number), moves, rng, prefer=prefer)


def _needs_of(seat: Seat) -> Preference | None:
    """How much the pupil who must call a bot's creature needs that call."""
    pupil = seat.pupil
    if pupil is None or seat.character:
        return None

    @cache
    def mastery() -> Mastery:
        return mastery_of(pupil, seat.league)

    def needed(creature: Creature) -> float:
        task = Task.call(League(seat.league), creature)
        if task.skill != Skill.FACT or task.fact is None:
            return 0.0
        return need(mastery(), task.fact, pupil.classroom.today())

    return needed
