"""Every state of the table, at every size. Set SCREENSHOTS to a folder to look at them."""

import os

import pytest

from tests.support.browsing import SIZES, axe_violations, overflow, share_session, small_targets
from tests.support.table_states import STATES
from tests.support.tapping import skip_the_story


@pytest.mark.parametrize("language", ["uk", "en"])
def test_every_state_fits_every_size_and_passes_axe(
    device, as_pupil, pupil, classmate, settings, language
):
    settings.DEMO = True  # Its banner takes room too.
    page = device(language=language)
    share_session(page, as_pupil)
    faults = {}
    for name, reach in STATES.items():
        page.goto(reach(as_pupil, pupil, classmate).url)
        skip_the_story(page)
        faults[name, "axe"] = axe_violations(page)
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            faults[name, width, "overflow"] = [each for each in overflow(page) if each > 0]
            faults[name, width, "small"] = small_targets(page)
            faults[name, width, "clipped"] = clipped(page)
            if folder := os.environ.get("SCREENSHOTS"):
                page.screenshot(path=f"{folder}/{language}-{width}-{name}.png")
        page.goto("about:blank")
    assert {where: found for where, found in faults.items() if found} == {}


def clipped(page):
    """Cards on the mat that are too small to read, or that stick out of it."""
    return page.evaluate(
        """() => [...document.querySelectorAll(".mat .card")]
        .filter(card => card.checkVisibility())
        .filter(card => {
          const box = card.getBoundingClientRect();
          const mat = card.closest(".mat").getBoundingClientRect();
          return box.width < 36 || box.top < mat.top || box.bottom > mat.bottom
            || box.left < mat.left || box.right > mat.right;
        }).map(card => card.getBoundingClientRect().width)"""
    )
