from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.leagues import League
from lessons.curriculum.facts import Fact, difficulty, facts_of
from lessons.curriculum.mastery import REVIEW_DAYS, Evidence, Level, Mastery, quick_ms

MONDAY, TUESDAY = date(2026, 3, 2), date(2026, 3, 3)
FACT = Fact(League.PRODUCT, 7, 8)
RIGHT, SLIP = Evidence(True, MONDAY), Evidence(False, MONDAY)
HELPED = Evidence(True, MONDAY, helped=True, quick=True)
QUICK, QUICK_NEXT_DAY = Evidence(True, MONDAY, quick=True), Evidence(True, TUESDAY, quick=True)


def after(*answers, fact=FACT):
    mastery = Mastery(fact.league)
    for evidence in answers:
        mastery = mastery.after(fact, evidence)
    return mastery


@pytest.mark.parametrize(
    ("answers", "level"),
    [
        ([], Level.NOT_MET),
        ([RIGHT], Level.LEARNING),
        ([RIGHT, RIGHT], Level.KNOWN),
        ([RIGHT, SLIP, RIGHT], Level.LEARNING),
        ([HELPED, HELPED, HELPED], Level.LEARNING),
        ([RIGHT, RIGHT, HELPED], Level.KNOWN),
        ([QUICK, QUICK, QUICK], Level.KNOWN),
        ([QUICK, Evidence(True, TUESDAY)], Level.KNOWN),
        ([QUICK, QUICK_NEXT_DAY], Level.FLUENT),
        ([QUICK, SLIP, QUICK_NEXT_DAY, QUICK_NEXT_DAY], Level.KNOWN),
    ],
)
def test_known_is_right_twice_running_and_fluent_is_quick_on_two_days(answers, level):
    assert after(*answers).level(FACT) == level


def test_the_youngest_have_twice_as_long():
    assert [quick_ms(grade) for grade in (1, 2, 3, 4)] == [12_000, 12_000, 6_000, 6_000]


def test_reviews_come_at_growing_intervals():
    mastery, day, waits = Mastery(FACT.league), MONDAY, []
    for _ in range(7):
        mastery = mastery.after(FACT, Evidence(True, day))
        waits.append((mastery.memory(FACT).due - day).days)
        day = mastery.memory(FACT).due
    assert waits == [*REVIEW_DAYS, REVIEW_DAYS[-1]]


def test_a_missed_fact_is_due_in_this_sitting_and_then_on_another_day():
    assert after(SLIP, RIGHT).memory(FACT).due == MONDAY
    assert after(SLIP, RIGHT, RIGHT, RIGHT, RIGHT).memory(FACT).due == MONDAY + timedelta(1)


def test_a_helped_answer_does_not_raise_the_rating():
    assert after(HELPED).chance(FACT) == after().chance(FACT)


def test_a_turned_product_shares_what_is_learnt_but_63_shares_nothing_with_36():
    def moves_with_its_twin(fact):
        mastery = after(SLIP, fact=fact)
        return mastery.chance(fact) == mastery.chance(Fact(fact.league, fact.tail, fact.head))

    assert moves_with_its_twin(FACT)
    assert not moves_with_its_twin(Fact(League.NUMBER, 3, 6))


def test_the_rating_follows_a_child_who_learns_after_a_long_time_of_not_knowing():
    stuck = [RIGHT, SLIP, SLIP] * 300
    assert after(*stuck).chance(FACT) < 0.4
    assert after(*stuck, *[RIGHT] * 20).chance(FACT) > 0.8


def test_three_slips_running_ask_for_easing_and_a_right_answer_ends_it():
    histories = [SLIP] * 2, [SLIP] * 3, [SLIP, SLIP, SLIP, RIGHT]
    assert [after(*each).ability.needs_easing for each in histories] == [False, True, False]


@pytest.mark.parametrize("league", [League.SUM, League.PRODUCT])
def test_big_facts_start_harder_than_small_ones_and_ties(league):
    ones, small, tie, big = (Fact(league, *pair) for pair in [(1, 8), (3, 4), (8, 8), (7, 8)])
    assert difficulty(ones) < difficulty(small) < difficulty(big) > difficulty(tie)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(facts_of(League.SUM)), st.booleans()), max_size=60))
def test_a_right_answer_raises_the_chance_and_a_slip_lowers_it(answers):
    mastery = Mastery(League.SUM)
    for fact, right in answers:
        before, mastery = mastery.chance(fact), mastery.after(fact, Evidence(right, MONDAY))
        assert 0 < mastery.chance(fact) < 1
        assert (mastery.chance(fact) > before) == right
