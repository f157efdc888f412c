"""Shared tables in a browser, while the network comes and goes."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from lessons.play.models import Table
from lessons.tables import class_tables
from tests.support.browsing import share_session
from tests.support.cast import client_of
from tests.support.playing import Player, horde
from tests.support.tapping import make_the_move

HANDS = "H6 H6 T3 T3  H1 H1 T1 T1"
NEW = {"game": "horde", "league": "sum", "players": 2}


@pytest.fixture
def tablet(device, pupil):
    page = device()
    page.client = client_of(pupil)
    share_session(page, page.client)
    return page


@pytest.fixture
def calling(tablet, pupil, classmate):
    """The pupil has laid 6 + 3 at a live table."""
    table = horde([pupil, classmate], HANDS)
    tablet.goto(f"/play/{table.pk}/0/")
    cards = [tablet.locator(f"[name=card][value={card}]").first for card in ("H6", "T3")]
    make_the_move(tablet, "lay", cards)
    return tablet


def answer_with_no_network(page):
    page.context.set_offline(True)
    page.keyboard.type("9\n")
    expect(page.get_by_role("alert")).to_contain_text("No connection")


@pytest.mark.parametrize("meanwhile", ["a bot takes the seat", "the teacher ends it"])
def test_an_answer_outlasts_a_long_drop_whatever_a_poll_would_bring(
    calling, pupil, classmate, meanwhile
):
    polls = []
    calling.on("request", lambda request: "poll" in request.url and polls.append(request))
    answer_with_no_network(calling)
    polls.clear()
    pupil.seats.update(seen_at=timezone.now() - timedelta(seconds=25))
    if meanwhile == "a bot takes the seat":
        assert Player(client_of(classmate), Table.objects.get(), 1).post(do="bot:0").moves
    else:
        class_tables.end_tables(pupil.classroom)
    calling.evaluate("void htmx.ajax('get', 'poll/', '#stage')")
    calling.click("#undo")
    assert polls == []
    calling.context.set_offline(False)
    expect(calling.locator("#typed")).to_have_count(0)
    expect(calling.locator("#offline")).to_be_hidden()
    assert pupil.answers.get().typed_value == "9"


def test_home_waits_until_the_answer_is_in(calling, pupil):
    answer_with_no_network(calling)
    calling.get_by_role("link", name="Home").click()
    calling.context.set_offline(False)
    calling.wait_for_url("**/home/")
    assert pupil.answers.get().typed_value == "9"


def test_a_full_disk_is_not_called_a_lost_connection(calling, pupil):
    is_full = False
    refusal = {"status": 503, "headers": {"X-Divozviri-Trouble": "disk-full"}}
    calling.route("**/0/", lambda route: route.fulfill(**refusal) if is_full else route.continue_())
    # Chromium can let a request slip past a route that was added after the page had loaded.
    calling.reload()
    is_full = True
    calling.keyboard.type("9\n")
    expect(calling.get_by_role("alert")).to_contain_text("Please call a grown-up")
    is_full = False
    expect(calling.get_by_role("alert")).to_have_count(0)
    assert pupil.answers.get().typed_value == "9"


def test_a_tap_on_a_league_in_the_lobby_chooses_it(tablet, pupil):
    tablet.goto(tablet.client.post("/play/", NEW | {"kind": "live"}).url)
    tablet.click("#league-0-product")
    expect(tablet.locator("#league-0-product")).to_have_attribute("aria-pressed", "true")
    assert pupil.seats.get().league == "product"


def test_the_cover_waits_for_the_network_and_then_lifts(tablet, classmate):
    url = tablet.client.post("/play/", NEW | {"kind": "one_device"}).url
    tablet.client.post(f"{url}pupils/{classmate.pk}/", {"picture": classmate.pictures.split()})
    tablet.client.post(url, {"do": "deal"})
    is_cut = False
    # As on a Wi-Fi that is joined and carries nothing: the browser thinks that it is online.
    tablet.route("**/*", lambda route: route.abort() if is_cut else route.continue_())
    tablet.goto(f"{url}?cover=on")
    is_cut = True
    tablet.get_by_role("link", name=re.compile("I am")).click()
    expect(tablet.get_by_role("alert")).to_contain_text("No connection")
    is_cut = False
    expect(tablet.locator("[name=card]").first).to_be_attached()


def test_practice_stops_and_goes_on_with_no_tap(tablet, classroom):
    begun = tablet.client.post("/home/begin/", {"kind": "practice", "league": "sum"})
    tablet.goto(begun.url)
    question = tablet.input_value("[name=question]")
    class_tables.pause_tables(classroom, True)
    expect(tablet.locator("#stage")).to_contain_text("Pause!")
    class_tables.pause_tables(classroom, False)
    expect(tablet.locator("[name=question]")).to_have_value(question)
