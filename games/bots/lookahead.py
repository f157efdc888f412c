"""Compare moves by guessing the hidden cards and rehearsing the rest of the game."""

from collections.abc import Callable
from functools import partial
from math import ceil, log2
from random import Random

from games.bots.horde_rehearsal import HordeRehearsal
from games.bots.line_rehearsal import LineRehearsal
from games.bots.memory import Guess, HordeMemory, LineMemory
from games.bots.rehearsal import Rehearsal
from games.moves import Move
from games.views import HoldTheLineView, HordeView, View

# ``None`` is waiting, out of turn.
Ratings = dict[Move | None, float]

# Work is counted in rehearsed moves, never in time, so that a seed repeats on any machine.
BUDGET = 1000
# What setting up a guess or a rehearsal costs, in moves.
SETTING_UP = 2


def finalists(view: View, leanings: Ratings, rng: Random) -> Ratings:
    """The best two of the moves, each with its mean outcome plus its leaning. ``None`` waits.

    Every move is tried on the same guesses. After each heat the worse half drops out, so most of
    the work goes to the close calls.
    """
    guess, rehearse = _imagination(view)
    totals, guesses = dict.fromkeys(leanings, 0.0), 0
    running = list(leanings)
    heats = ceil(log2(len(running)))
    for _ in range(heats):
        tried, work = running, 0
        while work < BUDGET / heats:
            cards = guess(rng)
            guesses, work = guesses + 1, work + SETTING_UP
            for move in tried:
                rehearsal = rehearse(cards)
                if move:
                    rehearsal.play(view.seat, move)
                totals[move] += rehearsal.play_out(rng) + leanings[move]
                work += SETTING_UP + rehearsal.moves_made
        running = sorted(tried, key=totals.__getitem__, reverse=True)[: ceil(len(tried) / 2)]
    return {move: totals[move] / guesses for move in tried}


def _imagination(view: View) -> tuple[Callable[[Random], Guess], Callable[[Guess], Rehearsal]]:
    if isinstance(view, HoldTheLineView):
        return LineMemory(view).guess, partial(LineRehearsal, view)
    if isinstance(view, HordeView):
        return HordeMemory(view).guess, partial(HordeRehearsal, view)
    raise TypeError(f"no bot plays from a {type(view).__name__}")
