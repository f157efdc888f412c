"""Start and gain, and runs of guesses."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.cards import Creature
from games.leagues import League
from lessons.answers.packing import pack, unpack
from lessons.curriculum.evidence.evenings import Evening
from lessons.curriculum.evidence.mastery import Mastery
from lessons.curriculum.evidence.memory import Level
from lessons.curriculum.evidence.pace import Typing
from lessons.curriculum.evidence.screens import BARE, DOTS, PICTURE
from lessons.curriculum.evidence.stretches import ATTEMPTS_THAT_CLEAR_GUESSING, Stretch
from lessons.curriculum.facts import Fact, facts_of
from lessons.curriculum.kinds import call_of
from tests.support.evidence import MONDAY, seen

LEAGUE = League.PRODUCT
FACT = Fact(LEAGUE, 7, 8)
HARD = [Fact(LEAGUE, head, tail) for head in (6, 7, 8, 9) for tail in (6, 7, 8, 9)]
NEWCOMER = Mastery(LEAGUE)


def after(answers, mastery=NEWCOMER):
    for each in answers:
        mastery = mastery.after(each._replace(is_wild=mastery.looks_wild(each)))
    return mastery


def between(before, later):
    return Stretch(LEAGUE, Evening.of(before), Evening.of(later))


def typing(number, facts, **rest):
    return [seen(fact, **rest)._replace(typed=number) for fact in facts]


def days(*rights, first=0, **rest):
    return [seen(FACT, right, day, **rest) for day, right in enumerate(rights, first)]


@pytest.mark.parametrize(
    ("answers", "gain"),
    [
        (days(True, True), (1, [], [])),
        (days(True, screen=PICTURE) + days(True, True, first=1), (1, [], [])),
        (days(True, False, True, True), (1, [], [])),
        (days(True, False, False, True, True), (0, [FACT], [])),
        (days(False, True, True), (0, [FACT], [])),
        (days(True, ms=20_000) + days(True, True, first=1, ms=2000), (0, [FACT], [])),
        (days(True, True, False, False), (1, [], [FACT])),
        (days(False, True, True, False, False), (0, [FACT], [FACT])),
        (days(True, True, False, False, True, True), (1, [], [])),
        (days(True, False, False), (0, [], [])),
    ],
)
def test_right_from_the_first_is_the_start_and_missed_or_slow_first_is_learnt(answers, gain):
    assert between(NEWCOMER, after(answers)).gain == gain


def test_what_was_learnt_before_the_period_is_its_start():
    learnt = after(days(False, True, True))
    assert between(learnt, after(days(True, first=9), learnt)).gain == (1, [], [])


def test_a_fact_that_was_never_timed_and_turns_out_slow_is_no_loss():
    untimed = after(days(True, True))
    assert between(untimed, after(days(True, first=9, ms=20_000), untimed)).gain == (0, [], [])


ANY_ANSWER = st.tuples(
    st.sampled_from(HARD[:3]),
    st.sampled_from([True, True, True, False]),
    st.sampled_from([BARE, BARE, DOTS, PICTURE, BARE.with_a_hint(), DOTS.with_a_hint()]),
    st.sampled_from([None, 300, 2000, 2000, 20_000]),
)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(ANY_ANSWER, min_size=20, max_size=50), st.integers(0, 20))
def test_start_and_learnt_less_lost_is_now_and_a_mastery_is_stored_whole(history, cut):
    answers = [seen(fact, right, at // 3, *rest) for at, (fact, right, *rest) in enumerate(history)]
    before = after(answers[:cut])
    now = after(answers[cut:], before)
    assert between(before, now).gain.now == len(now.known)
    assert unpack(LEAGUE, pack(now)) == now


@pytest.mark.parametrize(
    ("typed", "ms", "is_wild"),
    [
        *[(0, 9000, True), (999, None, True), (3, None, True), (41, 600, True), (55, 600, True)],
        *[(41, 9000, False), (55, 2000, False), (15, None, False), (56, 300, False)],
        (None, 300, False),
    ],
)
def test_an_answer_is_wild_if_it_cannot_be_or_took_no_thought(typed, ms, is_wild):
    assert NEWCOMER.looks_wild(*typing(typed, [FACT], ms=ms)) == is_wild


def test_the_same_number_for_everything_is_guessing():
    assert after(typing(20, HARD[:4])).guessing.is_under_way(MONDAY)


def test_believable_numbers_at_the_pace_of_copying_are_guessing():
    measured = Mastery(LEAGUE, typing=Typing((1500,) * 3))
    # After the first, each is one off by chance.
    guesses = [*typing(20, HARD[:1], ms=1700), *(seen(fact, False, ms=1700) for fact in HARD[1:])]
    assert after(guesses, measured).guessing.guesses == len(HARD)
    assert after([seen(fact, False, ms=1700) for fact in HARD], measured).guessing.guesses == 0


def test_zero_after_long_thought_is_not_knowing():
    week = between(NEWCOMER, after(typing(0, HARD, ms=9000)))
    assert (week.needs_help, week.is_guessing) == (True, False)


def test_ten_for_each_fierce_beast_is_arithmetic():
    beasts = (call_of(League.SUM, Creature(head, 10 - head)) for head in range(1, 6))
    answers = [seen(FACT, ms=500)._replace(task=task, typed=10) for task in beasts]
    assert after(answers, Mastery(League.SUM)).guessing.guesses == 0


def test_a_run_of_guesses_says_nothing_of_the_facts():
    knows = after([seen(fact, day=day) for fact in HARD for day in (0, 1)])
    guessed = after([*typing(0, HARD * 2, day=2), seen(HARD[0], day=2)], knows)
    week = between(knows, guessed)
    assert (week.guesses, week.is_guessing, week.shaky, week.gain) == (32, True, [], (16, [], []))
    assert guessed.chance(FACT) >= knows.chance(FACT)


def test_one_or_two_wild_answers_are_slips():
    mastery = after(
        [*typing(0, HARD[:2]), seen(HARD[2]), *typing(0, HARD[3:5]), *typing(0, [FACT], day=1)]
    )
    assert [mastery.level(fact) == Level.SHAKY for fact in HARD[:5]] == [1, 1, 0, 1, 1]
    assert mastery.guessing.guesses == 0


def test_guessing_ends_with_an_attempt_or_the_day_and_is_forgiven_after_many():
    guessed = after(typing(0, HARD[:3]))
    tried = after([seen(FACT)], guessed)
    assert [each.needs_easing(MONDAY) for each in (guessed, tried)] == [True, False]
    assert not guessed.needs_easing(MONDAY.replace(day=3))
    assert between(NEWCOMER, tried).is_guessing
    honest = map(seen, facts_of(LEAGUE)[:ATTEMPTS_THAT_CLEAR_GUESSING])
    assert not between(NEWCOMER, after(honest, guessed)).is_guessing
