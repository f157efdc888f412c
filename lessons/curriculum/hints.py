"""Help with one task: a sentence, a picture of this very task, and the steps to its answer."""

import math
from typing import NamedTuple

from games.cards import Creature
from games.leagues import FIERCE_STRENGTH, League, Strength
from lessons.curriculum.facts import Fact
from lessons.curriculum.pictures import Array, Beasts, Blocks, Frames, Mark, Pair, Picture, Serpents
from lessons.curriculum.skills import Skill
from lessons.curriculum.tasks import Task
from lessons.curriculum.text import Sentence, gettext_noop

# Up to this many rows are simply added up.
FEW_ROWS = 3
COUNT_THE_BLOCKS = gettext_noop("Count the rods in tens, then the cubes.")


class Step(NamedTuple):
    """``left`` = ``value``. A strength that is a rule, not a sum, has no left side."""

    left: str
    value: Strength


class Hint(NamedTuple):
    """Only the last step's value is the answer. It is shown once the task is worked."""

    sentence: Sentence
    picture: Picture
    steps: tuple[Step, ...]


def hint_for(task: Task, known: frozenset[Fact] = frozenset()) -> Hint:
    """Where there is a choice of way, it leans on the facts in ``known``."""
    if task.skill == Skill.HORDE:
        return _horde(task)
    if task.skill == Skill.COMPARING:
        return _comparison(task)
    if task.asks_for_partner:
        return _partner(task.cards[0].number)
    if task.skill != Skill.FACT or not task.fact:
        return _rule(task.league, task.creature)
    _, head, tail = task.fact
    match task.league:
        case League.SUM:
            return _sum(head, tail, known)
        case League.NUMBER:
            return _number(head, tail)
        case League.PRODUCT:
            return _product(head, tail, known)


def _plus(*terms: int) -> Step:
    return Step(" + ".join(map(str, terms)), sum(terms))


def _times(columns: int, rows: int) -> Step:
    return Step(f"{columns} × {rows}", columns * rows)


def _minus(whole: int, part: int) -> Step:
    return Step(f"{whole} − {part}", whole - part)


# The Sum league


def _sum(head: int, tail: int, known: frozenset[Fact]) -> Hint:
    heads, tails = [Mark.HEAD] * head, [Mark.TAIL] * tail
    small, big = sorted((head, tail))
    apart = Frames((tuple(heads), tuple(tails)))
    if big - small == 1 and small > 2 and Fact(League.SUM, small, small) in known:
        message = gettext_noop("You know %(small)s + %(small)s. Add one more.")
        steps = _plus(small, small), _plus(2 * small, 1)
        return Hint(Sentence(message, {"small": small}), apart, steps)
    if big == small > 5:
        sentence = Sentence(gettext_noop("Two fives make ten. Add the rest."))
        return Hint(sentence, apart, (_plus(5, 5), _plus(10, big - 5, big - 5)))
    together = Frames.filled(heads + tails if head >= tail else tails + heads)
    if big + small > 10:
        sentence = Sentence(gettext_noop("Fill the ten first. Then add the rest."))
        gap = 10 - big
        bridge = _plus(big, gap), _minus(small, gap), _plus(10, small - gap)
        return Hint(sentence, together, bridge)
    message = gettext_noop("Start at %(big)s and count on %(small)s more.")
    return Hint(Sentence(message, {"big": big, "small": small}), together, (_plus(head, tail),))


def _partner(head: int) -> Hint:
    sentence = Sentence(gettext_noop("How many more make ten? Count the empty boxes."))
    return Hint(sentence, Frames.filled([Mark.HEAD] * head), (_minus(10, head),))


# The Number league


def _number(head: int, tail: int) -> Hint:
    sentence = Sentence(gettext_noop("The head counts tens. The tail counts ones."))
    return Hint(sentence, Blocks(head, tail), (_plus(10 * head, tail),))


def _comparison(task: Task) -> Hint:
    left, right = (divmod(int(part), 10) for part in task.parts)
    message = (
        gettext_noop("The tens are the same. Who has more ones?")
        if left[0] == right[0]
        else gettext_noop("Look at the tens first. Who has more rods?")
    )
    steps = tuple(_plus(10 * tens, ones) for tens, ones in sorted((left, right)))
    return Hint(Sentence(message), Pair(Blocks(*left), Blocks(*right)), steps)


def _doubled(head: int, tail: int) -> Hint:
    sentence = Sentence(gettext_noop("The serpent doubles: tens first, then ones."))
    steps = _plus(10 * head, 10 * head), _plus(tail, tail), _plus(20 * head, 2 * tail)
    return Hint(sentence, Blocks(head, tail, copies=2), steps)


# The Product league


def _product(columns: int, rows: int, known: frozenset[Fact]) -> Hint:
    numbers = {"columns": columns, "rows": rows}
    if rows == 1:
        sentence = Sentence(gettext_noop("Just one row. How many are in it?"))
        return Hint(sentence, Array(columns, rows), (_times(columns, rows),))
    if columns == 1:
        sentence = Sentence(gettext_noop("Just one in each row. Count the rows."))
        return Hint(sentence, Array(columns, rows), (_times(columns, rows),))
    if part := _known_part(columns, rows, known):
        message = gettext_noop("You know %(columns)s × %(rows)s. Add the rest.")
        return _split(Sentence(message, {"columns": part[0], "rows": part[1]}), columns, rows, part)
    if rows <= FEW_ROWS:
        sentence = Sentence(gettext_noop("Each row has %(columns)s. Add the rows."), numbers)
        return Hint(sentence, Array(columns, rows), (_plus(*[columns] * rows),))
    sentence = Sentence(gettext_noop("Work out each part. Then add them."))
    return _split(sentence, columns, rows, (columns, 5 if rows > 5 else rows - 2))


def _known_part(columns: int, rows: int, known: frozenset[Fact]) -> tuple[int, int] | None:
    """The known fact to cut at: best if the rest is known too, then if the rest is thin."""

    def knows(part: tuple[int, int]) -> bool:
        fact = Fact(League.PRODUCT, *part)
        return fact in known or fact.turned in known

    def ease(part: tuple[int, int]) -> tuple[bool, int]:
        rest = _rest(columns, rows, part)
        return min(rest) == 1 or knows(rest), -min(rest)

    parts = [(columns, cut) for cut in range(2, rows)] + [(cut, rows) for cut in range(2, columns)]
    # A known sliver leaves the pupil with a rest that is as hard as the whole.
    helpful = [part for part in parts if knows(part) and 2 * math.prod(part) >= columns * rows]
    return max(helpful, key=ease, default=None)


def _rest(columns: int, rows: int, part: tuple[int, int]) -> tuple[int, int]:
    return (columns, rows - part[1]) if part[0] == columns else (columns - part[0], rows)


def _split(sentence: Sentence, columns: int, rows: int, part: tuple[int, int]) -> Hint:
    rest = _rest(columns, rows, part)
    worked = [_times(*piece) for piece in dict.fromkeys((part, rest)) if min(piece) > 1]
    total = _plus(math.prod(part), math.prod(rest))
    return Hint(sentence, Array(columns, rows, part), (*worked, total))


# Fierce beasts, serpents and hordes


def _rule(league: League, creature: Creature) -> Hint:
    head, tail, serpents = creature
    if serpents > 1:
        return _endless()
    if head and tail and creature.is_fierce:
        hint = _fierce(league, head, tail, serpents)
        unchanged = Sentence(gettext_noop("A serpent adds nothing to a fierce beast."))
        return hint._replace(sentence=unchanged) if serpents and league != League.NUMBER else hint
    if league == League.NUMBER and head and tail and serpents:
        return _doubled(head, tail)
    if league == League.NUMBER or not serpents:
        raise ValueError(f"{creature} has no strength of its own to explain")
    sentence = Sentence(gettext_noop("The serpent is one less than a fierce beast."))
    picture = (
        Frames.filled([Mark.HEAD] * 19 + [Mark.GONE])
        if league == League.SUM
        else Blocks(10, 0, one_gone=True)
    )
    return Hint(sentence, picture, (_minus(FIERCE_STRENGTH[league], 1),))


def _fierce(league: League, head: int, tail: int, serpents: int) -> Hint:
    ten = _plus(head, tail)
    if league == League.SUM:
        sentence = Sentence(gettext_noop("They make ten: a fierce beast! Double the ten."))
        picture = Frames.filled(([Mark.HEAD] * head + [Mark.TAIL] * tail) * 2)
        return Hint(sentence, picture, (ten, _plus(10, 10)))
    if league == League.NUMBER and serpents:
        sentence = Sentence(gettext_noop("A fierce beast, and the serpent doubles it!"))
        return Hint(sentence, Blocks(10, 0, copies=2), (ten, _plus(100, 100)))
    sentence = Sentence(gettext_noop("They make ten: a fierce beast! It is ten tens."))
    hundred = _times(10, 10) if league == League.PRODUCT else _plus(90, 10)
    return Hint(sentence, Blocks(10, 0), (ten, hundred))


def _endless() -> Hint:
    sentence = Sentence(gettext_noop("Two serpents beat any number. Find the key with a loop."))
    return Hint(sentence, Serpents(), (Step("", math.inf),))


def _horde(task: Task) -> Hint:
    beasts, each = len(task.parts), FIERCE_STRENGTH[task.league]
    if math.inf in task.parts:
        return _endless()
    if not beasts:
        sentence = Sentence(gettext_noop("The horde is empty. Which number means none?"))
        return Hint(sentence, Frames.filled([]), (Step("", 0),))
    if beasts == 1:
        return _rule(task.league, task.creature)
    message = gettext_noop("Each fierce beast is %(each)s. Count on to the last.")
    last = _plus(each * (beasts - 1), each)
    return Hint(Sentence(message, {"each": each}), Beasts(beasts, each), (last,))
