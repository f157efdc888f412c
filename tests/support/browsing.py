"""What browser tests do and check on any page."""

import shutil

from axe_playwright_python.sync_playwright import Axe

from tests.support.made_up import PASSWORD

PHONE, TABLET, NETBOOK, LAPTOP = SIZES = (360, 640), (768, 1024), (1024, 600), (1366, 768)
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def find_chromium():
    """The headless shell comes first: it is the same engine, at a third of the processor time."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser")
    return next(filter(None, map(shutil.which, names)), None)


def launch(chromium):
    return chromium.launch(executable_path=find_chromium(), args=QUIET)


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
    found = Axe().run(page, options={"runOnly": WCAG, "resultTypes": ["violations"]})
    return [
        (violation["id"], node["html"][:160])
        for violation in found.response["violations"]
        for node in violation["nodes"]
    ]


def overflow(page):
    """How many pixels the page scrolls by, sideways and down."""
    page.wait_for_load_state()
    return (
        page.evaluate("document.documentElement.scrollWidth - innerWidth"),
        page.evaluate("document.documentElement.scrollHeight - innerHeight"),
    )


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
