"""A league's mastery as JSON. A change here needs a migration that empties the caches."""

from datetime import date
from functools import cache, lru_cache
from typing import Any

from games.leagues import League
from lessons.curriculum.evidence.guessing import Guessing
from lessons.curriculum.evidence.mastery import Ability, Mastery
from lessons.curriculum.evidence.memory import UNMET, Memory
from lessons.curriculum.evidence.pace import Typing
from lessons.curriculum.facts import Fact, facts_of


def pack(mastery: Mastery) -> dict[str, Any]:
    typing, guessing = mastery.typing, mastery.guessing
    return {
        "ability": list(mastery.ability),
        "typing": [list(typing.times), typing.copies, _number(typing.last_day)],
        "guessing": [_number(guessing.day), list(map(_digits, guessing.held)), *guessing[2:]],
        "facts": {_digits(fact): _written(each) for fact, each in mastery.memories.items()},
    }


def unpack(league: League, state: dict[str, Any]) -> Mastery:
    if not state:
        return Mastery(league)
    facts = _facts_by_digits(league)
    times, copies, typed_on = state["typing"]
    guessed_on, held, *guessing = state["guessing"]
    return Mastery(
        league,
        Ability(*state["ability"]),
        {facts[digits]: _read(memory) for digits, memory in state["facts"].items()},
        Typing(tuple(times), copies, _day(typed_on)),
        Guessing(_day(guessed_on), tuple(facts[digits] for digits in held), *guessing),
    )


def _digits(fact: Fact) -> str:
    return f"{fact.head}{fact.tail}"


@cache
def _facts_by_digits(league: League) -> dict[str, Fact]:
    return {_digits(fact): fact for fact in facts_of(league)}


def _written(memory: Memory) -> str:
    return " ".join([repr(memory.edge), *(str(_number(each)) for each in memory[1:])])


# An answer changes one of a league's 81 memories, so the other 80 have just been read.
@lru_cache(maxsize=8192)
def _read(written: str) -> Memory:
    edge, *numbers = written.split()
    values = (read(int(number)) for read, number in zip(_READERS, numbers, strict=True))
    return Memory._make([float(edge), *values])


def _number(value: date | float | None) -> int:
    return value.toordinal() if isinstance(value, date) else int(value or 0)


def _day(number: int) -> date | None:
    return date.fromordinal(number) if number else None


# For each field of a memory after the first, by its default: a count, a flag or a day.
_READERS = [{int: int, bool: bool}.get(type(each), _day) for each in UNMET[1:]]
