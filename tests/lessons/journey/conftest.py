from random import Random

import pytest

from lessons.classrooms.models import Assignment


@pytest.fixture
def assign(classroom):
    def assign(league="sum", **fields):
        return Assignment.objects.create(classroom=classroom, league=league, **fields)

    return assign


@pytest.fixture(autouse=True)
def _same_shuffles(monkeypatch):
    rng = Random(0)
    monkeypatch.setattr("lessons.play.starting.SystemRandom", lambda: rng)
