import pytest

from lessons.accounts.models import Teacher
from lessons.answers.models import Answer
from lessons.classrooms.models import Classroom, Pupil
from tests.support.reports import at

pytestmark = pytest.mark.django_db


def enter(client):
    page = client.get("/demo/family/", follow=True)
    assert page.resolver_match.view_name == "families:home"
    assert "made up" in page.text
    return [card["report"] for card in page.context["cards"]]


def test_without_the_demo_there_is_no_made_up_family(client):
    assert client.get("/demo/family/").status_code == 404
    assert not Teacher.objects.exists()


def test_the_demo_s_family_has_weeks_of_play_and_keeps_up_with_the_days(client, settings):
    settings.DEMO = True
    with at("2026-03-16T10:00"):
        reports = enter(client)
        assert {each.main.league for each in reports} == {"sum", "product"}
        assert all(each.days_played > 12 and not each.plan.is_placing for each in reports)
        answers = Answer.objects.count()
        enter(client)
        assert Answer.objects.count() == answers
        assert 'href="/demo/family/"' in client.post("/parent/hand-over/", follow=True).text
    with at("2026-07-04T10:00"):
        assert all(each.days_played for each in enter(client))


def test_the_family_s_entrance_outlasts_what_a_visitor_does(client, settings, monkeypatch):
    settings.DEMO = True
    monkeypatch.setattr("divozviri_site.demo.family.DAYS_OF_HISTORY", 0)
    for mischief in [
        lambda: None,
        lambda: Pupil.objects.update(given_name="Хтось", stated_age=5),
        lambda: Pupil.objects.earliest("pk").delete(),
        lambda: Pupil.objects.all().delete(),
        lambda: Classroom.objects.all().delete(),
        lambda: Teacher.objects.all().delete(),
    ]:
        mischief()
        assert enter(client)
