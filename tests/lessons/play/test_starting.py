import re
from datetime import timedelta
from random import Random

import pytest
from django.db import transaction

from lessons.answers.models import Answer
from lessons.classrooms.models import Assignment, Pupil
from lessons.play.in_progress import unfinished_seats
from lessons.play.match import Match, seats_at
from lessons.play.models import Seat, StoredMove, Table
from lessons.play.starting import strength_for
from tests.support.cast import client_of
from tests.support.playing import Player, skirmish, table_for

NEW = {"kind": "solo", "game": "horde", "league": "sum", "players": 2}


def start(client, **form):
    assert client.post("/play/", NEW | form).status_code == 302
    return Player(client, Table.objects.latest("pk"))


def finish(player):
    rng = Random(2)
    while player.step(rng):
        pass


def test_anyone_plays_with_no_account_and_nothing_is_recorded(client, db):
    player = start(client, players=4)
    finish(player)
    assert 'id="result"' in player.html
    assert not Answer.objects.exists()


def test_the_projector_seats_the_class_and_records_nothing(as_teacher):
    player = start(as_teacher, kind="projector", game="hold_the_line")
    assert "The class" in player.text
    finish(player)
    assert not Answer.objects.exists()


def test_guests_games_have_a_limit_that_pupils_never_meet(client, as_pupil, monkeypatch):
    monkeypatch.setattr("lessons.accounts.guests.ON_THE_SITE", 1)
    start(client)
    assert "Too many guests" in client.post("/play/", NEW).text
    assert start(as_pupil).match.table.is_in_play


@pytest.mark.parametrize(
    "wrong", [{"game": "chess"}, {"players": 5}, {"league": ""}, {"kind": "live"}]
)
def test_a_game_that_cannot_be_is_chosen_again(client, db, wrong):
    assert "choose the game again" in client.post("/play/", NEW | wrong).text
    assert not Table.objects.exists()


def test_a_pupil_plays_the_assigned_league_on_its_deck(as_pupil, classroom):
    assignment = Assignment.objects.create(
        classroom=classroom, league="product", tables="25", serpents=False
    )
    assert "choose the game again" in as_pupil.post("/play/", NEW).text
    player = start(as_pupil, league="product", game="hold_the_line")
    assert set(player.match.table.piles.splitlines()[0].split()) == {"H2", "H5"}
    finish(player)
    assert set(Answer.objects.values_list("assignment", flat=True)) == {assignment.pk}


def test_a_deck_that_horde_cannot_use_is_refused_with_the_reason(as_pupil, pupil):
    Pupil.objects.update(highest_number=4)
    assert "needs more numbers" in as_pupil.post("/play/", NEW).text


def test_a_game_keeps_for_the_next_sign_in_on_any_device(as_pupil, pupil):
    player = start(as_pupil, game="hold_the_line").step(Random(1))
    as_pupil.post("/done/")
    assert as_pupil.get(player.url).url == "/"
    assert unfinished_seats(pupil).get().get_absolute_url() == player.url
    assert Player(client_of(pupil), player.match.table).fields == player.fields


def test_a_new_game_takes_the_place_of_the_same_unfinished_one(as_pupil, pupil):
    start(as_pupil)
    latest = start(as_pupil)
    assert unfinished_seats(pupil).get().table_id == latest.table_id


def test_a_pupil_who_keeps_winning_meets_a_sharper_bot(pupil):
    assert strength_for(pupil) == "gentle"
    for _game in range(12):
        table_for([pupil, strength_for(pupil)], "horde").seats.filter(number=0).update(score=1)
    assert strength_for(pupil) == "sharp"


def test_a_move_that_was_rolled_back_is_not_remembered(pupil):
    table = skirmish([pupil, "steady"], "H8 H8 H1 H1 H1", "T7 T6 T1 T1 T1")
    with transaction.atomic():
        match = Match(seats_at(table.pk))
        assert match.advance_to(match.game.play(0, "lay H8 T7"))
        transaction.set_rollback(True)
    tick = timedelta(milliseconds=1)
    # Another process makes another move, which gets the same version.
    table.moves.create(number=0, seat=0, notation="lay H8 T6", by_bot=False)
    Table.objects.update(version=match.table.version, changed_at=match.table.changed_at + tick)
    assert [str(move) for _seat, move in Match(seats_at(table.pk)).game.history] == ["lay H8 T6"]


def test_a_game_is_what_is_stored_not_what_a_process_remembers(as_pupil, pupil):
    player = Player(as_pupil, skirmish([pupil, "steady"], "H8 H8 H1 H1 H1", "T7 T7 T1 T1 T1"))
    as_backed_up = Table.objects.get()
    assert player.pick("lay H8 T7").type("15").moves == ["lay H8 T7", "take"]
    StoredMove.objects.all().delete()
    as_backed_up.save()
    assert player.moves == []


def test_after_the_daily_time_stopping_is_suggested_once(as_pupil):
    Pupil.objects.update(seconds_that_day=15 * 60)
    player = start(as_pupil, game="hold_the_line")
    assert "enough for today" in player.text
    assert "lay" in player.post(do="play_on").buttons


def test_a_pupil_who_was_signed_out_meanwhile_does_not_become_a_guest(client, db):
    assert client.post("/play/", NEW | {"as_pupil": ""}).url == "/"
    assert not Table.objects.exists()


def test_again_keeps_the_assignment(as_pupil, classroom):
    twos, _sevens = (
        Assignment.objects.create(classroom=classroom, league="product", tables=table)
        for table in "27"
    )
    player = start(as_pupil, league="product", game="hold_the_line", assignment=twos.pk)
    finish(player)
    assert f'name="assignment" value="{twos.pk}"' in player.html


def test_a_guest_finds_the_way_back_to_an_unfinished_game(client, db):
    assert start(client).url in client.get("/").text


class TestOneDevice:
    @pytest.fixture
    def host(self, as_pupil):
        return start(as_pupil, kind="one_device", game="hold_the_line")

    def sit(self, host, pupil, pictures):
        host.client.post(f"{host.url}pupils/{pupil.pk}/", {"picture": pictures})

    def deal(self, host):
        host.post(do="deal")
        piles = "H3 H4 H8 H9 H5 H1 H1\nT3 T4 T8 T9 T5 T1 T1"
        Table.objects.update(piles=piles, first=0)
        return host.look()

    def test_a_seat_is_taken_only_with_the_pupils_own_pictures(self, host, classmate, stranger):
        self.sit(host, classmate, classmate.pictures.split()[::-1])
        self.sit(host, stranger, stranger.pictures.split())
        assert not Seat.objects.get(number=1).is_taken

    def test_a_cover_hides_the_hands_and_answers_belong_to_the_seats_pupil(
        self, host, pupil, classmate
    ):
        self.sit(host, classmate, classmate.pictures.split())
        self.deal(host).pick("lay H3 T3").type("6")
        assert "Pass to Іван." in host.text
        assert 'class="hand' not in host.html
        Player(host.client, host.match.table, 1).pick("lay H8 T8").type("15")
        assert [each.answers.get().typed_value for each in (pupil, classmate)] == ["6", "15"]

    def test_the_first_hand_is_covered_too(self, host):
        assert 'class="hand' not in host.seat_a_guest().post(do="deal").html

    def test_a_second_tap_seats_no_second_guest(self, as_pupil):
        host = start(as_pupil, kind="one_device", players=4)
        assert len(host.post(do="guest:1").post(do="guest:1").match.humans) == 2

    def test_a_reset_password_ends_the_grant_and_a_bot_may_stand_in(self, host, classmate):
        self.sit(host, classmate, classmate.pictures.split())
        self.deal(host).pick("lay H3 T3").type("6")
        Pupil.objects.filter(pk=classmate.pk).update(pictures="new")
        assert host.client.get(f"/play/{host.table_id}/1/").status_code == 404
        assert len(host.look().post(do="bot:1").moves) > 1

    def test_the_grant_is_for_one_seat_and_ends_with_the_sitting(self, host, classmate):
        own_game = table_for([classmate, "steady"], "horde")
        self.sit(host, classmate, classmate.pictures.split())
        assert host.client.get(f"/play/{own_game.pk}/0/").status_code == 404
        host.client.post("/done/")
        assert host.client.get(f"/play/{host.table_id}/1/").url == "/"

    @pytest.mark.parametrize("game", ["hold_the_line", "horde"])
    def test_the_covers_lead_three_guests_and_a_bot_to_the_end(self, client, db, game):
        player = start(client, kind="one_device", game=game, players=4)
        player.seat_a_guest().seat_a_guest().post(do="deal")
        rng = Random(3)
        while 'id="result"' not in player.html:
            if cover := re.search(r'cover" href="/play/\d+/(\d)/', player.html):
                player = Player(client, player.match.table, int(cover[1]))
            else:
                assert player.step(rng)
