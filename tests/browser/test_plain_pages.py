"""Whatever befalls the script, a pupil gets a page that works: the upgraded one, or plain forms."""

import pytest
from playwright.sync_api import expect

from divozviri_site import bundles
from lessons.answers.models import Answer
from tests.browser.test_journey import key_in, right_answer
from tests.support.browsing import share_session, sign_in_pupil
from tests.support.playing import horde, skirmish
from tests.support.tapping import WithoutScript

SCRIPT = "**/site.*.js"
HTMX_ENDS, OURS_END = "function runScripts() {", "}\n(() => {\n  const page = document"
BREAKAGES = {
    "blocked": None,
    "cut short": lambda script: script[: len(script) // 2],
    "a syntax error": lambda script: script.replace(HTMX_ENDS, f"{HTMX_ENDS} a ???= b;"),
    "htmx throws": lambda script: f"missing();{script}",
    "our first script throws": lambda script: script.replace(HTMX_ENDS, f"{HTMX_ENDS} missing();"),
    "our last script throws": lambda script: script.replace(OURS_END, f"missing();{OURS_END}"),
}
REFUSALS = {
    "forbidden": """for (const name of ["sessionStorage", "localStorage"]) {
      Object.defineProperty(window, name, { get() { throw new Error("SecurityError") } });
    }""",
    "full": "Storage.prototype.setItem = () => { throw new Error('QuotaExceededError') }",
}


def break_the_script(page, breakage):
    # The errors are meant, so they are kept from the watch on every page.
    page.add_init_script("addEventListener('error', (event) => event.preventDefault())")
    if spoil := BREAKAGES[breakage]:
        script = spoil(bundles.script())
        page.route(SCRIPT, lambda route: route.fulfill(body=script, content_type="text/javascript"))
    else:
        page.route(SCRIPT, lambda route: route.abort())


@pytest.mark.parametrize("breakage", BREAKAGES)
def test_with_a_broken_script_a_pupil_signs_in_and_plays_by_plain_forms(page, pupil, breakage):
    break_the_script(page, breakage)
    sign_in_pupil(page, pupil)
    table = skirmish([pupil, "gentle"], "H3 H8 H1 H1 H4", "T4 T7 T1 T1 T9")
    page.goto(f"/play/{table.pk}/0/")
    page.get_by_label("head 8").check()
    page.get_by_label("tail 7").check()
    with page.expect_navigation():
        page.click("#do-lay")
    expect(page.locator("#typed")).to_have_attribute("inputmode", "numeric")
    expect(page.locator("button[type=button]:visible")).to_have_count(0)
    WithoutScript(page, "sum").type("15")
    assert [answer.typed_value for answer in Answer.objects.all()] == ["15"]


@pytest.mark.parametrize("is_broken", [True, False])
def test_a_waiting_pupil_can_look_again_only_where_nothing_polls(
    page, as_pupil, pupil, classmate, is_broken
):
    table = horde([pupil, classmate], "H4 H8 T9 S  H6 H6 T3 T3", first=1)
    share_session(page, as_pupil)
    if is_broken:
        break_the_script(page, "a syntax error")
    page.goto(f"/play/{table.pk}/0/")
    expect(page.get_by_text("Look again")).to_be_visible(visible=is_broken)


def test_a_slow_script_never_lets_the_plain_page_be_drawn_first(page, pupil):
    sign_in_pupil(page, pupil)
    page.add_init_script(
        """new MutationObserver(() => {
          if (document.body) window.wasUpgraded ??= document.documentElement.matches(".has-script");
        }).observe(document, { childList: true, subtree: true })"""
    )
    page.route(SCRIPT, lambda route: (page.wait_for_timeout(300), route.continue_()))
    page.reload()
    assert page.evaluate("wasUpgraded") is True


@pytest.mark.parametrize("refusal", REFUSALS)
def test_with_storage_refused_the_keypad_and_the_sound_work_and_nothing_throws(
    page, pupil, refusal
):
    page.add_init_script(REFUSALS[refusal])
    sign_in_pupil(page, pupil)
    page.get_by_role("button", name="Practice").click()
    page.click("#sound")
    expect(page.locator("#sound")).to_have_attribute("aria-pressed", "true")
    key_in(page, right_answer(page))
    assert Answer.objects.get().is_right
    page.get_by_role("link", name="Home").click()
    page.wait_for_url("**/home/")
