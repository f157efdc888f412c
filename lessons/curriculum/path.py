"""The lessons of each league, in order. Assignments store a slug, so a slug never changes."""

from collections.abc import Callable

from games.cards import NUMBERS, Card, Creature
from games.leagues import League
from lessons.curriculum.deals import RULES
from lessons.curriculum.facts import Fact, facts_of
from lessons.curriculum.hints import Hint, Step
from lessons.curriculum.kinds.comparison import Comparison
from lessons.curriculum.kinds.doubling import Doubling
from lessons.curriculum.kinds.fact import Arithmetic
from lessons.curriculum.kinds.partner import Partner
from lessons.curriculum.kinds.rods_and_cubes import COUNT_THE_BLOCKS, RodsAndCubes
from lessons.curriculum.lessons import Example, LeagueLesson, Lesson, short_deck
from lessons.curriculum.pictures import Array, Blocks, Pair
from lessons.curriculum.tasks import Task
from lessons.curriculum.text import Sentence, gettext_noop

SUM, NUMBER, PRODUCT = League.SUM, League.NUMBER, League.PRODUCT


def _where(league: League, fits: Callable[[int, int], bool]) -> tuple[Fact, ...]:
    return tuple(fact for fact in facts_of(league) if fits(fact.head, fact.tail))


def _facts(league: League, *pairs: tuple[int, int]) -> tuple[Fact, ...]:
    return tuple(Fact(league, *pair) for pair in pairs)


def _example(task: Task | Fact, message: str = "", *known: Fact) -> Example:
    """The task's own hint, under the lesson's sentence if it has one."""
    task = Arithmetic.of(task) if isinstance(task, Fact) else task
    hint = task.hint(frozenset(known))
    return Example(task, hint._replace(sentence=Sentence(message)) if message else hint)


_SUM = (
    LeagueLesson(
        slug="sum-within-5",
        title=gettext_noop("Adding within 5"),
        emblem="2+1",
        examples=(
            _example(Fact(SUM, 2, 1), gettext_noop("Head and tail together: count them all.")),
            _example(Fact(SUM, 3, 2)),
        ),
        facts=_where(SUM, lambda head, tail: head + tail <= 5),
        goal=6,
        probes=_facts(SUM, (3, 1), (2, 3)),
        deck=short_deck((1, 2, 3), (1, 2)),
    ),
    LeagueLesson(
        slug="sum-within-9",
        title=gettext_noop("Adding within 9"),
        emblem="5+3",
        examples=(
            _example(Fact(SUM, 5, 3), gettext_noop("A full row is five. Count on from it.")),
            _example(Fact(SUM, 2, 7), gettext_noop("Start from the bigger number. It is quicker!")),
        ),
        facts=_where(SUM, lambda head, tail: 5 < head + tail <= 9),
        goal=10,
        probes=_facts(SUM, (4, 3), (2, 6), (5, 4)),
        deck=short_deck(range(2, 6), range(2, 5)),
    ),
    LeagueLesson(
        slug="sum-making-ten",
        title=gettext_noop("Making ten"),
        emblem="10",
        examples=(
            _example(Fact(SUM, 7, 3), gettext_noop("A full frame is ten.")),
            _example(Partner(SUM, (Card.H6,))),
        ),
        facts=_where(SUM, lambda head, tail: head + tail == 10),
        probes=_facts(SUM, (7, 3), (4, 6)),
        kind=Partner,
        game="horde",
        deck=short_deck((7, 8, 9), (1, 2, 3)),
    ),
    LeagueLesson(
        slug="sum-doubles",
        title=gettext_noop("Doubles and near doubles"),
        emblem="6+6",
        examples=(
            _example(Fact(SUM, 6, 6)),
            _example(Fact(SUM, 6, 7), "", Fact(SUM, 6, 6)),
        ),
        facts=_where(SUM, lambda head, tail: abs(head - tail) <= 1 and head + tail > 10),
        goal=8,
        probes=_facts(SUM, (7, 7), (8, 7)),
        deck=short_deck((6, 7, 8), (6, 7, 8)),
    ),
    LeagueLesson(
        slug="sum-crossing-ten",
        title=gettext_noop("Crossing ten"),
        emblem="8+5",
        examples=(_example(Fact(SUM, 9, 4)), _example(Fact(SUM, 5, 8))),
        facts=_where(SUM, lambda head, tail: abs(head - tail) > 1 and head + tail > 10),
        goal=14,
        probes=_facts(SUM, (9, 5), (4, 8), (8, 6)),
        deck=short_deck((7, 8, 9), range(4, 10)),
    ),
)

_SWAPPED = Hint(
    Sentence(gettext_noop("The same digits, but not the same number!")),
    Pair(Blocks(3, 6), Blocks(6, 3)),
    (Step("30 + 6", 36), Step("60 + 3", 63)),
)
_ORDINARY = _where(NUMBER, lambda head, tail: head + tail != 10)

_NUMBER = (
    LeagueLesson(
        slug="number-tens-and-ones",
        title=gettext_noop("Tens and ones"),
        emblem="24",
        examples=(
            _example(Fact(NUMBER, 1, 3), gettext_noop("A rod is ten cubes: one ten.")),
            _example(Fact(NUMBER, 2, 4)),
        ),
        facts=_where(NUMBER, lambda head, tail: head <= 4),
        goal=8,
        probes=_facts(NUMBER, (2, 5), (1, 7), (4, 2)),
        deck=short_deck((1, 2, 3), range(1, 7)),
    ),
    LeagueLesson(
        slug="number-36-and-63",
        title=gettext_noop("36 against 63"),
        emblem="36\n63",
        examples=(
            _example(Fact(NUMBER, 3, 6)),
            Example(Arithmetic.of(Fact(NUMBER, 6, 3)), _SWAPPED),
        ),
        facts=tuple(fact for fact in _ORDINARY if fact.head != fact.tail),
        goal=40,
        probes=_facts(NUMBER, (5, 8), (8, 5)),
        in_pairs=True,
        deck=short_deck((2, 3, 6, 9), (2, 3, 6, 9)),
    ),
    LeagueLesson(
        slug="number-rods-and-cubes",
        title=gettext_noop("Rods and cubes"),
        emblem="|||::",
        examples=(_example(Fact(NUMBER, 4, 2), COUNT_THE_BLOCKS),),
        facts=facts_of(NUMBER),
        probes=_facts(NUMBER, (3, 8), (7, 4)),
        kind=RodsAndCubes,
        game="horde",
        deck=short_deck(NUMBERS, NUMBERS),
    ),
    LeagueLesson(
        slug="number-comparing",
        title=gettext_noop("Which is stronger?"),
        emblem="< >",
        examples=(
            _example(Comparison.of(Fact(NUMBER, 2, 9), Fact(NUMBER, 4, 1))),
            _example(Comparison.of(Fact(NUMBER, 3, 5), Fact(NUMBER, 3, 2))),
        ),
        facts=_ORDINARY,
        probes=_facts(NUMBER, (4, 7), (6, 6), (9, 2)),
        kind=Comparison,
        deck=short_deck(NUMBERS, NUMBERS),
    ),
    LeagueLesson(
        slug="number-doubling",
        title=gettext_noop("The serpent doubles"),
        emblem="×2",
        examples=(
            _example(Doubling(NUMBER, Creature(2, 3, 1).cards)),
            _example(Doubling(NUMBER, Creature(3, 6, 1).cards)),
        ),
        facts=tuple(fact for fact in _ORDINARY if fact.head <= 4),
        probes=_facts(NUMBER, (3, 4), (2, 7)),
        kind=Doubling,
        deck=short_deck(range(1, 6), range(1, 6), serpents=True),
    ),
)

_TURNED = Hint(
    Sentence(gettext_noop("Turn it round: there are just as many.")),
    Pair(Array(5, 2), Array(2, 5)),
    (Step("5 × 2", 10), Step("2 × 5", 10)),
)


def _table(number: int, title: str, *probes: int) -> LeagueLesson:
    """``number`` taken once, twice, and so on, as Ukrainian schools write the table."""
    five, six = Fact(PRODUCT, number, 5), Fact(PRODUCT, number, 6)
    one_more = gettext_noop("One more row each time. Add it on.")
    return LeagueLesson(
        slug=f"product-table-of-{number}",
        title=title,
        emblem=f"{number}×",
        examples=(_example(Fact(PRODUCT, number, 3)), _example(six, one_more, five)),
        facts=_where(PRODUCT, lambda head, tail: head == number),
        goal=8,
        probes=tuple(Fact(PRODUCT, number, tail) for tail in probes),
        deck=short_deck((number,), NUMBERS),
    )


_PRODUCT = (
    LeagueLesson(
        slug="product-equal-groups",
        title=gettext_noop("Equal groups"),
        emblem="4+4",
        examples=(
            _example(Fact(PRODUCT, 4, 2), gettext_noop("The head says how many are in a row.")),
            _example(Fact(PRODUCT, 4, 3), gettext_noop("The tail says how many rows there are.")),
        ),
        facts=_where(PRODUCT, lambda head, tail: head <= 4 and tail <= 3),
        goal=7,
        probes=_facts(PRODUCT, (4, 3)),
        deck=short_deck((1, 2, 3, 4), (1, 2, 3)),
    ),
    LeagueLesson(
        slug="product-turning",
        title=gettext_noop("Turn it round"),
        emblem="2×5",
        examples=(
            _example(Fact(PRODUCT, 5, 2)),
            Example(Arithmetic.of(Fact(PRODUCT, 2, 5)), _TURNED),
        ),
        facts=_where(PRODUCT, lambda head, tail: head != tail and max(head, tail) <= 5),
        goal=18,
        probes=_facts(PRODUCT, (3, 5)),
        in_pairs=True,
        deck=short_deck((1, 2, 3, 4), (1, 2, 3, 4)),
    ),
    _table(2, gettext_noop("The table of 2"), 9),
    _table(5, gettext_noop("The table of 5"), 7),
    _table(3, gettext_noop("The table of 3"), 8),
    _table(4, gettext_noop("The table of 4"), 7),
    _table(6, gettext_noop("The table of 6"), 8),
    _table(7, gettext_noop("The table of 7"), 6, 9),
    _table(8, gettext_noop("The table of 8"), 4, 7),
    _table(9, gettext_noop("The table of 9"), 6),
)

NEXT_LEAGUE = {SUM: NUMBER, NUMBER: PRODUCT}
_BY_LEAGUE = {SUM: _SUM, NUMBER: _NUMBER, PRODUCT: _PRODUCT}
LESSONS: dict[str, Lesson] = {each.slug: each for each in (*RULES, *_SUM, *_NUMBER, *_PRODUCT)}


def leagues_up_to(league: League) -> list[League]:
    leagues = list(_BY_LEAGUE)
    return leagues[: leagues.index(league) + 1]


def lessons_of(league: League) -> tuple[LeagueLesson, ...]:
    """A league's own lessons, without the rules lessons that come first in every league."""
    return _BY_LEAGUE[league]


def lesson_for(fact: Fact) -> LeagueLesson:
    """The lesson that teaches this fact, or failing that the same numbers turned round."""
    lessons = lessons_of(fact.league)
    return next(each for wanted in (fact, fact.turned) for each in lessons if wanted in each.facts)
