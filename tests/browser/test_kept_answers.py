"""A typed answer outlasts a reload, is counted once, and goes nowhere but to its own question."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from lessons.answers.models import Question
from lessons.answers.rounds import Reply, judge
from lessons.curriculum.answering import written
from lessons.journey.models import Sitting
from tests.support.browsing import share_session, sign_in_pupil
from tests.support.checks import TimedScreen, copy_of, set_for, set_timed
from tests.support.playing import horde
from tests.support.tapping import make_the_move

PRACTICE = {"kind": "practice", "league": "sum"}


@pytest.fixture
def tablet(device, as_pupil):
    """With no worker, a route sees every request. Its POSTs meet the fate in ``page.fate``."""
    page = device(service_workers="block")
    page.fate = None

    def carry(route):
        if not (page.fate and route.request.method == "POST"):
            return route.continue_()
        if page.fate == "reply lost":
            route.fetch()
        return route.abort()

    page.context.route("**/*", carry)
    share_session(page, as_pupil)
    return page


@pytest.fixture
def practising(tablet, as_pupil):
    tablet.goto(as_pupil.post("/home/begin/", PRACTICE).url)
    return tablet


def right_answer(page):
    return written(Question.objects.get(pk=page.input_value("[name=question]")).task.right)


def send_in_vain(page, typed, fate="lost"):
    page.fate = fate
    page.keyboard.type(f"{typed}\n")
    expect(page.locator("#offline")).to_be_visible()


def come_back(page, address=None):
    """Leave first, or the old page's own repeat would carry the answer."""
    address = address or page.url
    page.goto("about:blank")
    page.fate = None
    page.goto(address)


def wait_until_it_is_in(page):
    page.wait_for_function("() => localStorage.answers === '{}'")


@pytest.mark.parametrize("fate", ["lost", "reply lost"])
@pytest.mark.parametrize("where", ["practice", "table", "referee", "check"])
def test_a_sent_answer_is_counted_once(tablet, as_pupil, classroom, pupil, classmate, where, fate):
    if where == "practice":
        tablet.goto(as_pupil.post("/home/begin/", PRACTICE).url)
    elif where == "table":
        table = horde([pupil, classmate], "H6 H6 T3 T3  H1 H1 T1 T1")
        tablet.goto(f"/play/{table.pk}/0/")
        cards = [tablet.locator(f"[name=card][value={card}]").first for card in ("H6", "T3")]
        make_the_move(tablet, "lay", cards)
    elif where == "referee":
        as_pupil.post("/referee/hand-over/")
        turn = re.search(r"/referee/turn/[^/]+/", as_pupil.get("/referee/").text)[0]
        as_pupil.post(turn, {"lay": "", "head": "H6", "tail": "T3"})
        share_session(tablet, as_pupil)
        tablet.goto(turn)
    else:
        set_for(classroom)
        tablet.goto("/home/")
        tablet.click("#next")
        tablet.wait_for_load_state()
        tablet.get_by_role("button", name="Begin").click()
    asked, right = tablet.input_value("[name=question]"), right_answer(tablet)
    send_in_vain(tablet, right, fate)
    come_back(tablet)
    wait_until_it_is_in(tablet)
    expect(tablet.locator(f"[name=question][value='{asked}']")).to_have_count(0)
    answer = pupil.answers.get()
    assert (answer.question_id, answer.is_right) == (int(asked), True)
    assert fate == "reply lost" or answer.milliseconds is None


def test_a_slip_whose_reply_was_lost_is_not_a_second_slip(practising, pupil):
    send_in_vain(practising, int(right_answer(practising)) + 1, "reply lost")
    come_back(practising)
    wait_until_it_is_in(practising)
    expect(practising.locator("[name=attempt]")).to_have_value("2")
    expect(practising.locator("#typed")).to_have_value("")
    assert pupil.answers.count() == 1


def test_digits_come_back_unsent_and_the_answer_then_has_no_time(tablet, pupil):
    tablet.goto("/home/")
    tablet.get_by_role("button", name="Practice").click()
    tablet.wait_for_selector("[data-timed]")
    tablet.wait_for_load_state()
    right = right_answer(tablet)
    tablet.keyboard.type(right)
    tablet.reload()
    expect(tablet.locator("#typed")).to_have_value(right)
    assert not pupil.answers.exists()
    tablet.keyboard.press("Enter")
    wait_until_it_is_in(tablet)
    assert pupil.answers.get().milliseconds is None


def test_digits_stay_out_of_the_next_attempt(practising):
    practising.keyboard.type("7")
    round_ = Sitting.objects.get().round
    question = round_.question = Question.objects.get(open_in=round_)
    judge(round_, Reply(question.pk, 1, str(question.task.right + 1)))
    practising.reload()
    expect(practising.locator("[name=attempt]")).to_have_value("2")
    expect(practising.locator("#typed")).to_have_value("")


def test_an_answer_waits_for_its_own_child_through_a_lapsed_sign_in_and_a_classmates_turn(
    practising, pupil, classmate, monkeypatch
):
    page = practising
    send_in_vain(page, right_answer(page))
    later = timezone.now() + timedelta(minutes=11)
    monkeypatch.setattr(timezone, "now", lambda: later)
    page.fate = None
    page.wait_for_selector(".names")
    sign_in_pupil(page, classmate)
    page.get_by_role("button", name="Practice").press("Enter")
    expect(page.locator("#typed")).to_have_value("")
    page.get_by_role("button", name="I’m done").click()
    page.wait_for_selector(".names")
    assert (pupil.answers.count(), classmate.answers.count()) == (0, 0)
    sign_in_pupil(page, pupil)
    wait_until_it_is_in(page)
    assert pupil.answers.get().is_right


def test_an_answer_older_than_a_day_is_dropped(practising, pupil):
    send_in_vain(practising, right_answer(practising))
    practising.clock.set_system_time(timezone.now() + timedelta(hours=25))
    come_back(practising)
    wait_until_it_is_in(practising)
    assert not pupil.answers.exists()


@pytest.mark.parametrize("fate", ["lost", "reply lost"])
def test_a_timed_answer_keeps_its_mark_and_the_child_says_when_to_go_on(
    tablet, as_pupil, classroom, pupil, fate
):
    copy = copy_of(set_timed(classroom), pupil)
    tablet.goto(TimedScreen(as_pupil, copy).url)
    tablet.click("#next")
    tablet.wait_for_selector(".time-left")
    send_in_vain(tablet, copy.tasks[0].right, fate)
    come_back(tablet)
    wait_until_it_is_in(tablet)
    tablet.get_by_label("Answered: 1 of 25").wait_for()
    expect(tablet.locator("#next")).to_be_visible()
    copy.refresh_from_db()
    assert (copy.screen_marks, copy.showing, pupil.answers.count()) == ([True], 0, 1)


def test_digits_in_a_timed_check_come_back_with_their_question(tablet, as_pupil, classroom, pupil):
    tablet.goto(TimedScreen(as_pupil, copy_of(set_timed(classroom), pupil)).url)
    tablet.click("#next")
    tablet.wait_for_selector(".time-left")
    tablet.keyboard.type("4")
    tablet.reload()
    tablet.click("#next")
    expect(tablet.locator("#typed")).to_have_value("4")
