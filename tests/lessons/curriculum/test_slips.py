import math

import pytest

from games.cards import Creature, read_cards
from games.leagues import League
from lessons.curriculum.facts import Fact, facts_of
from lessons.curriculum.skills import Skill
from lessons.curriculum.slips import SLIP_NAMES, Slip, help_for, slip_of
from lessons.curriculum.tasks import Task


@pytest.mark.parametrize(
    ("league", "cards", "typed", "slip"),
    [
        ("sum", "H8 T5", 12, Slip.NEAR_MISS),
        ("sum", "H2 T3", 6, Slip.NEAR_MISS),
        ("sum", "H8 T5", 3, Slip.DROPPED_TEN),
        ("sum", "H8 T5", 31, Slip.SWAPPED_DIGITS),
        ("sum", "H8 T5", 40, Slip.OTHER_OPERATION),
        ("sum", "H5 T3", 2, Slip.OTHER_OPERATION),
        ("sum", "H8 T5", 17, None),
        ("sum", "H3 T7", 10, Slip.MISSED_FIERCE),
        ("sum", "H3 T7 S", 19, Slip.MISSED_FIERCE),
        ("sum", "H3 T4 S", 7, Slip.FORGOT_SERPENT),
        ("sum", "S S", 19, Slip.FORGOT_SERPENT),
        ("number", "H3 T6", 63, Slip.SWAPPED_DIGITS),
        ("number", "H3 T6", 9, Slip.OTHER_OPERATION),
        ("number", "H3 T6 S", 36, Slip.FORGOT_SERPENT),
        ("number", "H3 T6 S", 62, Slip.DROPPED_TEN),
        ("number", "H3 T7 S", 74, Slip.MISSED_FIERCE),
        ("number", "H3 T7 S", 100, Slip.FORGOT_SERPENT),
        ("product", "H7 T8", 48, Slip.NEIGHBOUR),
        ("product", "H7 T8", 63, Slip.NEIGHBOUR),
        ("product", "H7 T8", 54, Slip.NEAR_MISS),
        ("product", "H7 T8", 15, Slip.OTHER_OPERATION),
        ("product", "H7 T8", 65, Slip.SWAPPED_DIGITS),
        ("product", "H7 T8", math.inf, None),
        ("product", "H3 T7", 21, Slip.MISSED_FIERCE),
    ],
)
def test_a_slip_is_named_where_its_kind_is_clear(league, cards, typed, slip):
    assert slip_of(Task.call(League(league), Creature.parse(cards)), typed) == slip


def test_a_hidden_fact_asked_as_arithmetic_is_no_fierce_beast():
    task = Task.of(Fact(League.PRODUCT, 3, 7))
    assert (task.right, slip_of(task, 24)) == (21, Slip.NEIGHBOUR)


def test_a_horde_is_the_sum_of_its_beasts():
    assert Task(League.SUM, Skill.HORDE, read_cards(["H3", "T7", "H5", "T5"])).right == 40


@pytest.mark.parametrize("league", League)
def test_a_right_answer_is_no_slip(league):
    assert {slip_of(Task.of(fact), fact.value) for fact in facts_of(league)} == {None}


@pytest.mark.parametrize("slip", Slip)
def test_every_kind_has_words_for_the_teacher_and_for_the_pupil(slip):
    assert all(help_for(slip, league) != SLIP_NAMES[slip] for league in League)
