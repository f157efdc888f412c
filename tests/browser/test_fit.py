"""The one-screen pages on the smallest screens, and with what old browsers read of the stylesheet.

Set SCREENSHOTS to a folder to look at them.
"""

import pytest

from divozviri_site import bundles
from tests.support.browsing import NETBOOK, PHONE, SCREENSHOTS, SIZES, overflow, share_session
from tests.support.fit import LACKS, MEASURE, TIGHT, as_read_by, one_screen_pages
from tests.support.routes import PAGE, ROUTES, addresses, readers_of
from tests.support.table_states import STATES


def use_stylesheet(page, stylesheet):
    page.route(
        "**/site.*.css", lambda route: route.fulfill(body=stylesheet, content_type="text/css")
    )
    page.goto("/")
    return page


def misfits(page, pages, sizes, label):
    faults = {}
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        found = page.evaluate(MEASURE, pages)
        faults |= {f"{label} {width}×{height} {where}": what for where, what in found.items()}
        for name in pages if SCREENSHOTS else ():
            page.evaluate(MEASURE, {name: pages[name]})
            page.screenshot(path=f"{SCREENSHOTS}/{label}-{width}x{height}-{name}.png")
    return faults


@pytest.mark.parametrize(
    "sizes_when_old",
    [[PHONE, NETBOOK], pytest.param([*SIZES, *TIGHT], marks=pytest.mark.long)],
    ids=["two sizes", "every size"],
)
def test_every_one_screen_page_fits_the_smallest_screens_and_the_oldest_browsers(
    device, as_pupil, pupil, classmate, settings, sizes_when_old
):
    settings.DEMO = True  # Its banner takes room too.
    pages = one_screen_pages(as_pupil, pupil, classmate, ["uk", "en"])
    faults = misfits(use_stylesheet(device(), bundles.stylesheet()), pages, TIGHT, "today")
    in_ukrainian = {name: page for name, page in pages.items() if name.startswith("uk-")}
    for oldest in LACKS:
        page = use_stylesheet(device(), as_read_by(oldest, bundles.stylesheet()))
        faults |= misfits(page, in_ukrainian, sizes_when_old, oldest)
    assert faults == {}


@pytest.mark.parametrize("oldest", LACKS)
def test_a_missing_fallback_is_noticed(device, as_pupil, pupil, classmate, oldest):
    pages = {"hint": as_pupil.get(STATES["hint"](as_pupil, pupil, classmate).url).text}
    fallbacks = bundles.stylesheet().index("@supports not")
    page = use_stylesheet(device(), as_read_by(oldest, bundles.stylesheet()[:fallbacks]))
    assert misfits(page, pages, [PHONE], oldest)


@pytest.mark.long
@pytest.mark.parametrize("oldest", LACKS)
def test_no_page_scrolls_sideways_on_an_old_phone(device, cast, oldest):
    stylesheet, pages = as_read_by(oldest, bundles.stylesheet()), {}
    for role, client in readers_of(cast).items():
        pages[role] = use_stylesheet(device(), stylesheet)
        share_session(pages[role], client)
    sideways = {}
    for name, url in addresses(cast.pupil, cast.teacher, cast.child).items():
        if ROUTES[name].on_get == PAGE:
            page = pages[ROUTES[name].reader]
            page.goto(url)
            sideways[name] = overflow(page)[0]
    assert sideways
    assert [name for name, pixels in sideways.items() if pixels > 0] == []
