"""A teacher lifts lock-outs, and a locked pad notices."""

import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from lessons.classrooms.models import Pupil
from lessons.classrooms.signin.pad import check_pictures
from tests.support.cast import client_of
from tests.support.lock_outs import lock_out, locked_out
from tests.support.playing import horde
from tests.support.reports import at

HTMX = {"HX-Request": "true"}


@pytest.fixture(autouse=True)
def _in_a_lesson():
    with at("2026-03-20T09:00"):
        yield


@pytest.fixture(params=["reports:live", "classrooms:pupils", "classrooms:pupil"])
def shown_on(request, pupil):
    """Each page that shows a locked-out pupil."""
    subject = pupil if request.param == "classrooms:pupil" else pupil.classroom
    return reverse(request.param, args=[subject.pk])


def press(client, page, action):
    button = re.search(rf'action="{action}".*?name="next" value="([^"]*)"', page.text, re.S)
    return client.post(action, {"next": button[1]}, follow=True)


def everyone(classroom):
    return reverse("classrooms:unlock_class", args=[classroom.pk])


def said(page):
    return [(message.level_tag, str(message)) for message in page.context["messages"]]


def test_one_button_unlocks_the_class_and_no_other(
    as_teacher, shown_on, pupil, classmate, stranger
):
    assert everyone(pupil.classroom) not in as_teacher.get(shown_on).text
    lock_out(pupil, classmate, stranger)
    page = press(as_teacher, as_teacher.get(shown_on), everyone(pupil.classroom))
    assert page.redirect_chain == [(shown_on, 302)]
    assert said(page) == [("success", "2 pupils can try again now.")]
    assert locked_out() == {stranger}


def test_unlocking_one_pupil_returns_to_the_page(as_teacher, shown_on, pupil, classmate):
    lock_out(pupil, classmate)
    action = reverse("classrooms:unlock", args=[pupil.pk])
    page = press(as_teacher, as_teacher.get(shown_on), action)
    assert page.redirect_chain == [(shown_on, 302)]
    assert said(page) == [("success", "The pupil can try again now.")]
    assert locked_out() == {classmate}


def test_a_wait_that_ran_out_is_not_said_to_be_lifted(as_teacher, pupil):
    lock_out(pupil)
    with at("2026-03-20T09:03"):
        for action in (everyone(pupil.classroom), reverse("classrooms:unlock", args=[pupil.pk])):
            [(level, _words)] = said(as_teacher.post(action, follow=True))
            assert level == "info"


def test_unlocking_everyone_forgives_only_those_locked_out(as_teacher, pupil, classmate):
    lock_out(pupil)
    check_pictures(classmate, [])
    as_teacher.post(everyone(pupil.classroom))
    assert dict(Pupil.objects.values_list("pk", "failed_tries")) == {pupil.pk: 0, classmate.pk: 1}


def test_an_archived_pupil_is_not_counted_among_the_locked_out(as_teacher, pupil, classmate):
    lock_out(pupil, classmate)
    Pupil.objects.filter(pk=classmate.pk).update(is_archived=True)
    roll = as_teacher.get(reverse("classrooms:pupils", args=[pupil.classroom_id]))
    assert "1 pupil is locked out" in roll.text
    assert "1 pupil can try" in press(as_teacher, roll, everyone(pupil.classroom)).text


@pytest.mark.parametrize("wanted", ["", "//example.org/", "https://example.org/", "privacy"])
def test_unlocking_leads_to_the_roll_unless_given_a_path_of_ours(as_teacher, classroom, wanted):
    response = as_teacher.post(everyone(classroom), {"next": wanted})
    assert response.url == reverse("classrooms:pupils", args=[classroom.pk])


def at_the_sign_in(pupil, _classmate):
    tablet = Client()
    tablet.get("/class/", {"code": pupil.classroom.code})
    return tablet, reverse("signin:pictures", args=[pupil.pk])


def at_a_table(pupil, classmate):
    table = horde([classmate, "steady"], "H6 H6 T3 T3  H1 H1 T1 T1", kind="one_device")
    return client_of(classmate), reverse("play:pictures", args=[table.pk, 0, pupil.pk])


def at_the_referee(pupil, classmate):
    tablet = client_of(classmate)
    tablet.post(reverse("paper:hand_over"))
    return tablet, reverse("paper:pictures", args=[pupil.pk])


every_pad = pytest.mark.parametrize("pad", [at_the_sign_in, at_a_table, at_the_referee])


def asks_again(page):
    """Where the page asks with JavaScript, and where it goes with none."""
    polls = re.findall(r'hx-get="([^"]+\?waiting)"', page.text)
    return polls, re.findall(r'<noscript><meta http-equiv="refresh" [^>]*url=([^"]+)"', page.text)


@every_pad
@pytest.mark.parametrize("ends_by", ["the teacher", "the clock"])
def test_a_locked_pad_opens_by_itself(as_teacher, pupil, classmate, pad, ends_by):
    tablet, url = pad(pupil, classmate)
    assert asks_again(tablet.get(url)) == ([], [])
    lock_out(pupil)
    [poll], [refresh] = asks_again(tablet.get(url))
    assert tablet.get(poll, headers=HTMX).status_code == 204
    assert asks_again(tablet.get(refresh)) == ([poll], [refresh])
    if ends_by == "the teacher":
        as_teacher.post(everyone(pupil.classroom))
    with at("2026-03-20T09:03" if ends_by == "the clock" else "2026-03-20T09:01"):
        assert tablet.get(poll, headers=HTMX)["HX-Redirect"] == url
        assert "Tap your three pictures" in tablet.get(refresh, follow=True).text


@every_pad
@pytest.mark.parametrize("headers", [HTMX, {}])
def test_a_waiting_pad_writes_nothing_and_so_keeps_nobody_signed_in(pupil, classmate, pad, headers):
    tablet, url = pad(pupil, classmate)
    lock_out(pupil)
    [poll], _refresh = asks_again(tablet.get(url))
    with at("2026-03-20T09:01"), CaptureQueriesContext(connection) as queries:
        assert tablet.get(poll, headers=headers).status_code in (200, 204)
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


@every_pad
def test_a_waiting_pad_whose_device_is_forgotten_leaves_the_whole_page(pupil, classmate, pad):
    tablet, url = pad(pupil, classmate)
    lock_out(pupil)
    [poll], _refresh = asks_again(tablet.get(url))
    assert Client().get(poll, headers=HTMX)["HX-Redirect"] != url
