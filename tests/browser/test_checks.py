from django.urls import reverse

from tests.support.browsing import overflow, share_session, small_targets
from tests.support.checks import copy_of, set_for


def test_a_double_tap_skips_one_question_and_marks_one_paper(
    device, as_pupil, as_teacher, classroom, pupil, classmate
):
    check = set_for(classroom)
    page = device()
    # Time passes only when the test says so, however slow the machine is.
    page.clock.install(time=0)
    page.clock.pause_at(60)
    share_session(page, as_pupil)
    page.goto(reverse("journey:home"))
    page.click("#next")
    page.wait_for_load_state()
    page.get_by_role("button", name="Begin").click()
    page.wait_for_selector("#dont-know:disabled")
    page.clock.run_for(1000)
    page.click("#dont-know")
    page.get_by_label("Answered: 1 of 10").wait_for()
    assert page.is_disabled("#dont-know")
    assert (overflow(page), small_targets(page)) == ((0, 0), [])
    assert copy_of(check, pupil).typed == [""]

    share_session(page, as_teacher)
    page.goto(reverse("checks:mark", args=[copy_of(check, pupil).pk]))
    page.clock.run_for(1000)
    page.focus("[name=missed]")
    for key in ("Tab", "Space", "Enter"):
        page.keyboard.press(key)
    page.wait_for_url(f"**{reverse('checks:mark', args=[copy_of(check, classmate).pk])}")
    assert page.is_disabled("#save")
    assert copy_of(check, pupil).paper_misses == [2]
