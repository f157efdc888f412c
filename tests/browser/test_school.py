"""A head's monthly look, in a browser."""

import io

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from divozviri_site.demo.school import DAYS_OF_HISTORY
from lessons.accounts.models import Teacher
from lessons.classrooms.models import Pupil
from tests.support.browsing import (
    PHONE,
    SCREENSHOTS,
    TABLET,
    axe_violations,
    overflow,
    share_session,
    small_targets,
)
from tests.support.heads import client_for
from tests.support.made_up import PASSWORD

IDLE = "2-Б (вигаданий)"


@pytest.fixture(autouse=True)
def _a_short_demo(settings, monkeypatch):
    settings.DEMO = True
    monkeypatch.setattr("divozviri_site.demo.school.DAYS_OF_HISTORY", DAYS_OF_HISTORY // 6)


def look(page, name):
    for width, height in (TABLET, PHONE):
        page.set_viewport_size({"width": width, "height": height})
        if SCREENSHOTS:
            page.screenshot(path=f"{SCREENSHOTS}/school-{name}-{width}.png", full_page=True)
        assert (name, overflow(page)[0], small_targets(page)) == (name, 0, [])
    assert axe_violations(page) == []
    text = page.inner_text("main")
    assert [each for each in Pupil.objects.all() if each.given_name in text] == []


def test_a_head_finds_the_class_that_has_not_practised_and_hands_it_on(device):
    page = device()
    page.goto("/demo/head/")
    look(page, "classes-en")
    expect(page.locator("#use a")).to_have_text([IDLE])
    page.click("#use a")
    row = page.locator("tr:target")
    expect(row).to_contain_text("Practised: 0 of 6")
    row.get_by_role("link", name="Hand on").click()
    look(page, "hand-on-en")
    page.get_by_label("Who takes the class").select_option(label="Ірина Уявна (demo-2)")
    page.get_by_role("button", name="Hand the class on").click()
    expect(page.get_by_text("The class is handed on.")).to_be_visible()
    expect(page.locator(".staff li", has_text="Ірина Уявна")).to_contain_text(IDLE)

    for login, teaches in [("demo-3", False), ("demo-2", True)]:
        theirs = device()
        share_session(theirs, client_for(Teacher.objects.get(username=login)))
        theirs.goto("/classes/")
        expect(theirs.locator("#school-news .note")).to_contain_text(f"handed the class {IDLE} on")
        expect(theirs.get_by_role("link", name=IDLE)).to_have_count(int(teaches))
    look(theirs, "news-en")


def test_in_ukrainian_a_head_prints_the_school_and_passes_a_password_link_on(device):
    page = device(language="uk")
    page.goto("/demo/head/")
    look(page, "classes-uk")
    page.evaluate("void (window.print = () => { window.hasPrinted = true; })")
    page.click("[data-print]")
    assert page.evaluate("window.hasPrinted")
    path = SCREENSHOTS and f"{SCREENSHOTS}/school.pdf"
    sheets = PdfReader(io.BytesIO(page.pdf(format="A4", path=path))).pages
    printed = " ".join(" ".join(each.extract_text() for each in sheets).split())
    assert len(sheets) <= 2
    assert printed.count("(вигаданий)") == 6
    assert [each for each in ("→", "Останні 30 днів", "Ліга Добутку") if each not in printed] == []
    assert [each for each in ("Передати", "XLSX", "Меню") if each in printed] == []

    page.get_by_role("link", name="Учителі").click()
    page.get_by_role("link", name="Скинути пароль").first.click()
    page.get_by_role("button", name="Скинути пароль").click()
    link = page.get_by_label("Посилання для нового пароля").input_value()
    look(page, "teachers-uk")
    theirs = device(language="uk")
    theirs.goto(link)
    look(theirs, "password-uk")
    for field in ("password", "again"):
        theirs.fill(f"[name={field}]", PASSWORD)
    theirs.get_by_role("button", name="Зберегти").click()
    theirs.locator("#school-news a").click()
    expect(theirs.locator("#record")).to_contain_text("Ним скористалися")
    look(theirs, "record-uk")
    page.get_by_role("link", name="Вилучити").first.click()
    look(page, "remove-uk")
