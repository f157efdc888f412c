import pytest
from django.test import Client

from lessons.accounts.models import Role, Teacher
from lessons.classrooms.models import Classroom, Pupil
from tests.support.reports import at

pytestmark = [pytest.mark.django_db, pytest.mark.one_database]


@pytest.fixture
def enter(settings, monkeypatch):
    settings.DEMO = True
    monkeypatch.setattr("divozviri_site.demo.school.DAYS_OF_HISTORY", 0)
    return lambda: Client().get("/demo/head/", follow=True).context


def test_the_demo_s_school_keeps_one_idle_class_and_outlasts_what_a_visitor_does(enter):
    with at("2026-03-16T10:00"):
        totals = enter()["totals"]
    assert [each.grade for each in totals] == [1, 2, 2, 3, 4]
    changes = {total.repeat.change for each in totals for total in each.leagues if total.repeat}
    assert changes == {"higher", "too_small"}
    for mischief in [
        lambda: Teacher.objects.update(role=Role.TEACHER),
        lambda: Teacher.objects.filter(username__in=["demo-head", "demo-3"]).delete(),
        lambda: Pupil.objects.filter(classroom__grade=1).update(is_archived=True),
        lambda: Classroom.objects.filter(grade=2).delete(),
    ]:
        mischief()
        with at("2026-07-04T10:00"):
            assert [each.label for each in enter()["idle"]] == ["2-Б (вигаданий)"]
