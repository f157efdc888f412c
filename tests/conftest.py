"""The fixed cast. Everyone in it is made up."""

from random import Random
from secrets import token_urlsafe
from types import SimpleNamespace

import pytest
from django.test import Client

from lessons.accounts.models import Role
from lessons.classrooms.models import Pupil
from tests.support.cast import client_of, make_classroom, make_teacher
from tests.support.roles import Cast


@pytest.fixture(autouse=True)
def _in_english(settings):
    settings.LANGUAGE_CODE = "en"


@pytest.fixture(autouse=True)
def _same_deals_every_run(monkeypatch):
    chance = Random(1)
    for module in ("play.starting", "tables.gathering", "tables.class_tables"):
        monkeypatch.setattr(f"lessons.{module}.SystemRandom", lambda: chance)
    monkeypatch.setattr("lessons.play.models.secrets", SimpleNamespace(randbits=chance.getrandbits))


@pytest.fixture(autouse=True)
def _same_pupils_every_run(monkeypatch, request):
    """Pages show codes, creatures and shared pictures, so a test that reads one depends on them."""
    chance = Random(request.node.nodeid)
    drawn = SimpleNamespace(
        choice=chance.choice, SystemRandom=lambda: chance, token_urlsafe=token_urlsafe
    )
    for module in ("pictures", "models.pupils", "models.classrooms"):
        monkeypatch.setattr(f"lessons.classrooms.{module}.secrets", drawn)
    monkeypatch.setattr("lessons.classrooms.enrolment.SystemRandom", lambda: chance)


@pytest.fixture(autouse=True)
def _same_calls_every_run(monkeypatch):
    """A sitting's draws follow from its id, which depends on the tests that ran before."""
    places = {}

    def by_its_place(seed):
        name, pk, *turn = seed.split(":")
        return Random(":".join([name, str(places.setdefault(pk, len(places) + 1)), *turn]))

    monkeypatch.setattr("lessons.journey.sittings.Random", by_its_place)


@pytest.fixture
def teacher(db):
    return make_teacher("teacher", is_first=True)


@pytest.fixture
def classroom(teacher):
    return make_classroom(teacher, "2-А")


@pytest.fixture
def pupil(classroom):
    return Pupil.objects.create(classroom=classroom, given_name="Мар’яна", family_name="Ґудзик")


@pytest.fixture
def classmate(classroom):
    return Pupil.objects.create(classroom=classroom, given_name="Іван", family_name="Яблуко")


@pytest.fixture
def other_teacher(db):
    return make_teacher("other")


@pytest.fixture
def head(teacher):
    """Of the first teacher's school, with no class."""
    return make_teacher("head", role=Role.HEAD)


@pytest.fixture
def stranger(other_teacher):
    """A pupil of another teacher's class."""
    classroom = make_classroom(other_teacher, "3-Б")
    return Pupil.objects.create(classroom=classroom, given_name="Єва", family_name="Чужинець")


@pytest.fixture
def cast(pupil, teacher):
    return Cast(pupil, teacher)


@pytest.fixture
def as_teacher(teacher):
    client = Client()
    client.force_login(teacher)
    return client


@pytest.fixture
def as_pupil(pupil):
    return client_of(pupil)
