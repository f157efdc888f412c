"""What browser tests do and check on any page."""

import os
import shutil

from axe_playwright_python.base import AXE_SCRIPT

from tests.support.made_up import PASSWORD

PHONE, TABLET, NETBOOK, LAPTOP = SIZES = (360, 640), (768, 1024), (1024, 600), (1366, 768)
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# A page lives for a moment, so optimising its scripts or collecting their garbage never pays.
SHORT_LIVED = "--js-flags=--no-opt --no-maglev --single-threaded-gc --min-semi-space-size=32"
# With no memory for tiles, a page is laid out and hit-tested as ever, but no pixel is filled in.
NO_PIXELS = "--force-gpu-mem-available-mb=0"
SCREENSHOTS = os.environ.get("SCREENSHOTS")
LOAD_AXE = f"void (window.loadAxe = function () {{ {AXE_SCRIPT}\n}})"


def find_chromium():
    """The headless shell comes first: it is the same engine, at a third of the processor time."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser")
    return next(filter(None, map(shutil.which, names)), None)


def launch(chromium, *more):
    options = [*more, *QUIET, SHORT_LIVED, *([] if SCREENSHOTS else [NO_PIXELS])]
    return chromium.launch(executable_path=find_chromium(), args=options)


def sign_in_pupil(page, pupil):
    page.goto(f"/class/?code={pupil.classroom.code}")
    page.get_by_role("link", name=pupil.short_name).click()
    tap_pictures(page, pupil.pictures.split())
    page.wait_for_url("**/home/")


def tap_pictures(page, pictures):
    page.wait_for_load_state()
    for picture in pictures:
        page.click(f"button[value={picture}]")


def sign_in_teacher(page, teacher):
    page.goto("/teacher/sign-in/")
    page.fill("[name=username]", teacher.username)
    page.fill("[name=password]", PASSWORD)
    page.press("[name=password]", "Enter")
    page.wait_for_url(lambda url: "sign-in" not in url)


def axe_violations(page):
    page.wait_for_load_state()
    if not page.evaluate("'loadAxe' in window"):
        # As an init script, axe is sent and compiled once for all the pages that follow.
        page.add_init_script(LOAD_AXE)
        page.evaluate(LOAD_AXE)
    return page.evaluate(
        """async (rules) => {
          if (!window.axe) loadAxe();
          const { violations } = await axe.run({ runOnly: rules, resultTypes: ["violations"] });
          return violations.flatMap(({ id, nodes }) => nodes.map(n => [id, n.html.slice(0, 160)]));
        }""",
        WCAG,
    )


def overflow(page):
    """How many pixels the page scrolls by, sideways and down."""
    page.wait_for_load_state()
    sideways, down = page.evaluate(
        """() => {
          const { scrollWidth, scrollHeight } = document.documentElement;
          return [scrollWidth - innerWidth, scrollHeight - innerHeight];
        }"""
    )
    return sideways, down


def small_targets(page):
    """Controls under 44 px. A checkbox is as large as its label; links in a sentence are exempt."""
    return page.evaluate(
        """() => [...document.querySelectorAll("a, button, input, select, summary")]
        .filter(each => each.checkVisibility() && getComputedStyle(each).display !== "inline")
        .filter(each => {
          const box = (each.closest("label") ?? each).getBoundingClientRect();
          return Math.min(box.width, box.height) < 43.5;
        }).map(each => each.outerHTML.slice(0, 120))"""
    )


def share_session(page, client):
    """Make the browser the same device as a test client."""
    page.goto("/healthz")
    cookies = [
        {"name": name, "value": each.value, "url": page.url}
        for name, each in client.cookies.items()
    ]
    page.context.add_cookies(cookies)
