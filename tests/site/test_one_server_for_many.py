"""On a server that many share, one's mistakes lock no other out."""

import pytest
from django.contrib.auth.hashers import MD5PasswordHasher
from django.db import connection
from django.test import Client, RequestFactory
from django.urls import reverse
from django.utils import timezone

from lessons.accounts import guests, throttle
from lessons.accounts.models import GuestGame, Role, Teacher
from lessons.accounts.teachers import register
from lessons.classrooms import colleagues
from lessons.classrooms.models import Classroom
from lessons.classrooms.signin import codes
from lessons.common.senders import network_of
from lessons.families import family
from lessons.schools import passwords
from tests.support.cast import make_teacher
from tests.support.families import CHILDREN, make_family
from tests.support.heads import client_for
from tests.support.made_up import PASSWORD

HERE, THERE, ELSEWHERE = "203.0.113.1", "203.0.113.2", "2001:db8::1"


@pytest.fixture(autouse=True)
def _public(settings, monkeypatch):
    settings.PUBLIC_URL = "http://testserver"
    for name, limit in (("FROM_A_DEVICE", 2), ("FROM_A_NETWORK", 4), ("FROM_ALL", 9)):
        monkeypatch.setattr(codes, name, limit)
    monkeypatch.setattr(throttle, "FREE_FROM_ALL", 2 * throttle.FREE_TRIES)


def device_at(address):
    device = Client(headers={"X-Forwarded-For": address})
    device.get("/")
    return device


@pytest.fixture
def mistype(classroom):
    Classroom.objects.update(code="11111111")
    wrong = iter(range(20_000_000, 30_000_000))
    return lambda device: device.get("/class/", {"code": next(wrong)})


def gets_in(device):
    return device.get("/class/", {"code": "11111111"}).status_code == 200


def sign_in(address, password):
    form = {"username": "teacher", "password": password}
    return device_at(address).post(reverse("accounts:sign_in"), form).status_code


def test_a_child_who_plays_with_the_digits_stops_only_that_tablet(mistype):
    tablet = device_at(HERE)
    assert [mistype(tablet).status_code for _code in range(12)] == [200] * 2 + [429] * 10
    assert (gets_in(tablet), gets_in(device_at(HERE))) == (False, True)


def test_a_schools_wrong_codes_stop_no_other_school(mistype):
    for _tablet in range(12):
        mistype(device_at(HERE))
    assert (gets_in(device_at(HERE)), gets_in(device_at(THERE))) == (False, True)


def test_guesses_from_ever_new_networks_are_limited_too(mistype):
    statuses = [mistype(device_at(f"198.51.100.{n}")).status_code for n in range(10)]
    assert statuses == [200] * 9 + [429]


def test_only_the_teacher_whose_network_is_stopped_is_told(mistype, as_teacher, classroom):
    for _tablet in range(4):
        mistype(device_at(HERE))

    def is_told(address):
        headers = {"X-Forwarded-For": address, "HX-Request": "true"}
        poll = as_teacher.get(reverse("reports:live", args=[classroom.pk]), headers=headers)
        return "Let this class in" in poll.text

    assert (is_told(HERE), is_told(THERE)) == (True, False)


def test_a_login_that_is_mistaken_at_another_school_still_opens_at_its_own(teacher):
    assert [sign_in(THERE, "their own") for _try in range(20)][-1] == 429
    assert sign_in(HERE, PASSWORD) == 302


def test_one_school_s_guests_stop_no_other_s(db, monkeypatch):
    for name, limit in (("SITE_IS_BUSY_AT", 3), ("FROM_A_NETWORK_WHILE_BUSY", 2)):
        monkeypatch.setattr(guests, name, limit)
    monkeypatch.setattr(guests, "ON_THE_SITE", 6)
    form = {"kind": "solo", "game": "horde", "league": "sum", "players": 2}

    def games_begun_at(address):
        return sum(device_at(address).post("/play/", form).status_code == 302 for _ in range(4))

    assert [games_begun_at(each) for each in (HERE, THERE, ELSEWHERE)] == [3, 2, 1]
    GuestGame.objects.update(started_at=timezone.now() - 2 * guests.WINDOW)
    assert games_begun_at(HERE) == 3
    guests.forget_old_games()
    assert GuestGame.objects.count() == 3


@pytest.mark.django_db(transaction=True)
def test_no_answer_waits_while_a_password_is_hashed(monkeypatch):
    was_locked, encode = [], MD5PasswordHasher.encode

    def note(*arguments):
        was_locked.append(connection.in_atomic_block)
        return encode(*arguments)

    monkeypatch.setattr(MD5PasswordHasher, "encode", note)
    family.set_up(("Mum", "mum", PASSWORD), CHILDREN, "Europe/Kyiv")
    head = register("Head", "head", PASSWORD)
    invited = colleagues.accept_as_newcomer(colleagues.invite(head), "One", "one", PASSWORD)
    passwords.make_link(head, invited, after=None)
    passwords.use_link(*passwords.open_links(), invited, PASSWORD)
    assert was_locked == [False] * 4


@pytest.mark.parametrize("role", [Role.TEACHER, Role.PARENT])
def test_an_account_with_no_address_is_told_so_only_where_there_is_mail(db, settings, role):
    adult = make_family().teachers.get() if role == Role.PARENT else make_teacher("invited")

    def is_told():
        return "has no email address" in client_for(adult).get("/classes/", follow=True).text

    assert not is_told()
    settings.HAS_MAIL = True
    assert is_told()
    Teacher.objects.update(email="adult@school.example")
    assert not is_told()


def test_a_password_is_not_guessed_faster_from_many_networks(teacher):
    for address in (HERE, THERE) * throttle.FREE_TRIES:
        assert sign_in(address, "a guess") == 200
    assert sign_in(ELSEWHERE, "a guess") == 429


@pytest.mark.parametrize(
    ("one", "other", "is_one_network"),
    [
        (HERE, THERE, False),
        (HERE, f"{THERE}, {HERE}", True),
        (HERE, f"::ffff:{HERE}", True),
        (ELSEWHERE, "2001:db8::ffff:2", True),
        (ELSEWHERE, "2001:db8:0:1::1", False),
        ("no address", "nor this", True),
    ],
)
def test_a_network_is_what_the_nearest_proxy_names(one, other, is_one_network, settings):
    requests = [RequestFactory().get("/", HTTP_X_FORWARDED_FOR=each) for each in (one, other)]
    assert (len(set(map(network_of, requests))) == 1) == is_one_network
    settings.PUBLIC_URL = ""
    assert len(set(map(network_of, requests))) == 1
