"""One page for each game, with all that a table needs to play it."""

from collections.abc import Sequence
from functools import cache

from django.utils import translation
from django.utils.translation import gettext as _
from fpdf.text_region import TextColumns

from games.cards import Creature
from games.leagues import League
from lessons.common.pdf import BERRY, GREY, INK, TEAL, Document
from lessons.common.wording import LEAGUE_NAMES
from lessons.paper import rulebook
from lessons.paper.rulebook import OURS, Example, Game, Rule, Section

TEXT_SIZE = 10
ROW_HEIGHT, EXAMPLE_HEIGHT = 8, 12
PICTURE_WIDTH, TITLE_WIDTH = 31, 59
GUTTER = 7
COLUMN = 86.5
FOOT_TOP = 280


@cache
def rules_pdf(language: str) -> bytes:
    with translation.override(language):
        pdf = Document(_("Divozviri: the rules"))
        add_rule_sheets(pdf, outline=False)
        return pdf.to_bytes()


def add_rule_sheets(pdf: Document, outline: bool) -> None:
    for game in rulebook.GAMES:
        pdf.add_page(orientation="P")
        _draw_heading(pdf, game, outline)
        _draw_foot(pdf)
        pdf.set_auto_page_break(True, margin=pdf.h - FOOT_TOP)
        top = _write_columns(pdf, 35, [rulebook.CARDS], [rulebook.STRENGTH])
        top = _draw_strengths(pdf, top + 2, outline)
        top = _write_columns(pdf, top + 4, game.sections[:2], game.sections[2:])
        _draw_example(pdf, game.example, top + 3, outline)


def _draw_heading(pdf: Document, game: Game, outline: bool) -> None:
    pdf.art(f"game-{game.name}", pdf.l_margin, 11, 20, outline=outline)
    left, width = pdf.l_margin + 24, pdf.epw - 24
    pdf.pen(24, bold=True)
    pdf.label(str(game.title), left, 12, width)
    pdf.pen(12)
    pdf.label(str(game.aim), left, 23, width)


def _draw_foot(pdf: Document) -> None:
    pdf.pen(8, colour=BERRY)
    pdf.label(f"{OURS} {rulebook.WHAT_OURS_MEANS}", pdf.l_margin, FOOT_TOP, pdf.epw)
    pdf.pen(8, colour=GREY)
    pdf.label(str(rulebook.INDEPENDENT), pdf.l_margin, FOOT_TOP + 4, pdf.epw)


def _draw_strengths(pdf: Document, top: float, outline: bool) -> float:
    """Draw the table of strengths, and return its bottom edge."""
    left = pdf.l_margin + PICTURE_WIDTH + TITLE_WIDTH
    width = (pdf.epw - PICTURE_WIDTH - TITLE_WIDTH) / len(LEAGUE_NAMES)
    pdf.pen(10, bold=True, colour=TEAL)
    for column, name in enumerate(LEAGUE_NAMES.values()):
        pdf.label(str(name), left + column * width, top, width, align="C")
    y = top + 5.5
    for row in rulebook.STRENGTHS:
        pdf.divider(y)
        _draw_creature(pdf, row.creature, pdf.l_margin, y + 0.5, ROW_HEIGHT - 1, outline)
        pdf.pen(10)
        pdf.label(str(row.title), left - TITLE_WIDTH, y, TITLE_WIDTH, height=ROW_HEIGHT)
        for column, (_league, strength, ours) in enumerate(row.cells):
            pdf.pen(11, bold=True, colour=BERRY if ours else INK)
            text = f"{OURS} {strength}" if ours else strength
            pdf.label(text, left + column * width, y, width, height=ROW_HEIGHT, align="C")
        y += ROW_HEIGHT
    pdf.divider(y)
    return y


def _draw_creature(
    pdf: Document, creature: Creature, x: float, y: float, height: float, outline: bool
) -> float:
    """Draw a creature with its numbers on either side, and return its right edge."""
    if creature.head and creature.tail:
        number = height * 0.4
        pdf.pen(height * 1.5, bold=True)
        pdf.label(str(creature.head), x, y, number, height=height)
        pdf.creature(creature.head, creature.tail, x + number, y, 2 * height, outline=outline)
        x += number + 2 * height
        pdf.label(str(creature.tail), x, y, number, height=height, align="C")
        x += number
    for index in range(creature.serpents):
        pdf.art("serpent", x + index * height, y, height, outline=outline)
    return x + creature.serpents * height


def _draw_example(pdf: Document, example: Example, top: float, outline: bool) -> None:
    pdf.divider(top)
    step = pdf.epw / len(example.steps)
    for index, (creature, strength) in enumerate(example.steps):
        x = pdf.l_margin + index * step + step / 5
        right = _draw_creature(pdf, creature, x, top + 3, EXAMPLE_HEIGHT, outline)
        pdf.pen(16, bold=True, colour=TEAL)
        pdf.label(strength, x, top + 3 + EXAMPLE_HEIGHT, right - x, align="C")
    pdf.pen(TEXT_SIZE)
    caption = f"{LEAGUE_NAMES[League.SUM]}. {example.caption}"
    pdf.label(caption, pdf.l_margin, top + EXAMPLE_HEIGHT + 10, pdf.epw, align="C")


def _write_columns(pdf: Document, top: float, *sides: Sequence[Section]) -> float:
    """Write sections side by side, and return the longer column's bottom edge."""
    bottom = top
    for index, sections in enumerate(sides):
        left = pdf.l_margin + index * (COLUMN + GUTTER)
        pdf.set_xy(left, top)
        right_margin = pdf.w - left - COLUMN
        with pdf.text_columns(l_margin=left, r_margin=right_margin, line_height=1.2) as column:
            for section in sections:
                _write_section(pdf, column, section)
        bottom = max(bottom, pdf.y)
    return bottom


def _write_section(pdf: Document, column: TextColumns, section: Section) -> None:
    pdf.pen(11.5, bold=True, colour=TEAL)
    with column.paragraph(top_margin=1.6, bottom_margin=0.4) as title:
        title.write(str(section.title))
    if section.lead_in:
        _write_rule(pdf, column, Rule(section.lead_in), bullet="")
    for number, rule in enumerate(section.rules, 1):
        _write_rule(pdf, column, rule, bullet=f"{number}." if section.lead_in else "•")


def _write_rule(pdf: Document, column: TextColumns, rule: Rule, bullet: str) -> None:
    pdf.pen(TEXT_SIZE)
    indent = 4.5 if bullet else 0
    with column.paragraph(
        bottom_margin=0.8, indent=indent, bullet_string=bullet, bullet_r_margin=1.5
    ) as paragraph:
        if rule.published:
            paragraph.write(f"{rule.published} ")
        if rule.ours:
            pdf.pen(TEXT_SIZE, colour=BERRY)
            paragraph.write(f"{OURS}\N{NO-BREAK SPACE}{rule.ours}")
