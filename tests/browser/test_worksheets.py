import re

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from lessons.reports.models import PrintedSheet
from tests.support.browsing import SCREENSHOTS, axe_violations, overflow, share_session
from tests.support.pdfs import pages_of
from tests.support.reports import get, practise


@pytest.mark.parametrize(("league", "weak"), [("sum", "85-inverse bonds-9"), ("number", "78")])
def test_a_teacher_types_a_sheets_code_and_taps_its_misses(
    device, as_teacher, classroom, pupil, league, weak
):
    practise(pupil, league, weak, off_by=1)
    sheet, _key = pages_of(get(as_teacher, "worksheet_pdf", classroom.pk, league=league).content)
    page = device(language="uk")
    share_session(page, as_teacher)
    page.goto(reverse("reports:overview", args=[classroom.pk]))
    page.get_by_role("link", name="Аркуші, що повернулися").click()
    expect(page.locator("[name=code]")).to_be_focused()
    page.keyboard.type(re.search(r"Code (\d+)", sheet)[1] + "\n")
    for number in (0, 9):
        page.locator("label:has([name=missed])").nth(number).click()
    assert (overflow(page)[0], axe_violations(page)) == (0, [])
    spilling = "all => all.filter(each => each.scrollWidth > each.clientWidth).length"
    assert page.locator(".misses label").evaluate_all(spilling) == 0
    if SCREENSHOTS:
        page.screenshot(path=f"{SCREENSHOTS}/worksheet-{league}.png", full_page=True)
    page.click("#save")
    size = len(PrintedSheet.objects.get().tasks)
    expect(page.get_by_text(f"Збережено: {size - 2} із {size}.")).to_be_visible()
    expect(page.locator("[name=code]")).to_be_focused()
    assert pupil.answers.filter(source__startswith="sheet", is_right=False).count() == 2
    page.set_viewport_size({"width": 360, "height": 640})
    page.locator(".sheet-list a").click()
    expect(page.locator("[name=remove]")).to_be_visible()
    assert page.locator("#save").evaluate_all(spilling) == 0
