"""The lesson's page with a full class, and the tablets that wait for its buttons."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from lessons.classrooms.enrolment import add_pupils
from lessons.classrooms.models.pupils import TRIES
from lessons.classrooms.signin.pad import check_pictures
from lessons.play.models import Pause, Table
from tests.support.browsing import (
    LAPTOP,
    PHONE,
    SCREENSHOTS,
    TABLET,
    axe_violations,
    overflow,
    share_session,
    small_targets,
    tap_pictures,
)
from tests.support.cast import call, client_of
from tests.support.lock_outs import lock_out
from tests.support.playing import table_for
from tests.support.rosters import CLASS_OF_28


@pytest.fixture
def open_lesson(device, as_teacher, classroom):
    def open_lesson(**options):
        page = device(**options)
        share_session(page, as_teacher)
        page.goto(reverse("reports:live", args=[classroom.pk]))
        return page

    return open_lesson


def test_a_busy_lesson_fits_every_screen_and_is_accessible(open_lesson, classroom):
    pupils = add_pupils(classroom, CLASS_OF_28)
    for pupil in pupils[:20]:
        client_of(pupil)
        call(pupil, "sum", "H3 T4", 7)
    for pupil in pupils[:2]:
        call(pupil, "sum", "H8 T5", 3, 12, 14)
    for first in (2, 6, 10):
        table_for([*pupils[first : first + 3], "steady"], "horde")
    lock_out(*pupils[-3:])
    page = open_lesson(language="uk")
    for width, height in (LAPTOP, TABLET, PHONE):
        page.set_viewport_size({"width": width, "height": height})
        assert (overflow(page)[0], small_targets(page)) == (0, [])
        if SCREENSHOTS:
            page.screenshot(path=f"{SCREENSHOTS}/lesson-{width}.png", full_page=True)
    for control in (".digits", "#pause", "#unlock-everyone"):
        expect(page.locator(control)).to_be_in_viewport()
    page.evaluate("document.querySelectorAll('main details').forEach(d => d.open = true)")
    assert (overflow(page)[0], small_targets(page), axe_violations(page)) == (0, [], [])


def test_news_leaves_the_choice_of_a_game_open_and_in_focus(open_lesson, pupil):
    page = open_lesson()
    page.get_by_text("Seat everyone").click()
    page.focus("#horde")
    client_of(pupil)
    page.get_by_text("1 pupil is signed in and has no table.").wait_for()
    page.keyboard.press("Enter")
    expect(page.locator("#tables")).to_contain_text(pupil.given_name)
    assert Table.objects.get().game == "horde"


def test_news_does_not_swallow_a_press(open_lesson, pupil):
    page = open_lesson()
    page.hover("#pause")
    page.mouse.down()
    client_of(pupil)
    page.evaluate(
        """() => new Promise(done => document.addEventListener(
          "htmx:afterOnLoad", ({ detail }) => detail.xhr.status === 200 && done()))"""
    )
    page.mouse.up()
    page.get_by_role("button", name="Resume all games").wait_for()
    assert Pause.objects.exists()


def test_a_lesson_is_run_with_no_javascript(open_lesson, pupil):
    page = open_lesson(java_script_enabled=False)
    client_of(pupil)
    page.get_by_role("link", name="Refresh").click()
    expect(page.locator("#playing")).to_contain_text(str(pupil))
    page.get_by_text("Seat everyone").click()
    page.get_by_role("button", name="Horde, by league").click()
    page.get_by_role("button", name="Pause all games").click()
    page.get_by_role("button", name="Resume all games").click()
    page.get_by_text("End all tables…").click()
    page.get_by_role("button", name="End all tables").click()
    page.get_by_text("The shared games have ended.").wait_for()
    assert Table.objects.get().ended_at


@pytest.mark.parametrize("has_script", [True, False])
def test_a_locked_tablet_opens_when_the_teacher_unlocks_everyone(
    device, open_lesson, pupil, has_script
):
    for _try in range(TRIES - 1):
        check_pictures(pupil, [])
    tablet = device(java_script_enabled=has_script)
    tablet.goto(f"/class/?code={pupil.classroom.code}")
    tablet.get_by_role("link", name=pupil.short_name).click()
    tap_pictures(tablet, pupil.pictures.split()[::-1])
    tablet.get_by_text("Wait a little").wait_for()
    page = open_lesson()
    page.get_by_role("button", name="Unlock everyone").click()
    page.get_by_text("1 pupil can try again now.").wait_for()
    tablet.get_by_text("Tap your three pictures").wait_for()
    pupil.refresh_from_db()
    assert pupil.failed_tries == 0
    tap_pictures(tablet, pupil.pictures.split())
    tablet.wait_for_url("**/home/")
