"""How the bots do against each other, and against two stand-ins for a child.

    python benchmarks/tournament.py [--games 1000] [--seed 0] [--only matches|tables]

Each deal is played twice, with the seats swapped. Deals go round the three leagues.
"""

import argparse
import math
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from games import new_game
from games.bots import CHARACTERS, choose
from games.catalogue import GAMES
from games.game import PLAYERS, QUIET_LIMIT, Game
from games.horde import BANK_SERPENTS
from games.leagues import League
from games.moves import STOP, TAKE, Move
from games.views import View

Player = Callable[[View, Sequence[Move], Random], Move | None]

MATCHES = [
    ("sharp", "steady"),
    ("steady", "gentle"),
    ("sharp", "random"),
    ("steady", "random"),
    ("random", "gentle"),
    ("beginner", "gentle"),
]
OVERLOOKS = 0.2


def at_random(view: View, moves: Sequence[Move], rng: Random) -> Move | None:
    """Each legal move is as likely, and out of turn so is waiting."""
    or_waiting: list[Move | None] = [*moves, None]
    return rng.choice(moves if view.turn == view.seat else or_waiting)


def as_a_beginner(view: View, moves: Sequence[Move], rng: Random) -> Move | None:
    """Has no plan, never moves out of turn, and one time in five gives way without looking."""
    if view.turn != view.seat:
        return None
    if BANK_SERPENTS in moves:
        return BANK_SERPENTS
    giving_way = [move for move in moves if move in (TAKE, STOP)]
    others = [move for move in moves if move not in giving_way]
    if giving_way and (not others or rng.random() < OVERLOOKS):
        return giving_way[0]
    return rng.choice(others)


CAST: dict[str, Player] = {character: partial(choose, character) for character in CHARACTERS}
CAST |= {"random": at_random, "beginner": as_a_beginner}


class Clock:
    """Processor seconds that each player took for each move, its decisions to wait included."""

    def __init__(self) -> None:
        self.seconds: dict[str, float] = defaultdict(float)
        self.slowest: dict[str, float] = defaultdict(float)
        self.moves: dict[str, int] = defaultdict(int)

    def ask(self, player: str, game: Game, seat: int, rng: Random) -> Move | None:
        if not (moves := game.legal_moves(seat)):
            return None
        view, started = game.view(seat), time.process_time()
        move = CAST[player](view, moves, rng)
        took = time.process_time() - started
        self.seconds[player] += took
        self.slowest[player] = max(self.slowest[player], took)
        self.moves[player] += move is not None
        return move


def play(game: Game, players: Sequence[str], rng: Random, clock: Clock) -> Game:
    """Before each move on turn, every other seat that has a move gets its chance."""
    while game.turn is not None:
        for seat in game.going_left_from(game.left_of(game.turn)):
            if move := clock.ask(players[seat], game, seat, rng):
                game = game.play(seat, move)
                break
    return game


def deal(name: str, players: int, seed: int) -> Game:
    return new_game(name, list(League)[seed % len(League)], players, seed=seed)


def score(game: Game, seat: int) -> float:
    winners = game.winners or frozenset()
    return 1 / len(winners) if seat in winners else 0


def ended_quietly(game: Game) -> bool:
    """A hand that empties in the tenth quiet skirmish wins as usual, but is counted here too."""
    return game.quiet >= QUIET_LIMIT


class Result(NamedTuple):
    score: float
    low: float
    high: float
    quiet: float

    def __str__(self) -> str:
        return f"{self.score:.1%} ({self.low:.1%} to {self.high:.1%}), quiet ends {self.quiet:.1%}"


def match(name: str, one: str, other: str, seeds: range, clock: Clock) -> Result:
    """The interval is over deals, because the two games of one deal are not independent."""
    scores: list[float] = []
    quiet: list[bool] = []
    for seed in seeds:
        game, rng = deal(name, 2, seed), Random(f"players {seed}")
        first, second = play(game, (one, other), rng, clock), play(game, (other, one), rng, clock)
        scores.append((score(first, 0) + score(second, 1)) / 2)
        quiet += map(ended_quietly, (first, second))
    mean, margin = fmean(scores), 1.96 * stdev(scores) / math.sqrt(len(scores))
    return Result(mean, mean - margin, mean + margin, fmean(quiet))


def quiet_share(name: str, cast: Sequence[str], seats: int, seeds: range, clock: Clock) -> float:
    """The share of games that end by the quiet rule, with each seat drawn from ``cast``."""
    quiet = []
    for seed in seeds:
        rng = Random(f"players {seed}")
        players = rng.choices(cast, k=seats)
        quiet.append(ended_quietly(play(deal(name, seats, seed), players, rng, clock)))
    return fmean(quiet)


def report_matches(name: str, seeds: range) -> None:
    clock = Clock()
    print(f"{name}: the first player's score in {2 * len(seeds)} games (95% interval)")
    for one, other in MATCHES:
        print(f"{one:>8} v {other:<7}", match(name, one, other, seeds, clock), flush=True)
    for bot in CHARACTERS:
        mean, slowest = clock.seconds[bot] / clock.moves[bot], clock.slowest[bot]
        print(f"{bot:>8} {1000 * mean:.2f} ms a move, {1000 * slowest:.0f} at most")


def report_tables(name: str, seeds: range) -> None:
    print(f"{name}: quiet ends in {len(seeds)} games, with 2, 3 and 4 seats")
    for label, cast in {**{bot: [bot] for bot in CHARACTERS}, "mixed": list(CHARACTERS)}.items():
        shares = [quiet_share(name, cast, seats, seeds, Clock()) for seats in PLAYERS]
        print(f"{label:>8}", *(f"{share:6.1%}" for share in shares), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=1000, help="in a match; a table has a fifth")
    parser.add_argument("--seed", type=int, default=0, help="of the first deal")
    parser.add_argument("--only", choices=["matches", "tables"])
    args = parser.parse_args()
    if args.games < 5:
        parser.error("--games must be 5 or more")
    for name in GAMES:
        if args.only != "tables":
            report_matches(name, range(args.seed, args.seed + args.games // 2))
        if args.only != "matches":
            report_tables(name, range(args.seed, args.seed + args.games // 5))


if __name__ == "__main__":
    main()
