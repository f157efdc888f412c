from collections import Counter
from datetime import UTC, datetime, timedelta
from io import StringIO
from random import Random
from unittest.mock import patch

import pytest
from django.core.management import call_command
from django.db.models import Count, Q

from games.leagues import League, strength
from lessons.answers.models import Answer, DailyMastery, DailyTotal
from lessons.answers.totals import COUNTS, progress_on
from lessons.classrooms.models import Assignment
from lessons.curriculum.facts import facts_of
from lessons.curriculum.slips import Slip
from tests.support.cast import call


@pytest.fixture
def assignment(classroom, pupil, classmate):
    """With three days of calls, some of them toward it."""
    assignment = Assignment.objects.create(classroom=classroom, league="sum")
    classmate.pictures_on = True
    rng = Random(1)
    for number in range(150):
        now = datetime(2026, 3, 2, 9, tzinfo=UTC) + timedelta(days=number // 50)
        league, cards = rng.choice(list(League)), f"H{rng.choice('347')} T{rng.choice('37')}"
        right = strength(league, cards.split())
        typed = rng.choice([right, right, right + 1, 10, 21])
        with patch("django.utils.timezone.now", return_value=now):
            who, toward = rng.choice([pupil, classmate]), rng.choice([assignment, None])
            call(who, league, cards, typed, right, assignment=toward)
    return assignment


def test_the_daily_totals_are_the_log_counted(assignment):
    fact, ten, right = Q(skill="fact"), Q(skill="makes_ten"), Q(is_right=True)
    conditions = [Q(), fact, fact & right, fact & Q(helped=True), ten, ten & right]
    conditions += [Q(slip=slip) for slip in Slip]
    counts = {f"n{at}": Count("pk", filter=each) for at, each in enumerate(conditions)}
    logged = Answer.objects.filter(attempt=1).values_list("pupil", "league", "day", "assignment")
    expected = {(*row[:3], row[3] or 0, *row[4:]) for row in logged.annotate(**counts)}
    stored = DailyTotal.objects.values_list("pupil", "league", "day", "assignment_number", *COUNTS)
    assert set(stored) == expected
    assert len(expected) > 30


def test_a_days_mastery_counts_each_fact_from_the_first_day(assignment):
    assert DailyMastery.objects.count() == 18
    for row in DailyMastery.objects.all():
        logged = Answer.objects.counted().filter(pupil=row.pupil, league=row.league)
        so_far = list(logged.filter(day__lte=row.day))
        asked = Counter(answer.task.fact for answer in so_far)
        missed = Counter(answer.task.fact for answer in so_far if not answer.is_right)
        facts = facts_of(League(row.league))
        assert row.facts[1:] == [[asked[each] for each in facts], [missed[each] for each in facts]]


def test_the_caches_can_be_rebuilt_from_the_log(assignment):
    def stored():
        rows = [*DailyTotal.objects.values(), *DailyMastery.objects.values()]
        return sorted(str({**row, "id": None}) for row in rows)

    before = stored()
    DailyTotal.objects.update(calls=99)
    DailyMastery.objects.all().delete()
    call_command("rebuild_mastery", stdout=StringIO())
    assert stored() == before


def test_progress_counts_first_attempts_toward_the_assignment(assignment, pupil):
    logged = assignment.answers.filter(pupil=pupil, attempt=1).count()
    assert progress_on([assignment])[assignment.pk, pupil.pk] == logged > 0
