"""At one device no child plays, sees or spends what is another's."""

import re
from datetime import timedelta
from html import unescape
from random import Random
from unittest.mock import patch

import pytest
from django.test import Client
from django.utils import timezone

from lessons.classrooms.models import Pupil
from lessons.play.models import Seat, Table
from tests.support.cast import client_of
from tests.support.playing import Player

# The host leads, and holds a serpent. The classmate replies.
DEAL = "H6 H6 T3 S  H1 H1 T1 T1  " + " ".join(f"{kind}{n}" for kind in "HT" for n in range(1, 10))


def sit(client, url, pupil):
    return client.post(f"{url}pupils/{pupil.pk}/", {"picture": pupil.pictures.split()})


def gather(client, *pupils, players=2):
    new = {"kind": "one_device", "game": "horde", "league": "sum", "players": players}
    url = client.post("/play/", new).url
    for pupil in pupils:
        sit(client, url, pupil)
    return Player(client, Table.objects.latest("pk"))


def deal(host):
    host.post(do="deal")
    Table.objects.update(piles=DEAL, first=0)
    return host.look()


def follow(player, pattern):
    """Tap the link whose address, or whose text, has the pattern."""
    links = re.findall(r'<a [^>]*href="([^"]+)"(.*?)</a>', player.html, re.S)
    player.url = unescape(next(to for to, text in links if re.search(pattern, to + text)))
    return player.look()


def shows_a_hand(player):
    return 'class="pick' in player.html


@pytest.fixture
def covered(as_pupil, classmate):
    """The host has led, and the cover is down for the classmate."""
    return deal(gather(as_pupil, classmate)).pick("lay H6 T3").type("9")


@pytest.fixture
def nobodys(classroom):
    client = Client()
    client.get("/class/", {"code": classroom.code})
    return client


def test_leaving_the_lobby_gets_everyone_up(as_pupil, classmate):
    host = gather(as_pupil, classmate)
    as_pupil.post(host.url, {"do": "leave"})
    assert "Back to the table" not in as_pupil.get("/play/together/").text
    assert as_pupil.post(f"/play/{host.table_id}/1/", {"do": "deal"}).status_code == 404
    assert not classmate.seats.exists()


def test_a_seat_is_always_called_by_its_players_name(as_pupil):
    host = deal(gather(as_pupil))
    assert re.findall(r"<b>(.*?)</b>", host.html)[0] == "Мар’яна"


@pytest.mark.parametrize("is_signed_in", [False, True])
def test_after_home_a_pupils_seat_needs_the_pictures_again(
    is_signed_in, nobodys, as_pupil, classmate
):
    client = as_pupil if is_signed_in else nobodys
    host = deal(gather(client, classmate)).pick("lay H6 T3").type("9")
    theirs = f"/play/{host.table_id}/1/"
    client.get("/")
    assert client.get(theirs).status_code != 200
    assert f"{host.url}?cover=on" in client.get("/play/").text
    assert f"{host.url}pupils/{classmate.pk}/" in host.look().html
    assert not shows_a_hand(host)
    assert sit(client, host.url, classmate).url == theirs
    assert Player(client, host.match.table, 1).pick("lay T1").type("7")
    assert classmate.answers.get().is_right


@pytest.mark.parametrize(("minutes", "status"), [(9, 200), (11, 302)])
def test_a_device_left_lying_forgets_its_pupils_as_a_sign_in_does(
    nobodys, classmate, minutes, status
):
    host = deal(gather(nobodys, classmate))
    later = timezone.now() + timedelta(minutes=minutes)
    with patch("django.utils.timezone.now", return_value=later):
        host.look()
        assert nobodys.get(f"/play/{host.table_id}/1/").status_code == status


def test_the_way_back_to_the_table_is_under_the_cover(as_pupil, classmate):
    host = deal(gather(as_pupil, classmate)).pick("lay H6 T3")
    host.url += "?cover=on"
    assert "Pass to Мар’яна" in host.look().text
    assert not host.is_asked
    assert follow(host, "I am").is_asked


def test_a_deal_that_comes_by_a_poll_is_covered_too(as_pupil, classmate, as_teacher):
    host = gather(as_pupil, classmate)
    start = {"do": "deal", "table": host.table_id}
    as_teacher.post(f"/classes/{classmate.classroom_id}/tables/", start)
    Table.objects.update(first=0, piles=DEAL)
    host.poll()
    assert "Pass to Мар’яна" in host.text
    assert not shows_a_hand(host)


def test_a_host_who_was_signed_out_finds_the_table_again(covered, pupil):
    covered.client.post("/done/")
    assert f"{covered.url}?cover=on" in client_of(pupil).get("/play/together/").text


def test_a_tap_on_a_name_under_the_cover_spends_nothing_and_shows_no_hand(covered):
    follow(covered, "cover=snatch")
    assert "Мар’яна, do you want to spend your serpent?" in covered.text
    assert not shows_a_hand(covered)
    assert "Pass to Іван" in covered.post(do="cover").text
    assert covered.moves == ["lay H6 T3"]


def test_after_a_snatch_the_cover_is_down_even_for_the_snatcher(covered):
    follow(covered, "cover=snatch").post(do="snatch")
    assert covered.moves[1] == "snatch"
    assert "Pass to" in covered.text
    assert not shows_a_hand(covered)


def test_a_snatchers_call_is_theirs_and_leads_back_under_the_cover(as_pupil, pupil, classmate):
    third = Pupil.objects.create(classroom=pupil.classroom, given_name="Ґанна")
    host = deal(gather(as_pupil, classmate, third, players=3))
    Table.objects.update(piles=DEAL.replace("S  H1 H1 T1 T1", "T3  H1 H1 T1 T1  H2 H2 T2 S"))
    snatcher = follow(host.look().pick("lay H6 T3").type("9"), "Ґанна").post(do="snatch")
    assert "cover=snatch" in re.search(r'hx-post="([^"]+)"', snatcher.html)[1]
    assert not shows_a_hand(snatcher.type("9"))
    assert third.answers.get().is_right


def test_a_deal_with_no_serpent_offers_no_snatch(covered):
    assert "cover=snatch" in covered.html
    Table.objects.update(piles=DEAL.replace("S", "T3"))
    assert "cover=snatch" not in covered.look().html


def test_a_bot_stands_in_for_one_who_has_gone_but_never_for_the_last(covered):
    players = covered.client.get(f"{covered.url}?players").text
    assert re.findall(r'value="(bot:\d)"', players) == ["bot:0", "bot:1"]
    covered.post(do="bot:1").post(do="bot:0")
    assert [seat.bot for seat in covered.match.seats] == ["", "steady"]
    assert len(covered.post(do="come_back:1").match.humans) == 2


def test_again_seats_the_same_players_in_their_leagues_once(nobodys, pupil, classmate):
    host = gather(nobodys, pupil, classmate, players=4).post(do="league2:product")
    host.post(do="deal")
    rng = Random(1)
    while host.match.game.turn is not None:
        assert Player(nobodys, host.match.table, host.match.awaited()[0].number).step(rng)
    first, second = (nobodys.post(host.url, {"do": "again"}).url for _tap in range(2))
    assert first == second
    seats = Seat.objects.filter(table__ended_at=None)
    assert [(seat.is_guest, seat.pupil, seat.league) for seat in seats] == [
        (True, None, "sum"),
        (False, pupil, "sum"),
        (False, classmate, "product"),
        (False, None, "sum"),
    ]
    assert nobodys.get(seats[2].get_absolute_url()).status_code == 200
    nobodys.post(first, {"do": "leave"})
    assert 'id="do-deal"' in nobodys.post(host.url, {"do": "again"}, follow=True).text


def test_the_device_hears_of_the_teachers_end_with_no_tap(covered, as_teacher, classroom):
    as_teacher.post(f"/classes/{classroom.pk}/tables/", {"do": "end"})
    covered.poll()
    assert "This game is over" in covered.text
