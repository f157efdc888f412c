"""A table's game, rebuilt from its deal and its stored moves."""

from collections import OrderedDict
from contextlib import suppress

from games.catalogue import new_game
from games.game import Game
from games.moves import parse_move
from lessons.common import rows
from lessons.play.models import StoredMove, Table

GAMES_KEPT = 600

# Each deal's latest state, so that a late move costs what an early one does. It is only ever
# used where its moves are the first of those stored, so no process depends on another's.
_latest: OrderedDict[tuple[object, ...], Game] = OrderedDict()


def dealt(table: Table, players: int) -> Game:
    piles = [pile.split() for pile in table.piles.splitlines()]
    return new_game(table.game, table.league, players, piles, table.first)


def game_of(table: Table, players: int) -> Game:
    stored = rows.values(StoredMove, "number", "seat", "notation", table=table.pk)
    moves = tuple([(seat, parse_move(notation)) for _number, seat, notation in stored])
    game = _latest.get(_deal(table, players))
    if game is None or game.history != moves[: len(game.history)]:
        game = dealt(table, players)
    for seat, move in moves[len(game.history) :]:
        game = game.play(seat, move)
    remember(table, game)
    return game


def remember(table: Table, game: Game) -> None:
    deal = _deal(table, game.players)
    _latest[deal] = game
    # Another thread may have dropped the entry in between.
    with suppress(KeyError):
        _latest.move_to_end(deal)
        if len(_latest) > GAMES_KEPT:
            _latest.popitem(last=False)


def _deal(table: Table, players: int) -> tuple[object, ...]:
    return table.game, table.league, players, table.piles, table.first
