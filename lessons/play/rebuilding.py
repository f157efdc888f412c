"""A table's game, rebuilt from its deal and its stored moves."""

from collections import OrderedDict
from contextlib import suppress
from typing import NamedTuple

from games.catalogue import new_game
from games.game import Game
from games.moves import parse_move
from lessons.play.models import Table

GAMES_KEPT = 600


class Snapshot(NamedTuple):
    game: Game
    # The table's id, version and time of change. With the time, a write that was rolled back
    # cannot be taken for the one that got its version later.
    taken_at: tuple[object, ...]


# Each deal's latest state, so that a late move costs what an early one does. It is used only if the
# table is unchanged or its moves are the first of those stored: no process depends on another's.
_latest: OrderedDict[tuple[object, ...], Snapshot] = OrderedDict()


def dealt(table: Table, players: int) -> Game:
    piles = [pile.split() for pile in table.piles.splitlines()]
    return new_game(table.game, table.league, players, piles, table.first)


def game_of(table: Table, players: int) -> Game:
    game, taken_at = _latest.get(_deal(table, players), (None, None))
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
    deal = _deal(table, game.players)
    _latest[deal] = Snapshot(game, _moment(table))
    # Another thread may have dropped the entry in between.
    with suppress(KeyError):
        _latest.move_to_end(deal)
        if len(_latest) > GAMES_KEPT:
            _latest.popitem(last=False)


def _deal(table: Table, players: int) -> tuple[object, ...]:
    return table.game, table.league, players, table.piles, table.first


def _moment(table: Table) -> tuple[object, ...]:
    return table.pk, table.version, table.changed_at
