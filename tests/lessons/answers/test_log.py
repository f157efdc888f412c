from datetime import UTC, date, datetime, timedelta
from io import StringIO
from random import Random

import pytest
from django.core.management import call_command
from django.db import IntegrityError
from django.utils import timezone

from games import strength
from lessons.answers.mastery import masteries_of
from lessons.answers.models import Answer, Round, StoredMastery
from lessons.answers.rounds import Outcome, Reply, judge
from lessons.curriculum.evidence.memory import Level
from lessons.curriculum.facts import Fact
from tests.support.cast import call


def answer_after(pupil, milliseconds):
    question = call(pupil, "sum", "H3 T4")
    question.asked_at -= timedelta(minutes=5)
    judge(question.round, Reply(question.pk, 1, "7", milliseconds))
    return question.answers.get()


def test_the_database_refuses_a_second_answer_to_an_attempt(pupil):
    answer = call(pupil, "sum", "H3 T4", 7).answers.get()
    answer.pk = None
    with pytest.raises(IntegrityError):
        answer.save()


def test_an_attempt_that_another_request_has_made_is_stale(pupil):
    question = call(pupil, "sum", "H3 T4")
    twin = Round.objects.get()
    assert twin.question == question
    assert judge(question.round, Reply(question.pk, 1, "8")).outcome is Outcome.SLIP
    assert judge(twin, Reply(question.pk, 1, "7")).outcome is Outcome.STALE
    assert Answer.objects.get().slip == "near_miss"


def test_the_day_is_the_classs_own(pupil, monkeypatch):
    monkeypatch.setattr(timezone, "now", lambda: datetime(2026, 3, 1, 22, 30, tzinfo=UTC))
    assert call(pupil, "sum", "H3 T4", 7).answers.get().day == date(2026, 3, 2)


def test_no_time_is_kept_for_a_child_who_was_away_or_is_not_timed(pupil):
    assert answer_after(pupil, 121_000).milliseconds is None
    pupil.timing_off = True
    assert answer_after(pupil, 3_000).milliseconds is None


def test_pictures_kept_on_count_as_help_yet_let_a_fact_be_known(pupil):
    pupil.pictures_on = True
    for _turn in range(2):
        assert call(pupil, "sum", "H3 T4", 7).answers.get().screen.is_help
    assert masteries_of([pupil])[pupil.pk, "sum"].level(Fact("sum", 3, 4)) == Level.KNOWN


def test_mastery_rebuilt_from_the_log_is_what_was_stored(pupil, classmate):
    rng = Random(4)
    for _call in range(120):
        league, cards = rng.choice(["sum", "product"]), f"H{rng.randint(1, 5)} T{rng.randint(4, 6)}"
        right = strength(league, cards.split())
        call(rng.choice([pupil, classmate]), league, cards, rng.choice([right, right, 24]), right)
    stored = masteries_of([pupil, classmate])
    assert any(mastery.known for mastery in stored.values())
    StoredMastery.objects.update(state={})
    call_command("rebuild_mastery", stdout=StringIO())
    assert masteries_of([pupil, classmate]) == stored
