"""From the teacher's message to a child's answers on a parent's phone, and its home screen."""

import io
import re
import shutil
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone
from PIL import Image
from playwright.sync_api import expect

from lessons.answers.models import Question
from lessons.curriculum.answering import written
from tests.support.browsing import (
    PHONE,
    QUIET,
    SCREENSHOTS,
    TABLET,
    axe_violations,
    overflow,
    share_session,
    small_targets,
)
from tests.support.phones import link_of, wait_for_the_worker


@pytest.fixture(autouse=True)
def _with_a_public_address(settings, site_url):
    settings.PUBLIC_URL = site_url


def tile(page, pupil):
    return page.get_by_role("button", name=pupil.given_name)


def test_a_link_from_the_teacher_brings_homework_back_until_it_is_revoked(
    device, as_teacher, classroom, pupil, classmate
):
    desk, phone = device(TABLET), device()
    share_session(desk, as_teacher)
    desk.goto(reverse("reports:parents", args=[classroom.pk]))
    desk.get_by_role("link", name="Links for playing at home").click()
    desk.get_by_role("button", name="Make a link for every child").click()
    box = desk.locator(f"#homework-{pupil.pk}")
    address = box.get_by_role("textbox").input_value().split()[-1]
    wait_for_the_worker(desk)
    with desk.expect_download() as download:
        desk.get_by_role("link", name="Print slips").click()
    assert download.value.path().read_bytes().startswith(b"%PDF")

    referers = []
    phone.context.on("request", lambda each: referers.append(each.headers.get("referer", "")))
    phone.goto(address)
    tile(phone, pupil).click()
    phone.get_by_role("button", name="Practice").click()
    question = Question.objects.get(pk=phone.input_value("[name=question]"))
    phone.wait_for_load_state()
    with phone.expect_response(lambda each: each.request.method == "POST") as move:
        phone.keyboard.type(f"{written(question.task.right)}\n")
    assert not move.value.from_service_worker
    assert pupil.answers.get().is_right
    assert any(referers)
    assert link_of(pupil).token not in " ".join(referers)
    phone.get_by_role("button", name="I’m done").click()
    expect(tile(phone, pupil)).to_be_visible()

    box.get_by_role("button", name="Revoke this link").click()
    desk.get_by_role("button", name="Revoke the link").click()
    expect(desk.get_by_text("no longer works")).to_be_visible()
    tile(phone, pupil).click()
    expect(phone.get_by_role("alert")).to_contain_text("link does not work")


def test_siblings_links_in_two_tabs_both_work_and_an_idle_child_finds_both_tiles(
    page, pupil, stranger, monkeypatch
):
    page.clock.install()
    other = page.context.new_page()
    for tab, child in (other, stranger), (page, pupil):
        tab.goto(link_of(child).get_absolute_url())
    for tab, child in (other, stranger), (page, pupil):
        tile(tab, child).click()
        expect(tab.locator(".me")).to_have_text(child.given_name)
    other.close()
    page.wait_for_load_state()
    later = timezone.now() + timedelta(minutes=11)
    monkeypatch.setattr(timezone, "now", lambda: later)
    page.clock.fast_forward("11:00")
    expect(page.locator(".children .name")).to_have_text([stranger.given_name, pupil.given_name])


def test_a_childs_page_has_a_manifest_whose_icon_needs_no_cookies(device, pupil):
    page = device(language="uk")
    page.goto(link_of(pupil).get_absolute_url())
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert found["errors"] == []
    manifest = found["manifest"]
    assert (manifest["name"], manifest["display"]) == ("Дивозвірі", "kStandalone")
    icons = {(each["url"], each["sizes"]) for each in manifest["icons"]}
    icons.add((page.get_attribute("[rel=apple-touch-icon]", "href"), "180x180"))
    assert {sizes for _url, sizes in icons} == {"180x180", "192x192", "512x512"}
    for url, sizes in icons:
        width, height = Image.open(io.BytesIO(page.request.get(url).body())).size
        assert f"{width}x{height}" == sizes

    app = device()
    app.goto(manifest["startUrl"])
    tile(app, pupil).click()
    app.wait_for_url("**/home/")


@pytest.mark.long
def test_chromium_would_install_a_childs_page(browser, site_url, transactional_db, pupil, tmp_path):
    """The headless shell finds no fault in any page, and a private window installs nothing."""
    if not (whole := shutil.which("chromium")):
        pytest.skip("This test needs the whole Chromium on PATH (Debian: apt install chromium).")
    open_profile = browser.browser_type.launch_persistent_context
    with open_profile(tmp_path, executable_path=whole, args=QUIET) as profile:
        page = profile.new_page()
        tools = profile.new_cdp_session(page)

        def faults_of(path):
            page.goto(f"{site_url}{path}")
            errors = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
            return [each["errorId"] for each in errors]

        assert "no-manifest" in faults_of("/no-such-page/")
        assert faults_of(link_of(pupil).get_absolute_url()) == []
        expect(page.get_by_role("button", name="Install")).to_be_visible()
        tile(page, pupil).click()
        page.wait_for_url("**/home/")
        assert faults_of("/home/") == []


@pytest.mark.parametrize("language", ["uk", pytest.param("en", marks=pytest.mark.long)])
def test_the_pages_with_links_on_them_pass_axe_and_fit(
    device, as_teacher, classroom, pupil, classmate, stranger, language
):
    desk, phone = device(language=language), device(language=language)
    share_session(desk, as_teacher)
    phone.goto(link_of(stranger).get_absolute_url())
    tile(phone, stranger).click()
    phone.wait_for_url("**/home/")
    for page, name, address in [
        (phone, "home", "/home/"),
        (phone, "link", link_of(pupil).get_absolute_url()),
        (phone, "forget", reverse("homework:forget", args=[link_of(stranger).pk])),
        (desk, "links", reverse("homework:links", args=[classroom.pk])),
        (desk, "pupil", reverse("classrooms:pupil", args=[pupil.pk])),
    ]:
        page.goto(address)
        expect(page).to_have_url(re.compile(address))
        for width, height in TABLET, PHONE:
            page.set_viewport_size({"width": width, "height": height})
            assert (name, overflow(page)[0], small_targets(page)) == (name, 0, [])
            if SCREENSHOTS:
                page.screenshot(path=f"{SCREENSHOTS}/homework-{width}-{name}.png", full_page=True)
        assert (name, axe_violations(page)) == (name, [])
