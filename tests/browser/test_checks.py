from django.urls import reverse

from tests.support.browsing import axe_violations, overflow, share_session, small_targets
from tests.support.checks import copy_of, set_for


def test_a_double_tap_skips_one_question_and_marks_one_paper(
    device, as_pupil, as_teacher, classroom, pupil, classmate
):
    check = set_for(classroom)
    page = device()
    share_session(page, as_pupil)
    page.goto(reverse("journey:home"))
    page.click("#next")
    page.get_by_role("button", name="Begin").click()
    page.click("#dont-know")
    page.get_by_label("Answered: 1 of 10").wait_for()
    page.evaluate("document.getElementById('dont-know').click()")
    assert (overflow(page), small_targets(page), axe_violations(page)) == ((0, 0), [], [])
    assert copy_of(check, pupil).typed == [""]

    share_session(page, as_teacher)
    page.goto(reverse("checks:mark", args=[copy_of(check, pupil).pk]))
    page.wait_for_selector("#save:enabled")
    page.focus("[name=missed]")
    for key in ("Tab", "Space", "Enter"):
        page.keyboard.press(key)
    page.wait_for_url(f"**{reverse('checks:mark', args=[copy_of(check, classmate).pk])}")
    assert page.is_disabled("#save")
    assert copy_of(check, pupil).paper_misses == [2]
