"""Every state of the table, at every size. Set SCREENSHOTS to a folder to look at them."""

from itertools import product

import pytest
from django.template.loader import render_to_string
from django.utils import translation
from playwright.sync_api import expect

from games.cards import NUMBERS, Creature, read_cards
from games.leagues import League
from lessons.curriculum.kinds import call_of
from lessons.curriculum.kinds.horde import HordeTotal
from tests.support.browsing import (
    NETBOOK,
    PHONE,
    SCREENSHOTS,
    SIZES,
    axe_violations,
    overflow,
    share_session,
    small_targets,
)
from tests.support.table_states import STATES
from tests.support.tapping import skip_the_story
from tests.support.tasks import FORWARD, HIDDEN, TWO_DIGIT


@pytest.mark.parametrize(
    ("language", "audits"),
    [("uk", True), ("en", False), pytest.param("en", True, marks=pytest.mark.long)],
)
def test_every_state_fits_every_size_and_passes_axe(
    device, as_pupil, pupil, classmate, settings, language, audits
):
    settings.DEMO = True  # Its banner takes room too.
    page = device(language=language)
    share_session(page, as_pupil)
    faults = {}
    for name, reach in STATES.items():
        page.goto(reach(as_pupil, pupil, classmate).url)
        skip_the_story(page)
        if audits:
            faults[name, "axe"] = axe_violations(page)
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            faults[name, width, "overflow"] = [each for each in overflow(page) if each > 0]
            faults[name, width, "small"] = small_targets(page)
            faults[name, width, "clipped"] = clipped(page)
            if SCREENSHOTS:
                page.screenshot(path=f"{SCREENSHOTS}/{language}-{width}-{name}.png")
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


def widest_hints():
    """For each sentence and number of steps, the hint with the longest line."""
    tasks = [
        call_of(league, Creature(head, tail, serpents))
        for league, head, tail, serpents in product(League, NUMBERS, NUMBERS, range(3))
    ]
    tasks += [HordeTotal(League.PRODUCT, read_cards(["H3", "T7"] * n)) for n in (0, 4, 9, 18)]
    tasks += [*FORWARD, *HIDDEN, *TWO_DIGIT]
    hints = sorted(
        (task.hint() for task in tasks), key=lambda hint: max(len(each.left) for each in hint.steps)
    )
    return {(hint.sentence.message, len(hint.steps)): hint for hint in hints}.values()


def test_every_kind_of_hint_fits_beside_the_keypad(device, as_pupil, pupil, classmate):
    page = device(language="uk")
    share_session(page, as_pupil)
    page.goto(STATES["missed_fierce_beast"](as_pupil, pupil, classmate).url)
    faults = []
    for (width, height), hint in product([PHONE, NETBOOK], widest_hints()):
        page.set_viewport_size({"width": width, "height": height})
        with translation.override("uk"):
            markup = render_to_string("answers/hint.html", {"hint": hint, "worked": True})
        page.locator(".hint").evaluate("(hint, markup) => { hint.outerHTML = markup }", markup)
        sticks_out = page.locator(".hint").evaluate("hint => hint.scrollWidth > hint.clientWidth")
        if sticks_out or max(overflow(page)) > 0 or clipped(page):
            faults.append((width, hint.steps))
    assert faults == []


def test_a_notice_fits_above_twenty_cards(device, as_pupil, pupil, classmate):
    page = device(language="uk")
    share_session(page, as_pupil)
    page.goto(STATES["twenty_cards"](as_pupil, pupil, classmate).url)
    skip_the_story(page)
    page.locator(".hand input").first.check()
    page.click("#do-lay")
    expect(page.locator("#prompt")).to_have_text("Дивозвірові потрібні голова і хвіст.")
    assert (overflow(page), clipped(page)) == ((0, 0), [])
