import pytest
from django.db import IntegrityError

from games.cards import Creature
from games.leagues import League
from lessons.answers.models import Answer, Question, Round, Source
from lessons.answers.rounds import Outcome, Reply, ask, judge, put_off
from lessons.curriculum.kinds import call_of


@pytest.fixture
def round_(pupil):
    return Round.objects.create(pupil=pupil)


def put(round_, cards, turn=0, **options):
    return ask(round_, turn, call_of(League.SUM, Creature.parse(cards)), Source.OWN_MOVE, **options)


def reply(round_, typed):
    return judge(round_, Reply(round_.question.pk, round_.question.attempt, typed)).outcome


def test_a_question_is_open_until_it_is_solved(round_):
    question = put(round_, "H3 T4")
    assert reply(round_, "8") is Outcome.SLIP
    assert Round.objects.get().question == question
    assert reply(round_, "7") is Outcome.RIGHT
    assert (round_.question, Round.objects.get().question) == (None, None)


def test_the_question_on_the_screen_keeps_its_place(round_):
    first = put(round_, "H3 T4")
    assert put(Round.objects.get(), "H5 T1") == first
    assert Question.objects.count() == 1


def test_the_database_refuses_a_second_open_question(round_):
    question = put(round_, "H3 T4")
    question.pk, question.turn = None, 1
    with pytest.raises(IntegrityError):
        question.save()


def test_a_question_that_was_put_off_comes_back_as_it_stood_and_untimed(round_):
    first = put(round_, "H3 T4")
    reply(round_, "8")
    put_off(round_)
    assert judge(Round.objects.get(), Reply(first.pk, 2, "7")).outcome is Outcome.STALE
    again = put(round_, "H3 T4", intent="snatch")
    assert (again, again.attempt, again.intent, again.is_new) == (first, 2, "snatch", False)


def test_a_question_that_was_put_off_waits_while_another_is_open(round_):
    put(round_, "H3 T4")
    put_off(round_)
    on_the_screen = put(round_, "H5 T1")
    assert put(Round.objects.get(), "H3 T4") == on_the_screen
    assert reply(round_, "6") is Outcome.RIGHT


def test_a_task_is_asked_once_a_turn(round_):
    put(round_, "H3 T4")
    reply(round_, "7")
    assert put(round_, "H3 T4") is None
    assert put(round_, "H3 T4", turn=1).is_new


def test_an_answer_that_comes_after_the_question_is_put_off_elsewhere_is_not_logged(round_):
    put(round_, "H3 T4")
    put_off(Round.objects.get())
    assert (reply(round_, "7"), round_.question) == (Outcome.STALE, None)
    assert not Answer.objects.exists()


def test_a_guest_is_judged_and_nothing_is_logged(db):
    round_ = Round.objects.create()
    put(round_, "H3 T4")
    assert reply(round_, "7") is Outcome.RIGHT
    assert not Answer.objects.exists()
