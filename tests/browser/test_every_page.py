"""Each page that a GET opens, in each language. Set SCREENSHOTS to a folder to look at them."""

from urllib.parse import urlsplit

import pytest

from tests.support.browsing import (
    PHONE,
    SCREENSHOTS,
    TABLET,
    axe_violations,
    overflow,
    share_session,
    small_targets,
)
from tests.support.routes import NOT_FOUND, PAGE, ROUTES, addresses, readers_of


# In Ukrainian, axe reads most of these pages in the other files here, with more on them.
@pytest.mark.parametrize(
    ("language", "audits"),
    [("en", True), ("uk", False), pytest.param("uk", True, marks=pytest.mark.long)],
)
def test_every_page_passes_axe_and_fits_a_phone(device, cast, language, audits):
    clients = readers_of(cast)
    pages = {role: device(language=language) for role in clients}
    for role, page in pages.items():
        share_session(page, clients[role])
    faults = {}
    for name, url in addresses(cast.pupil, cast.teacher, cast.child).items():
        route = ROUTES[name]
        if route.on_get not in (PAGE, NOT_FOUND):
            continue  # tests/site/test_who_may_do_what.py holds these to what is listed.
        page = pages[route.reader]
        response = page.goto(url)
        assert (name, response.status) == (name, route.on_get.status)
        assert urlsplit(page.url).path == url
        for width, height in (TABLET, PHONE):
            page.set_viewport_size({"width": width, "height": height})
            faults[name, width] = (overflow(page)[0] > 0 and ["sideways"]) or small_targets(page)
            if SCREENSHOTS:
                path = f"{SCREENSHOTS}/page-{language}-{width}-{name.replace(':', '-')}.png"
                page.screenshot(path=path, full_page=True)
        if audits:
            faults[name, "axe"] = axe_violations(page)
    assert {where: found for where, found in faults.items() if found} == {}
