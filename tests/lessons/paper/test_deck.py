import io
from collections import Counter
from functools import cache
from itertools import groupby, product

import pytest
from django.urls import reverse
from django.utils import translation
from PIL import ImageChops, ImageOps
from pypdf import PdfReader

from lessons.paper import rulebook
from lessons.paper.printouts.deck import deck_pdf
from tests.support.pdfs import pages_of, picture_of

# Pixels a millimetre, and a card's size in pixels.
SCALE = 4
WIDTH, HEIGHT = 63 * SCALE, 88 * SCALE


@cache
def sheet(number, outline=False):
    pdf = deck_pdf("en", outline=outline, backs=True)
    return picture_of(pdf, number, SCALE).convert("L").crop((0, 0, 297 * SCALE, 210 * SCALE))


def runs(pixels, darker_than):
    """Where each stretch of dark pixels starts and ends."""
    stretches = groupby(enumerate(pixels), key=lambda pixel: pixel[1] < darker_than)
    places = ([place for place, _ in stretch] for is_dark, stretch in stretches if is_dark)
    return [(stretch[0], stretch[-1]) for stretch in places]


def column(picture, x):
    return picture.crop((x, 0, x + 1, picture.height)).tobytes()


def row(picture, y):
    return picture.crop((0, y, picture.width, y + 1)).tobytes()


def cut_out(outline=False):
    """All 40 cards, cut where the marks in the margins say."""
    cards = []
    for number in range(1, 11, 2):
        page = sheet(number, outline)
        xs = [start for start, _ in runs(row(page, 13 * SCALE), 200)]
        ys = [start for start, _ in runs(column(page, 19 * SCALE), 200)]
        assert (len(xs), len(ys)) == (5, 3)
        cards += [page.crop((x, y, x + WIDTH, y + HEIGHT)) for y, x in product(ys[:-1], xs[:-1])]
    return cards


def body_at(card, x):
    """The top and bottom of what is drawn on this line, clear of the cuts."""
    dark = runs(column(card, x)[SCALE:-SCALE], 110)
    return (dark[0][0], dark[-1][1]) if dark else None


@pytest.mark.parametrize("outline", [False, True])
def test_any_head_meets_any_tail_when_cut_out(outline):
    cards = cut_out(outline)[:36]
    heads = [body_at(card, WIDTH - 2) for card in cards[0::2]]
    tails = [body_at(card, 2) for card in cards[1::2]]
    for head, tail in product(heads, tails):
        assert head[1] - head[0] > 15 * SCALE
        assert head == pytest.approx(tail, abs=0.75 * SCALE)


def test_no_drawing_is_cut_through_but_at_the_seam():
    cards = cut_out()[:36]
    outer_edges = [body_at(card, SCALE) for card in cards[0::2]]
    outer_edges += [body_at(card, WIDTH - SCALE) for card in cards[1::2]]
    assert set(outer_edges) == {None}


def test_the_deck_has_two_of_each_head_and_tail_and_two_serpents():
    words = " ".join(pages_of(deck_pdf("en", outline=False, backs=False))[:5])
    faces = [word for page in words.split("Sheet") for word in page.split("lines.")[-1].split()]
    counts = Counter(faces)
    assert [counts[str(number)] for number in range(1, 10)] == [4] * 9
    assert counts["Serpent"] == 2


def test_a_ten_frame_has_as_many_dots_as_the_cards_number():
    dots = []
    for index, card in enumerate(cut_out()[:18]):
        left = 4 if index % 2 else 24
        cells = product([9, 16], [left + 3.5 + 7 * cell for cell in range(5)])
        dots.append(sum(card.getpixel((x * SCALE, y * SCALE)) < 128 for y, x in cells))
    assert dots == [number for number in range(1, 10) for _half in "HT"]


@pytest.mark.parametrize("turned", [ImageOps.mirror, ImageOps.flip])
def test_backs_line_up_whichever_edge_the_sheet_is_turned_on(turned):
    backs = turned(sheet(2))
    xs = [start for start, _ in runs(row(sheet(1), 13 * SCALE), 200)]
    ys = [start for start, _ in runs(column(sheet(1), 19 * SCALE), 200)]
    for x, y in product(xs[:-1], ys[:-1]):
        left, top, right, bottom = ImageChops.invert(
            backs.crop((x, y, x + WIDTH, y + HEIGHT))
        ).getbbox()
        assert (left, top) == pytest.approx((WIDTH - right, HEIGHT - bottom), abs=0.75 * SCALE)
        assert min(left, top) > 2 * SCALE


@pytest.mark.parametrize("language", ["en", "uk"])
def test_each_game_has_one_page_with_all_its_rules(language):
    pages = pages_of(deck_pdf(language, outline=True, backs=True))
    assert len(pages) == 5 + 5 + 2
    with translation.override(language):
        for game, page in zip(rulebook.GAMES, pages[10:], strict=True):
            sections = (rulebook.CARDS, rulebook.STRENGTH, *game.sections)
            for rule in (rule for section in sections for rule in section.rules):
                assert str(rule.published) in page
                assert not rule.ours or f"◆ {rule.ours}" in page
            assert str(game.example.caption) in page
            assert str(rulebook.INDEPENDENT) in page


@pytest.mark.parametrize("language", ["en", "uk"])
@pytest.mark.parametrize("page", [11, 12])
def test_a_rule_sheet_ends_above_its_foot(language, page):
    picture = picture_of(deck_pdf(language, outline=True, backs=True), page, 2).convert("L")
    assert picture.crop((0, 2 * 277, 2 * 210, 2 * 280)).getextrema() == (255, 255)


@pytest.mark.parametrize(
    ("query", "pages"), [({}, 12), ({"backs": "no"}, 7), ({"style": "?", "backs": "?"}, 12)]
)
def test_anyone_can_download_the_deck(client, query, pages):
    response = client.get(reverse("paper:deck_file"), query)
    assert response["Content-Type"] == "application/pdf"
    assert len(PdfReader(io.BytesIO(response.content)).pages) == pages


def test_the_deck_follows_the_visitors_language_and_is_drawn_once(client):
    def fetch(language):
        url = reverse("paper:deck_file") + "?style=outline"
        return client.get(url, headers={"Accept-Language": language}).content

    assert "Мудрозмій" in pages_of(fetch("uk"))[8]
    assert "Serpent" in pages_of(fetch("en"))[8]
    drawn = deck_pdf.cache_info().misses
    assert fetch("uk") == deck_pdf("uk", outline=True, backs=True)
    assert deck_pdf.cache_info().misses == drawn
