"""Each page that a GET opens, in each language. Set SCREENSHOTS to a folder to look at them."""

import os

import pytest
from django.test import Client

from tests.support.browsing import (
    PHONE,
    TABLET,
    axe_violations,
    overflow,
    share_session,
    small_targets,
)
from tests.support.cast import make_teacher
from tests.support.routes import OPEN_TO, addresses


@pytest.mark.parametrize("language", ["uk", "en"])
def test_every_page_passes_axe_and_fits_a_phone(
    device, as_pupil, as_teacher, pupil, teacher, language
):
    clients = {"visitor": Client(), "pupil": as_pupil, "teacher": as_teacher}
    pages = {role: device(language=language) for role in clients}
    for role, page in pages.items():
        share_session(page, clients[role])
    faults, opened = {}, set()
    for name, url in addresses(pupil, teacher, make_teacher("colleague")).items():
        role = next((role for role in clients if role in OPEN_TO[name]), "visitor")
        response = clients[role].get(url, headers={"host": "127.0.0.1"})
        if response.status_code not in (200, 404) or b"<html" not in getattr(
            response, "content", b""
        ):
            continue
        page = pages[role]
        page.goto(url)
        opened.add(name)
        for width, height in (TABLET, PHONE):
            page.set_viewport_size({"width": width, "height": height})
            faults[name, width] = (overflow(page)[0] > 0 and ["sideways"]) or small_targets(page)
            if folder := os.environ.get("SCREENSHOTS"):
                path = f"{folder}/page-{language}-{width}-{name.replace(':', '-')}.png"
                page.screenshot(path=path, full_page=True)
        faults[name, "axe"] = axe_violations(page)
    assert {"signin:front", "journey:home", "reports:overview", "reports:parent"} <= opened
    assert {where: found for where, found in faults.items() if found} == {}
