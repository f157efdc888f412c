"""Replay whole games recorded by another engine, where a file of them is at hand."""

import json
import math
import os
from pathlib import Path

import pytest

from games import new_game

RECORD = os.environ.get("RECORDED_GAMES")


@pytest.mark.skipif(not RECORD, reason="set RECORDED_GAMES to a file of recorded games")
def test_the_engine_agrees_with_every_recorded_step():
    records = [json.loads(line) for line in Path(RECORD).read_text().splitlines()]
    assert records
    for record in records:
        steps, winners = record.pop("steps"), record.pop("winners")
        game = new_game(**record)
        for step in steps:
            legal = [sorted(map(str, game.legal_moves(seat))) for seat in range(game.players)]
            assert game.turn == step["turn"]
            assert legal == [sorted(moves) for moves in step["legal"]]
            call = math.inf if step["call"] == "inf" else step["call"]
            assert game.call(step["seat"], step["move"]) == call
            game = game.play(step["seat"], step["move"])
        assert game.turn is None
        assert game.winners == frozenset(winners)
