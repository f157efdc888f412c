import pytest
from playwright.sync_api import expect

from lessons.answers.models import Answer
from lessons.classrooms.models import Assignment, Pupil
from tests.support.browsing import (
    PHONE,
    SIZES,
    axe_violations,
    overflow,
    sign_in_pupil,
    small_targets,
    tap_pictures,
)


def check(page, shown, fits=True, axe=False):
    page.wait_for_selector(shown)
    sideways, down = overflow(page)
    assert (sideways, down if fits else 0) == (0, 0), shown
    assert small_targets(page) == [], shown
    assert not axe or axe_violations(page) == [], shown


def pick(page, *cards):
    for card in cards:
        page.locator(f"label:has([value={card}])").first.tap()


def answer(page, strength):
    for digit in str(strength):
        page.tap(f"[data-key='{digit}']")
    page.tap("#go")


@pytest.mark.parametrize(
    ("size", "language", "axe"), [(PHONE, "en", True), *((s, "uk", s == PHONE) for s in SIZES)]
)
def test_a_table_of_four_plays_by_touch_on_one_screen(
    device, pupil, classmate, size, language, axe
):
    Pupil.objects.filter(pk=classmate.pk).update(given_name="Максиміліан-Костянтин")
    Assignment.objects.create(classroom=pupil.classroom, pupil=classmate, league="product")
    page = device(size, language, has_touch=True)
    sign_in_pupil(page, pupil)
    page.goto("/referee/")
    check(page, ".hand-over", axe=axe)
    page.tap(".hand-over .main")
    check(page, ".at-the-table", fits=False, axe=axe)
    page.tap(".names a")
    check(page, ".pad", fits=False, axe=axe)
    tap_pictures(page, classmate.pictures.split())
    for seated, league in enumerate(["sum", "number"], 2):
        expect(page.locator(".at-the-table li")).to_have_count(seated)
        page.tap(f"[value={league}]")
    expect(page.locator(".at-the-table li")).to_have_count(4)
    page.tap(".at-the-table .main")
    page.locator(".callers a").nth(1).tap()
    pick(page, "H5", "H3", "T7", "S")
    check(page, ".all-cards", axe=axe)
    page.tap("#lay .main")
    page.tap("#undo")
    pick(page, "S")
    page.tap("#lay .main")
    check(page, "#typed", axe=axe)
    answer(page, 24)
    check(page, ".hint", axe=axe)
    answer(page, 100)
    check(page, ".creature.fierce", axe=axe)
    assert list(Answer.objects.order_by("pk").values_list("pupil", "cards", "typed_value")) == [
        (classmate.pk, "H3 T7", "24"),
        (classmate.pk, "H3 T7", "100"),
    ]


@pytest.mark.parametrize("script", [True, False])
def test_a_guest_calls_by_keyboard_alone_with_or_without_javascript(device, script):
    page = device(java_script_enabled=script)
    page.goto("/referee/")
    for control in ("[value=product]", ".at-the-table .main", ".callers a"):
        page.press(control, "Enter")
    page.wait_for_url("**/turn/**")
    page.focus("[value=H1]")
    for key in ("ArrowRight", "Tab", "Tab", "ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    page.press("#typed", "6")
    page.keyboard.press("Enter")
    assert "the strength is 6!" in page.inner_text(".cheer")


@pytest.mark.parametrize("language", ["en", "uk"])
def test_the_rules_and_the_deck_read_well_on_a_phone(device, language):
    page = device(PHONE, language)
    for name in ("rules", "deck"):
        page.goto(f"/{name}/")
        check(page, ".rules", fits=False, axe=True)
    with page.expect_download() as download:
        page.click("[value=outline]")
    name = {"en": "Divozviri the deck to colour in", "uk": "Дивозвірі колода-розмальовка"}
    assert download.value.suggested_filename == f"{name[language]}.pdf"
