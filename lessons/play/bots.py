"""The bots' replies. They think outside any transaction, and any request can wake them."""

from functools import cache
from random import Random

from games.bots.characters import Preference, choose
from games.cards import SERPENT, Creature
from games.game import Game
from games.horde import BANK_SERPENTS
from games.leagues import League
from games.moves import SNATCH, Move, Played, parse_move
from lessons.answers.mastery import after, mastery_in
from lessons.answers.models import Answer
from lessons.curriculum.adapting import need
from lessons.curriculum.evidence.mastery import Mastery
from lessons.curriculum.kinds import call_of
from lessons.curriculum.tasks import FACT
from lessons.play.match import Match
from lessons.play.models import Seat


def after_the_bots(match: Match, game: Game, coming: Answer | None = None) -> Game:
    """The game as it is once a player must act or may act out of turn. Nothing is stored."""
    needs = {seat.number: _needs_of(seat, coming) for seat in match.humans}
    while needs and match.table.is_in_play and (played := _next_move(match, game, needs)):
        game = game.play(*played)
    return game


def _next_move(match: Match, game: Game, needs: dict[int, Preference | None]) -> Played | None:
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
            prefer = needs.get(game.left_of(number))
            if move := _choice(seat, game, moves, prefer):
                return Played(number, move)
    return None


def _may_use_a_serpent(game: Game, seat: Seat) -> bool:
    return SERPENT in game.hands[seat.number] and any(
        game.fault(seat.number, move) is None for move in (SNATCH, BANK_SERPENTS)
    )


def _choice(seat: Seat, game: Game, moves: list[Move], prefer: Preference | None) -> Move | None:
    rng = Random(seat.table.seed + len(game.history) * game.players + seat.number)
    return choose(seat.character, game.view(seat.number), moves, rng, prefer=prefer)


def _needs_of(seat: Seat, coming: Answer | None) -> Preference | None:
    """How much the pupil needs to call a bot's creature, once the coming answer is logged."""
    pupil, round_ = seat.pupil, seat.round
    if pupil is None or round_ is None:
        return None

    @cache
    def mastery() -> Mastery:
        stored = mastery_in(round_, seat.league)
        return after(stored, coming) if coming and coming.pupil_id == pupil.pk else stored

    def needed(creature: Creature) -> float:
        call = call_of(League(seat.league), creature)
        if call.skill != FACT or call.fact is None:
            return 0.0
        return need(mastery(), call.fact, pupil.classroom.today())

    return needed
