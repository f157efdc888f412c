"""A child who is still playing when the class's day ends. Its midnight is not the server's."""

import json
from datetime import UTC, date, datetime, timedelta
from io import StringIO
from random import Random

import pytest
from django.core.management import call_command
from django.urls import reverse

from games.leagues import League
from lessons.answers.models import Answer, DailyMastery, DailyTotal, StoredMastery
from lessons.classrooms.models import Assignment, Pupil
from lessons.creatures.portraits import is_being_asked
from lessons.curriculum.facts import Fact
from lessons.curriculum.plan.record import Step
from lessons.journey.models import Sitting
from lessons.journey.plans import plan_for
from lessons.journey.standings import days_of_play_in, standings_in
from tests.support.cast import client_of
from tests.support.journeys import Walker, begin, knows_the_rules, placed, press_next, take_a_step
from tests.support.playing import Player, skirmish
from tests.support.reports import cells, get, practise, rows_of

WEDNESDAY, THURSDAY = date(2026, 3, 18), date(2026, 3, 19)
MOMENT = timedelta(seconds=2)


class Clock:
    """It stands still, a moment before midnight until it is moved."""

    def __init__(self, midnight):
        self.midnight = midnight.astimezone(UTC)
        self.now = self.midnight - MOMENT

    def strike(self):
        self.now = self.midnight + MOMENT


@pytest.fixture
def zone():
    return "Europe/Kyiv"


@pytest.fixture(autouse=True)
def clock(classroom, zone, monkeypatch):
    classroom.time_zone, classroom.daily_minutes = zone, 10
    classroom.save()
    clock = Clock(classroom.beginning_of(THURSDAY))

    class Stopped(datetime):
        @classmethod
        def now(cls, tz=None):
            return clock.now

    # Not `timezone.now` itself, which the models hold as their fields' default.
    monkeypatch.setattr("django.utils.timezone.datetime", Stopped)
    return clock


def fresh(pupil):
    return Pupil.objects.get(pk=pupil.pk)


def caches():
    rows = [*DailyTotal.objects.values(), *DailyMastery.objects.values()]
    rows += StoredMastery.objects.values("pupil", "league", "day", "state")
    return sorted(json.dumps({**row, "id": None}, default=str, sort_keys=True) for row in rows)


def assert_the_caches_are_the_log_s():
    before = caches()
    call_command("rebuild_mastery", stdout=StringIO())
    assert caches() == before


@pytest.mark.parametrize("zone", ["Europe/Kyiv", "America/Toronto"])
def test_each_answer_counts_once_on_the_day_that_it_is_given(
    as_pupil, as_teacher, classroom, clock
):
    walker = begin(as_pupil, kind="practice", league="sum")
    for _call in range(3):
        walker.post(typed=walker.task.right)
    walker.post(typed=walker.task.right + 1)
    clock.strike()
    walker.post(typed=walker.task.right)
    after = len(walker.call_all())
    assert walker.sitting.calls == 4 + after
    slip, put_right = Answer.objects.filter(question__tries=2).order_by("attempt")
    assert (slip.day, put_right.day) == (WEDNESDAY, THURSDAY)
    assert_the_caches_are_the_log_s()

    def shown(first, last):
        period = {"from": first, "to": last}
        figure = cells(get(as_teacher, "overview", classroom.pk, **period), "sum")[0]
        [row] = rows_of(get(as_teacher, "export", classroom.pk, "summary", "csv", **period))[:1]
        assert f"of {row['Answers']} answers" in figure
        return int(row["Answers"])

    counted = Answer.objects.counted()
    first, second = (counted.filter(day=day).count() for day in (WEDNESDAY, THURSDAY))
    assert min(first, second) > 0
    assert shown(WEDNESDAY, WEDNESDAY) == first
    assert shown(THURSDAY, THURSDAY) == second
    assert shown(WEDNESDAY, THURSDAY) == first + second


def test_a_question_asked_before_midnight_is_answered_and_timed_after_it(as_pupil, clock):
    walker = begin(as_pupil, kind="practice", league="sum")
    asked = walker.fields["question"]
    clock.strike()
    walker.post(typed=walker.task.right, ms=3000)
    answer = Answer.objects.get(question=asked)
    assert (answer.is_right, answer.day, answer.milliseconds) == (True, THURSDAY, 3000)


def test_the_book_keeps_the_answer_to_a_question_that_is_still_open(as_pupil, pupil, clock):
    Player(as_pupil, skirmish([pupil, "steady"], "H2 H9 H6 H6 H1", "T3 T9 T3 T3 T1")).pick(
        "lay H2 T3"
    )
    clock.strike()
    assert is_being_asked(pupil, Fact(League.SUM, 2, 3))
    clock.now += timedelta(hours=8)
    assert not is_being_asked(pupil, Fact(League.SUM, 2, 3))


@pytest.mark.parametrize("step", [Step.REVIEW, Step.NEW])
def test_a_step_goes_on_to_its_end_and_leaves_the_new_day_whole(as_pupil, pupil, clock, step):
    knows_the_rules(pupil)
    placed(pupil)
    clock.now -= timedelta(days=1)
    practise(pupil, "sum", "12 23 34", off_by=1)
    clock.now += timedelta(days=1)
    if step == Step.NEW:
        take_a_step(as_pupil)
    press_next(as_pupil)
    walker = Walker(as_pupil, Sitting.objects.latest("pk")).see_examples()
    walker.post(typed=walker.task.right)
    clock.strike()
    assert walker.call_all()
    assert (walker.sitting.step, walker.sitting.ended_at) == (step, clock.now)
    plan = plan_for(fresh(pupil))
    assert not plan.is_over
    assert not any(each.is_done for each in plan.steps)
    # The ending's big button leads on to the new day.
    take_a_step(as_pupil)
    assert plan_for(fresh(pupil)).steps[0].is_done


def test_the_daily_time_begins_again_and_the_pupil_stays_signed_in(pupil, clock):
    device = client_of(pupil)
    Pupil.objects.update(seconds_that_day=10 * 60)
    assert fresh(pupil).time_is_up
    clock.strike()
    assert not fresh(pupil).time_is_up
    for _minute in range(2):
        clock.now += timedelta(minutes=1)
        assert device.get(reverse("journey:home")).status_code == 200
    assert fresh(pupil).seconds_that_day == 60


def test_a_live_game_is_played_out_and_each_answer_is_its_own_player_s(
    as_pupil, pupil, classmate, clock
):
    table = skirmish([pupil, classmate], "H2 H9 H6 H6 H1", "T2 T9 T3 T3 T1")
    players, rng = [Player(as_pupil, table), Player(client_of(classmate), table, 1)], Random(0)
    players[0].pick("lay H2 T2").answer_right()
    assert players[1].look().pick("lay H6 T3").is_asked
    clock.strike()
    players[1].answer_right()
    assert players[0].moves == ["lay H2 T2", "lay H6 T3"]
    while any(player.look().step(rng) for player in players):
        pass
    assert players[0].match.game.winners is not None
    first_two = Answer.objects.order_by("pk").values_list("pupil", "day")[:2]
    assert list(first_two) == [(pupil.pk, WEDNESDAY), (classmate.pk, THURSDAY)]
    assert_the_caches_are_the_log_s()


def test_a_day_whose_game_ends_after_midnight_is_still_a_day_of_play(
    as_pupil, pupil, classroom, clock
):
    knows_the_rules(pupil)
    placed(pupil)
    weekly = Assignment.objects.create(
        classroom=classroom, league="sum", goal=3, counts="days_a_week", minutes=10
    )
    while plan_for(fresh(pupil)).offer.step != Step.GAME:
        take_a_step(as_pupil)
    press_next(as_pupil)
    clock.strike()
    Walker(as_pupil, Sitting.objects.latest("pk")).play()
    assert days_of_play_in(classroom, WEDNESDAY, THURSDAY) == {WEDNESDAY: 1, THURSDAY: 0}
    [standing] = standings_in([weekly], [fresh(pupil)])
    assert (standing.errand.so_far, standing.errand.counts_today) == (1, False)
