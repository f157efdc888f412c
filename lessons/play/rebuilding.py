"""A table's game, rebuilt from its deal and its stored moves."""

from collections import deque
from functools import lru_cache
from typing import NamedTuple

from games.catalogue import new_game
from games.game import Game
from games.moves import parse_move
from lessons.play.models import Table

GAMES_KEPT = 600


class Snapshot(NamedTuple):
    game: Game | None
    # The table's id, version and time of change. With the time, a write that was rolled back
    # cannot be taken for the one that got its version later.
    taken_at: tuple[object, ...]


def dealt(table: Table, players: int) -> Game:
    piles = [pile.split() for pile in table.piles.splitlines()]
    return new_game(table.game, table.league, players, piles, table.first).shortened(
        table.most_calls
    )


def game_of(table: Table, players: int) -> Game:
    game, taken_at = _latest(_deal(table, players))[0]
    if game and taken_at == _moment(table):
        return game
    stored = table.moves.order_by("number").values_list("seat", "notation")
    moves = tuple([(seat, parse_move(notation)) for seat, notation in stored])
    if game is None or game.history != moves[: len(game.history)]:
        game = dealt(table, players)
    for seat, move in moves[len(game.history) :]:
        game = game.play(seat, move)
    remember(table, game)
    return game


def remember(table: Table, game: Game) -> None:
    _latest(_deal(table, game.players)).append(Snapshot(game, _moment(table)))


@lru_cache(maxsize=GAMES_KEPT)
def _latest(deal: tuple[object, ...]) -> deque[Snapshot]:
    """The place for a deal's latest state, so that a late move costs what an early one does.

    It is used only if the table is unchanged or its moves are the first of those stored, so no
    process depends on another's.
    """
    return deque([Snapshot(None, ())], maxlen=1)


def _deal(table: Table, players: int) -> tuple[object, ...]:
    return table.game, table.league, players, table.piles, table.first, table.most_calls


def _moment(table: Table) -> tuple[object, ...]:
    return table.pk, table.version, table.changed_at
