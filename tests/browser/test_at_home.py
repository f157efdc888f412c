"""A family, from an empty server on."""

import pytest
from playwright.sync_api import expect

from lessons.answers.models import Answer
from lessons.classrooms.models import Classroom
from lessons.classrooms.pupils import change_pupil
from tests.support.browsing import (
    PHONE,
    SCREENSHOTS,
    TABLET,
    axe_violations,
    overflow,
    share_session,
    sign_in_teacher,
    small_targets,
)
from tests.support.cast import PASSWORD, call
from tests.support.families import childs_device, home_device, make_family, parents_device
from tests.support.tapping import Child

MOST_TAPS = 12
# The browser does the counting, so no tap of a helper's is left out.
COUNT_TAPS = "addEventListener('pointerdown', (event) => event.isTrusted && noteTap(), true)"


class Answerer(Child):
    """Types the digits, and taps the button that sends them."""

    def type(self, digits):
        self.page.keyboard.type(digits)
        self.send("go")


def faults_of(page, name):
    faults = axe_violations(page)
    for width, height in (TABLET, PHONE):
        page.set_viewport_size({"width": width, "height": height})
        faults += small_targets(page) + ["sideways"] * (overflow(page)[0] > 0)
        if SCREENSHOTS:
            page.screenshot(path=f"{SCREENSHOTS}/home-{name}-{width}.png", full_page=True)
    return faults


def test_a_parent_goes_from_an_empty_server_to_two_first_answers_in_twelve_taps(device):
    page, taps = device(has_touch=True, timezone_id="Europe/Lisbon"), []
    page.expose_function("noteTap", lambda: taps.append(1))
    page.add_init_script(COUNT_TAPS)
    page.goto("/")
    page.get_by_role("link", name="A family").tap()
    # A laptop needs no tap here, but a phone may keep its keyboard down until there is one.
    page.get_by_label("Login").tap()
    for typed in "mum", PASSWORD, PASSWORD, "Леся", "6", "Остап", "9":
        expect(page.locator(":focus")).to_have_attribute("enterkeyhint", "next")
        page.keyboard.type(typed)
        page.keyboard.press("Enter")
    page.get_by_role("button", name="Let the children play").tap()
    give_a_first_answer(page, "Леся", "sum")
    page.get_by_role("button", name="I’m done").tap()
    give_a_first_answer(page, "Остап", "product")
    answers = Answer.objects.values_list("pupil__given_name", "league", "is_right")
    assert sorted(answers) == [("Леся", "sum", True), ("Остап", "product", True)]
    assert Classroom.objects.get().time_zone == "Europe/Lisbon"
    assert 0 < len(taps) <= MOST_TAPS


def test_enter_goes_through_a_family_s_form_and_sends_it_from_an_empty_row(page):
    page.goto("/")
    page.get_by_role("link", name="A family").click()
    expect(page.get_by_label("Login")).to_be_focused()
    page.wait_for_load_state()
    children = ["Леся", "Остап", "Соломія", "Тарас"]
    for typed in "mum", PASSWORD, PASSWORD, *(f"{name}\n7" for name in children), "":
        page.keyboard.type(f"{typed}\n")
    expect(page.locator(".few-names .name")).to_have_text(children)


def give_a_first_answer(page, name, league):
    page.get_by_role("button", name=name).tap()
    page.wait_for_url("**/home/")
    page.tap("#next")
    expect(page.locator("#typed")).to_be_visible()
    child = Answerer(page, league)
    child.call(child.look())


def test_the_parent_s_page_closes_by_itself_and_shows_the_children_s_names(page):
    page.clock.install()
    sign_in_teacher(page, make_family().teachers.get())
    expect(page.get_by_role("heading", name="My children")).to_be_visible()
    page.wait_for_load_state()
    page.clock.fast_forward("10:01")
    page.get_by_role("link", name="Parent’s page").click()
    expect(page.get_by_label("Password")).to_be_visible()


def test_a_double_tap_on_a_creature_lets_the_child_in(page):
    share_session(page, home_device(make_family()))
    page.goto("/")
    page.get_by_role("button", name="Леся").dblclick(delay=40)
    expect(page.locator("#next")).to_be_visible()


def test_a_grown_up_takes_a_seat_at_a_child_s_live_table(device):
    family = make_family()
    Classroom.objects.update(horde_opened=True)
    tablet, phone = device(TABLET), device()
    share_session(tablet, childs_device(family.pupils.earliest("pk")))
    tablet.goto("/play/?kind=live")
    tablet.get_by_role("button", name="Horde").click()
    sign_in_teacher(phone, family.teachers.get())
    phone.get_by_role("button", name="Play with them").click()
    phone.get_by_role("button", name="Each in their own league").click()
    expect(phone.get_by_role("heading", level=1)).to_contain_text("Product league")
    expect(tablet.locator(".lobby")).to_have_count(0)
    expect(tablet.locator("#stage")).to_contain_text("Grown-up")


@pytest.mark.parametrize("language", ["uk", pytest.param("en", marks=pytest.mark.long)])
def test_a_family_s_pages_pass_axe_and_fit_a_phone(device, language):
    page, faults = device(language=language), {}

    def look(name, address=None):
        if address:
            page.goto(address)
        faults[name] = faults_of(page, f"{language}-{name}")

    look("empty", "/")
    link = page.locator("[href$='#class']").get_attribute("href").partition("#")[0]
    look("question", link)
    look("setup", f"{link}family/")
    family = make_family(is_first=True)
    child = family.pupils.latest("pk")
    call(child, "product", "H3 T4", 12)
    change_pupil(child, needs_pictures=True)
    look("new-device", "/")
    share_session(page, parents_device(family))
    for name in "", "add/", "hand-over/", "settings/", "settings/devices/":
        look(f"parent-{name.replace('/', '')}", f"/parent/{name}")
    for name in "", "practice/", "settings/", "settings/pictures/", "settings/erase/":
        look(f"child-{name.replace('/', '')}", f"/parent/child/{child.pk}/{name}")
    share_session(page, home_device(family))
    look("names", "/")
    look("it-is-me", f"/class/{family.pupils.earliest('pk').pk}/")
    look("together", "/play/together/")
    page.goto("/play/?kind=one_device")
    page.click("[name=game][value=horde]")
    page.wait_for_selector("#do-grown_up")
    look("lobby")
    assert overflow(page) == (0, 0)
    assert {name: found for name, found in faults.items() if found} == {}
