from datetime import timedelta
from random import Random

import pytest
from django.urls import reverse
from django.utils import timezone

from lessons.answers.models import Answer, Question
from lessons.classrooms.erasure import erase
from lessons.play.expiry import remove_guests_games
from lessons.play.models import Seat, Table
from tests.support.families import childs_device, home_device, make_family
from tests.support.playing import Player


def open_table(client, kind, game="horde", league="sum", players=2):
    form = {"kind": kind, "game": game, "league": league, "players": players}
    table_id = client.post(reverse("play:new"), form).url.split("/")[2]
    return Table.objects.get(pk=table_id)


def join(client, table, **form):
    return client.post(reverse("play:join", args=[table.pk]), form)


def seated(table):
    return [(seat.pupil, seat.is_grown_up, seat.league) for seat in table.seats.all()]


def play(*players, steps=12):
    rng = Random(0)
    for _step in range(steps):
        for player in players:
            player.look().step(rng)


def test_a_sibling_and_a_grown_up_sit_down_at_one_device_with_a_tap_each(younger, elder):
    device = childs_device(younger)
    table = open_table(device, "one_device", players=3)
    device.post(reverse("play:pictures", args=[table.pk, 0, elder.pk]))
    lobby = Player(device, table).post(do="grown_up:2")
    assert "Grown-up" in lobby.text
    expected = [(younger, False, "sum"), (elder, False, "product"), (None, True, "product")]
    assert seated(table) == expected
    lobby.post(do="league2:number").post(do="deal")
    Table.objects.update(ended_at=timezone.now())
    device.post(lobby.url, {"do": "again"})
    assert seated(Table.objects.latest("pk")) == [*expected[:2], (None, True, "number")]


def test_a_grown_up_plays_live_in_a_harder_league_and_in_nobody_s_record(at_home, younger):
    tablet = childs_device(younger)
    table = open_table(tablet, "live")
    assert "Леся" in at_home.get(reverse("play:together")).text
    for _tap in range(2):
        assert join(at_home, table).url == f"/play/{table.pk}/1/"
    play(Player(tablet, table), Player(at_home, table, 1))
    asked = Question.objects.filter(is_solved=True).values_list("pupil", "league")
    assert set(asked) == {(younger.pk, "sum"), (None, "product")}
    assert set(Answer.objects.values_list("pupil", "league")) == {(younger.pk, "sum")}
    assert tablet.get(f"/play/{table.pk}/1/").status_code == 404


def test_a_child_joins_the_one_table_that_a_grown_up_s_two_taps_open(at_home, younger):
    table = open_table(at_home, "live", league="product")
    assert open_table(at_home, "live", league="product") == table
    tablet = childs_device(younger)
    assert "Grown-up" in tablet.get(reverse("play:together")).text
    join(tablet, table)
    assert seated(table) == [(None, True, "product"), (younger, False, "sum")]


def test_a_grown_up_comes_back_to_a_live_seat_only_once_it_is_left(family, at_home, younger):
    table = open_table(childs_device(younger), "live")
    join(at_home, table)
    other = home_device(family)
    assert join(other, table).url == reverse("play:together")
    Seat.objects.filter(number=1).update(seen_at=timezone.now() - timedelta(minutes=1))
    assert other.get(join(other, table).url).status_code == 200


def test_a_grown_up_comes_back_to_one_device_after_the_child_has_signed_in_again(younger):
    device = childs_device(younger)
    table = open_table(device, "one_device")
    host = Player(device, table).post(do="grown_up:1").post(do="deal")
    childs_device(younger, device)
    assert device.get(f"/play/{table.pk}/1/").status_code == 404
    assert "grown_up_is_back:1" in device.get(f"{host.url}?players").text
    assert device.post(host.url, {"do": "grown_up_is_back:1"}, follow=True).status_code == 200


def test_only_the_family_s_own_grown_ups_can_sit_down(client, younger, as_pupil):
    table = open_table(childs_device(younger), "live")
    assert join(client, table).url == reverse("signin:start")
    assert join(home_device(make_family("neighbour")), table).status_code == 404
    at_school = open_table(as_pupil, "one_device")
    Player(as_pupil, at_school).post(do="grown_up:1")
    assert not Seat.objects.filter(is_grown_up=True).exists()


def test_a_child_who_was_signed_out_meanwhile_does_not_sit_as_a_grown_up(at_home, younger):
    table = open_table(childs_device(younger), "live")
    assert join(at_home, table, as_pupil="").url == reverse("signin:start")


@pytest.mark.parametrize("address", ["play:new", "paper:hand_over"])
def test_a_parent_is_signed_out_before_any_table(as_parent, address):
    assert as_parent.get(reverse(address)).url == reverse("families:hand_over")
    page = as_parent.post(reverse("families:hand_over"), {"to": "together"}, follow=True)
    assert "Open a table" in page.text
    assert not page.wsgi_request.user.is_authenticated


def test_the_limit_on_guests_refuses_no_grown_up(at_home, client, monkeypatch):
    monkeypatch.setattr("lessons.accounts.guests.ON_THE_SITE", 1)
    for device in at_home, client, at_home:
        open_table(device, "solo")
    form = {"kind": "solo", "game": "horde", "league": "sum", "players": 2}
    assert "Too many guests" in client.post(reverse("play:new"), form).text


def test_a_grown_up_s_games_last_as_long_as_the_family(transactional_db, family, at_home, client):
    own, _guests = (open_table(each, "solo") for each in (at_home, client))
    play(Player(at_home, own), steps=4)
    long_ago, asked = timezone.now() - timedelta(days=30), Question.objects.count()
    Table.objects.update(changed_at=long_ago)
    Question.objects.update(asked_at=long_ago)
    remove_guests_games()
    assert list(Table.objects.all()) == [own]
    assert Question.objects.count() == asked > 0
    erase(family)
    remove_guests_games()
    assert not Table.objects.exists()
