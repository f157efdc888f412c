"""The lesson's page, for pupils who play with no sign-in of their own."""

from random import Random

import pytest
from django.test import Client
from django.urls import reverse

from lessons.answers.models import Question
from lessons.play.models import Table
from tests.support.cast import PASSWORD, client_of
from tests.support.confirming import confirm
from tests.support.playing import Player
from tests.support.reports import at, get, section


@pytest.fixture(autouse=True)
def _in_a_lesson(classroom):
    classroom.grade = 4
    classroom.save()
    with at("2026-03-20T09:00"):
        yield


@pytest.fixture
def state_of(as_teacher, classroom):
    def state_of(pupil):
        states = get(as_teacher, "live", classroom.pk).context["states"]
        return next(state for state, rows in states for row in rows if row.pupil == pupil)

    return state_of


class Referee:
    def __init__(self, pupil):
        self.client = Client()
        self.client.get(reverse("signin:start"), {"code": pupil.classroom.code})
        pictures = {"picture": pupil.pictures.split()}
        page = self.client.post(reverse("paper:pictures", args=[pupil.pk]), pictures, follow=True)
        self.key = page.context["players"][0].seat.key
        self.url = reverse("paper:turn", args=[self.key])

    def lay(self):
        self.client.post(self.url, {"lay": 1, "head": "H7", "tail": "T8"})

    def type(self, typed):
        question = Question.objects.latest("pk")
        form = {"question": question.pk, "attempt": question.attempt, "typed": typed}
        self.client.post(self.url, form)

    def be_done(self):
        self.client.post(reverse("paper:done"))


class OneTablet:
    """The host is signed in, and the pupil has the second seat and the first move."""

    def __init__(self, host, pupil):
        self.client = client_of(host)
        new = {"kind": "one_device", "game": "hold_the_line", "league": "product", "players": 2}
        url = self.client.post("/play/", new).url
        self.client.post(f"{url}pupils/{pupil.pk}/", {"picture": pupil.pictures.split()})
        self.client.post(url, {"do": "deal"})
        Table.objects.update(piles="H3 H4 H7 H9 H5 H1 H1\nT3 T4 T8 T9 T5 T1 T1", first=1)
        self.player = Player(self.client, Table.objects.get(), 1)
        self.url = self.player.url

    def lay(self):
        self.player.pick("lay H7 T8")

    def type(self, typed):
        self.player.type(typed)

    def be_done(self):
        self.client.post(reverse("signin:done"))


@pytest.fixture(params=["referee", "one tablet"])
def device(request, pupil, classmate):
    return Referee(pupil) if request.param == "referee" else OneTablet(classmate, pupil)


def slip_three_times(device):
    device.lay()
    for typed in (97, 96, 95):
        device.type(typed)


def test_a_seated_pupil_plays_before_any_answer_then_idles_then_is_gone(device, pupil, state_of):
    assert state_of(pupil) == "playing"
    with at("2026-03-20T09:03"):
        assert state_of(pupil) == "idle"
        device.lay()
        assert state_of(pupil) == "playing"
    with at("2026-03-20T09:12"):
        assert state_of(pupil) == "idle"
    for clock in ("2026-03-20T09:14", "2026-03-20T08:00"):
        with at(clock):
            assert state_of(pupil) == "waiting"


def test_a_seated_pupil_is_stuck_until_the_table_is_done(device, as_teacher, pupil, state_of):
    slip_three_times(device)
    live = get(as_teacher, "live", pupil.classroom_id)
    assert section(live, "stuck") == f"Stuck: 1 {pupil} 7 × 8, typed 95"
    device.be_done()
    assert state_of(pupil) == "done"


def test_after_home_nobody_goes_back_into_a_pupils_seat(device, pupil, state_of):
    slip_three_times(device)
    device.client.get("/")
    assert state_of(pupil) == "done"
    assert device.client.get(device.url).status_code != 200
    assert state_of(pupil) == "done"


def test_a_teachers_sign_in_takes_the_device_from_everyone(device, pupil, classmate, state_of):
    device.client.post(reverse("accounts:sign_in"), {"username": "teacher", "password": PASSWORD})
    assert "playing" not in (state_of(pupil), state_of(classmate))


def test_new_pictures_end_the_seat(device, as_teacher, pupil, state_of):
    confirm(as_teacher, reverse("classrooms:reset_pictures", args=[pupil.pk]))
    assert state_of(pupil) == "waiting"


def test_an_answer_does_not_write_that_a_seated_pupil_is_there(device, pupil):
    device.lay()
    with at("2026-03-20T09:01"):
        device.type(97)
    pupil.refresh_from_db()
    assert pupil.seated_at < pupil.answers.get().answered_at


def test_a_pupil_who_leaves_a_seat_at_the_referee_has_had_a_turn(pupil, state_of):
    referee = Referee(pupil)
    slip_three_times(referee)
    referee.client.post(reverse("paper:seats"), {"leave": referee.key})
    assert state_of(pupil) == "done"


def test_a_hand_over_keeps_the_host_and_frees_the_others(pupil, classmate, state_of):
    OneTablet(classmate, pupil).client.post(reverse("paper:hand_over"))
    assert (state_of(classmate), state_of(pupil)) == ("playing", "waiting")


def test_the_end_of_the_game_frees_all_but_the_host(pupil, classmate, state_of):
    tablet, rng = OneTablet(classmate, pupil), Random(1)
    while (turn := tablet.player.match.game.turn) is not None:
        assert Player(tablet.client, Table.objects.get(), turn).step(rng)
    assert (state_of(classmate), state_of(pupil)) == ("playing", "done")


def test_ending_all_tables_frees_their_pupils(as_teacher, pupil, classmate, state_of):
    OneTablet(classmate, pupil)
    as_teacher.post(reverse("play:teacher_tables", args=[pupil.classroom_id]), {"do": "end"})
    assert state_of(pupil) == "waiting"


def test_a_pupil_is_dealt_in_only_if_their_last_device_is_their_own(as_teacher, pupil):
    tables = reverse("reports:live", args=[pupil.classroom_id])
    client_of(pupil)
    referee = Referee(pupil)
    assert as_teacher.get(tables).context["waiting"] == 0
    client_of(pupil)
    with at("2026-03-20T09:01"):
        referee.client.get(reverse("paper:referee"))
        assert as_teacher.get(tables).context["waiting"] == 1
