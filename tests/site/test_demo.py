import pytest
from django.test import Client

from divozviri_site.demo.school import fill
from lessons.accounts.models import Teacher
from lessons.answers.log import rebuild_caches
from lessons.answers.models import Answer, DailyMastery, DailyTotal, StoredMastery
from lessons.classrooms.models import Classroom, ParentLink, Pupil
from lessons.curriculum.evidence.growth import Growth
from lessons.curriculum.operations import Operation
from lessons.play.models import Seat
from tests.support.reports import at, get, section

ENTRANCES = ["/demo/teacher/", "/demo/pupil/", "/demo/parent/"]
FINDINGS = ("needs", "held_up", "reteachings", "promotions", "absences")

pytestmark = pytest.mark.django_db


@pytest.fixture
def visitor(settings):
    settings.DEMO = True
    return Client()


def enter_everywhere(visitor):
    pages = [visitor.get(url, follow=True) for url in ENTRANCES]
    assert [page.resolver_match.view_name for page in pages] == [
        "reports:overview",
        "journey:home",
        "reports:parent",
    ]
    assert all("made up" in page.text for page in pages)


def shows_every_sentence(page):
    return all(page.context[name] for name in FINDINGS)


def test_without_the_demo_its_entrances_are_not_found(client):
    assert [client.get(url).status_code for url in ENTRANCES] == [404] * 3
    assert not Teacher.objects.exists()


def test_the_demo_shows_every_report_and_keeps_up_with_the_days(visitor):
    with at("2026-03-16T10:00"):
        assert shows_every_sentence(visitor.get("/demo/teacher/", follow=True))
        live = get(visitor, "live", Classroom.objects.get().pk)
        states = ("stuck", "idle", "playing", "waiting", "done")
        assert not any(section(live, state).endswith(": 0") for state in states)
        seats = Seat.objects.exclude(pupil=None)[:5]
        assert len(seats) == 5
        for seat in seats:
            assert "not finished" not in get(visitor, "replay", seat.pupil_id, seat.table_id).text
        assert {each.task.item.operation for each in Answer.objects.counted()} == set(Operation)
        slips = set(Answer.objects.values_list("slip", flat=True))
        assert slips >= {"smaller_from_larger", "new_ten_lost"}
        answers = Answer.objects.count()
        fill()
        assert Answer.objects.count() == answers
    with at("2026-07-04T21:00:30"):  # Just after midnight, and months later.
        assert shows_every_sentence(visitor.get("/demo/teacher/", follow=True))
        assert str(Answer.objects.latest("day").day) == "2026-07-05"

    def caches():
        rows = (model.objects.values() for model in (StoredMastery, DailyTotal, DailyMastery))
        return sorted(str({**row, "id": None}) for each in rows for row in each)

    filled = caches()
    for pupil in Pupil.objects.all():
        rebuild_caches(pupil)
    assert caches() == filled


def test_the_demo_s_pupil_has_a_meadow_worth_showing(visitor):
    with at("2026-03-16T10:00"):
        meadow = visitor.get("/demo/pupil/", follow=True).context["meadow"]
    assert meadow.companion.look.growth >= Growth.CROWNED
    assert meadow.companion.look.has_wings
    assert len(meadow.flying) == 2
    assert any(page.wants_to_play for page in meadow.walking + meadow.flying)
    assert "meadow-rainbow" in {piece.drawing for piece in meadow.scenery}


def test_the_entrances_outlast_what_a_visitor_does(visitor, monkeypatch):
    monkeypatch.setattr("divozviri_site.demo.school.DAYS_OF_HISTORY", 0)
    for mischief in [
        lambda: None,
        lambda: ParentLink.objects.all().delete(),
        lambda: Pupil.objects.update(given_name="Хтось", pictures="sun car ball"),
        lambda: Classroom.objects.update(name="Інший", code="00000000", time_zone="Asia/Tokyo"),
        lambda: Pupil.objects.earliest("pk").delete(),
        lambda: Pupil.objects.update(is_archived=True),
        lambda: Classroom.objects.all().delete(),
        lambda: Teacher.objects.filter(username="demo").update(username="renamed"),
    ]:
        mischief()
        enter_everywhere(visitor)
