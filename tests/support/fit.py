"""Whether the pupil's one-screen pages fit, measured in a way that old browsers can run too."""

import re

from tests.support.stage_states import BEYOND_THE_TABLE
from tests.support.table_states import STATES

TIGHT = (640, 320), (568, 320), (360, 540), (320, 568)

# Each page takes the place of the last in one document, which is far quicker than opening it.
MEASURE = """(pages) => {
  const shown = (selector) => [...document.querySelectorAll(selector)]
    .filter(each => each.getClientRects().length);
  const onMat = (selector) => shown(selector).filter(each => each.closest(".mat"));
  const boxOf = (each) => each.getBoundingClientRect();
  const isIn = (box, room) => box.top > room.top - 1 && box.left > room.left - 1
    && box.bottom < room.bottom + 1 && box.right < room.right + 1;
  const screen = { top: 0, left: 0, bottom: innerHeight, right: innerWidth };
  const sizeOf = (text) => parseFloat(getComputedStyle(text).fontSize)
    * (text.getScreenCTM ? text.getScreenCTM().d : 1);
  const CONTROLS = ".bar a, .bar button, .stage button, .stage a, .stage label, #typed";
  const NUMBERS = ".sign, .whole-strength, .bare b, .two-creatures > b, .house b, .working li";
  const faults = {};
  for (const [name, html] of Object.entries(pages)) {
    document.body.replaceWith(new DOMParser().parseFromString(html, "text/html").body);
    // The most that a page holds: the keypad, reading aloud, and the hand.
    document.documentElement.classList.add("has-script", "speaks", "has-a-hand");
    const { scrollWidth, scrollHeight } = document.documentElement;
    const numbers = onMat(`${NUMBERS}, .spot .card text`)
      .filter(each => !each.closest(".side:not(.asked)"));
    const found = {
      scrolls: scrollWidth > innerWidth || scrollHeight > innerHeight ? [document.body] : [],
      offScreen: shown(`${CONTROLS}, .prompt, .hint`).filter(each => !isIn(boxOf(each), screen)),
      small: shown(CONTROLS).filter(each => Math.min(boxOf(each).width, boxOf(each).height) < 43.5),
      covered: shown(CONTROLS).filter(each => {
        const { x, y, width, height } = boxOf(each);
        return !each.contains(document.elementFromPoint(x + width / 2, y + height / 2));
      }),
      unreadable: numbers.filter(each => sizeOf(each) < 16),
      offMat: [...numbers, ...onMat(".card, .full-ten, .hint-picture, .words, .medal")]
        .filter(each => !isIn(boxOf(each), boxOf(each.closest(".mat")))),
      offHint: shown(".hint p, .hint ol, .hint b")
        .filter(each => !isIn(boxOf(each), boxOf(each.closest(".hint")))),
    };
    for (const [fault, [first]] of Object.entries(found)) {
      if (first) faults[`${name} ${fault}`] = first.outerHTML.slice(0, 50);
    }
  }
  return faults;
}"""

# What each age of browser lacks, on top of what the one above it does.
LACKS = {
    "Chrome 95": r":has\(|container|(?<=\d)(cq(w|h|i|b|min|max)|[dsl]v[wh])\b",
    "Chrome 71": r"\b(min|max|clamp)\(|\binset:|focus-visible|(?<!-)aspect-ratio",
}
FLEX_RULE = re.compile(r"\{[^{}]*display: (inline-)?flex[^{}]*\}")


def as_read_by(oldest, stylesheet):
    """With the newer words misspelt, today's browser drops just what the old one would."""
    for name, lacked in LACKS.items():
        stylesheet = re.sub(lacked, lambda word: re.sub(r"\w+", r"x\g<0>", word[0]), stylesheet)
        if name == oldest:
            break
    if oldest == "Chrome 71":
        stylesheet = FLEX_RULE.sub(lambda rule: rule[0].replace("gap:", "xgap:"), stylesheet)
    return stylesheet


def one_screen_pages(client, pupil, classmate, languages):
    """The markup of every state of the table, and of every other page on the stage."""
    pages = {}

    def look_at(name, url):
        for language in languages:
            response = client.get(url, headers={"Accept-Language": language})
            assert f'<html lang="{language}"' in response.text
            assert 'id="stage"' in response.text, name
            pages[f"{language}-{name}"] = response.text

    for name, reach in STATES.items():
        look_at(name, reach(client, pupil, classmate).url)
    for states in BEYOND_THE_TABLE:
        for name, url in states(client, pupil):
            look_at(name, url)
    return pages
