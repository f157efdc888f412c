"""At a live table nobody waits without a way on, and no typed answer is dropped."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from lessons.classrooms.models import Assignment, Pupil
from lessons.play.models import Seat, Table
from tests.support.cast import client_of
from tests.support.journeys import begin
from tests.support.playing import Player, horde, skirmish

HANDS = "H6 H6 T3 T3  H1 H1 T1 T1"
NEW = {"kind": "live", "game": "horde", "league": "sum", "players": 2}
HTMX = {"HX-Request": "true"}


@pytest.fixture
def players(pupil, classmate):
    table = horde([pupil, classmate], HANDS)
    return Player(client_of(pupil), table, 0), Player(client_of(classmate), table, 1)


@pytest.fixture
def teacher_does(as_teacher, classroom):
    url = f"/classes/{classroom.pk}/tables/"
    return lambda does, **form: as_teacher.post(url, {"do": does, **form}, follow=True)


def stand_still(seconds):
    Table.objects.update(changed_at=timezone.now() - timedelta(seconds=seconds))


def poll_seconds(player):
    return int(re.search(r'/poll/[^>]+hx-trigger="every (\d+)s"', player.look().html)[1])


def word_on(html):
    return re.search(r'hx-get="(/play/invitation/[^"]+)"', html)[1].replace("&amp;", "&")


def test_a_child_who_walks_off_with_the_page_open_keeps_the_others_for_a_minute(players):
    walker, waiter = players
    stand_still(55)
    assert waiter.look().post(do="bot:0").moves == []
    stand_still(61)
    walker.poll()
    waiter.poll()
    assert "Мар’яна is taking a long time" in waiter.text
    assert waiter.post(do="bot:0").moves == ["lay H6 T3"]


def test_a_child_who_is_still_trying_is_not_replaced(players):
    trier, waiter = players
    trier.pick("lay H6 T3")
    stand_still(61)
    trier.type("8")
    assert "bot:0" not in waiter.look().buttons
    assert waiter.post(do="bot:0").moves == []


def test_only_the_player_who_is_needed_can_be_replaced(players):
    stand_still(61)
    assert players[0].post(do="bot:1").match.seats[1].character == ""


def test_listening_to_the_teacher_is_not_keeping_anyone_waiting(players, teacher_does):
    teacher_does("pause")
    stand_still(300)
    teacher_does("resume")
    assert "bot:0" not in players[1].look().buttons


@pytest.mark.parametrize(("typed", "is_right"), [("9", True), ("8", False)])
def test_an_answer_counts_after_a_bot_has_taken_the_seat_and_brings_it_back(
    players, pupil, typed, is_right
):
    slow, waiter = players
    slow.pick("lay H6 T3")
    stand_still(61)
    waiter.post(do="bot:0")
    slow.poll()
    assert slow.is_asked
    assert ("Your answer counts" in slow.type(typed).text) == is_right
    assert pupil.answers.get().is_right == is_right
    assert (slow.moves, slow.match.seats[0].character) == (["lay H6 T3"], "")


def test_an_answer_that_comes_after_the_end_is_kept_and_makes_no_move(players, pupil, teacher_does):
    late = players[0].pick("lay H6 T3")
    teacher_does("end")
    assert "This game is over" in late.type("9").text
    assert (pupil.answers.get().is_right, late.moves) == (True, [])


class TestOpeningATable:
    def test_two_taps_open_one_table(self, as_pupil):
        assert as_pupil.post("/play/", NEW).url == as_pupil.post("/play/", NEW).url
        assert Table.objects.count() == 1

    def test_two_taps_leave_one_table_open_at_one_device(self, as_pupil):
        urls = [as_pupil.post("/play/", NEW | {"kind": "one_device"}).url for _tap in range(2)]
        assert Table.objects.get(ended_at=None).seats.first().get_absolute_url() == urls[1]

    def test_a_second_tap_that_comes_after_the_friend_leads_to_their_game(
        self, as_pupil, classmate
    ):
        first = as_pupil.post("/play/", NEW).url
        client_of(classmate).post(f"/play/{Table.objects.get().pk}/join/")
        assert as_pupil.post("/play/", NEW).url == first

    def test_another_choice_closes_the_table_that_the_pupil_was_waiting_at(self, as_pupil):
        as_pupil.post("/play/", NEW)
        as_pupil.post("/play/", NEW | {"players": 3})
        assert Table.objects.get(ended_at=None).seats.count() == 3

    def test_so_does_sitting_down_with_a_friend(self, as_pupil, classmate):
        client_of(classmate).post("/play/", NEW)
        friends = Table.objects.get()
        as_pupil.post("/play/", NEW)
        as_pupil.post(f"/play/{friends.pk}/join/")
        assert Table.objects.get(ended_at=None) == friends

    def test_a_second_tap_on_leave_leads_home_too(self, as_pupil):
        url = as_pupil.post("/play/", NEW).url
        assert [as_pupil.post(url, {"do": "leave"}).url for _tap in range(2)] == ["/", "/"]

    @pytest.mark.parametrize(("assigned", "league"), [(False, "product"), (True, "number")])
    def test_whoever_takes_the_last_seat_chooses_among_their_own_leagues(
        self, as_pupil, classmate, assigned, league
    ):
        if assigned:
            Assignment.objects.create(classroom=classmate.classroom, pupil=classmate, league=league)
        as_pupil.post("/play/", NEW)
        client = client_of(classmate)
        assert ('name="league" value="product"' in client.get("/play/together/").text) != assigned
        client.post(f"/play/{Table.objects.get().pk}/join/", {"league": "product"})
        assert classmate.seats.get().league == league


class TestPolling:
    def test_only_the_player_who_is_next_asks_every_second(self, pupil, classmate):
        third = Pupil.objects.create(classroom=pupil.classroom, given_name="Ґанна")
        pupils = [pupil, classmate, third]
        table = horde(pupils, f"{HANDS}  H2 H2 T2 T2")
        players = [Player(client_of(each), table, at) for at, each in enumerate(pupils)]
        assert [poll_seconds(player) for player in players] == [5, 1, 2]

    def test_a_question_needs_no_news(self, pupil, classmate):
        table = skirmish([pupil, classmate], "H8 H8 H2 H2 H1", "T7 T7 T3 T3 T1")
        Player(client_of(pupil), table).pick("lay H8 T7").type("15")
        assert poll_seconds(Player(client_of(pupil), table).post(do="call")) == 1
        assert poll_seconds(Player(client_of(classmate), table, 1).post(do="call")) == 5

    def test_a_game_against_bots_has_no_poll_of_its_own(self, as_pupil, pupil):
        assert "/poll/" not in Player(as_pupil, horde([pupil, "steady"], HANDS)).html


class TestTheTeachersWord:
    def test_an_invitation_comes_with_the_next_answer(self, as_pupil, teacher_does):
        walker = begin(as_pupil, kind="practice", league="sum")
        teacher_does("horde")
        assert "Your table is ready" in walker.post(typed=walker.task.right).html

    def test_an_invitation_goes_when_its_table_is_ended(self, as_pupil, teacher_does):
        asks = word_on(as_pupil.get("/home/").text)
        teacher_does("horde")
        invited = as_pupil.get(asks, headers=HTMX).text
        assert "Your table is ready" in invited
        assert as_pupil.get(word_on(invited), headers=HTMX).status_code == 204
        teacher_does("end")
        withdrawn = as_pupil.get(word_on(invited), headers=HTMX)
        assert (withdrawn.status_code, "is ready" in withdrawn.text) == (200, False)

    def test_seating_everyone_leaves_nobody_in_a_lobby(self, as_pupil, teacher_does):
        as_pupil.post("/play/", NEW)
        host = Player(as_pupil, Table.objects.get())
        teacher_does("horde")
        host.poll()
        assert "Your table is ready" in host.text
        assert Table.objects.get(ended_at=None).is_dealt

    def test_a_pupil_who_was_away_from_a_game_hears_of_the_new_seat(
        self, players, pupil, teacher_does
    ):
        pupil.seats.update(seen_at=timezone.now() - timedelta(seconds=30))
        teacher_does("horde")
        players[0].poll()
        assert "Your table is ready" in players[0].text

    def test_practice_stops_for_a_pause_and_loses_no_answer(self, as_pupil, pupil, teacher_does):
        walker = begin(as_pupil, kind="practice", league="sum")
        asks, answers = word_on(walker.html), pupil.answers.count()
        teacher_does("pause")
        assert "HX-Refresh" in as_pupil.get(asks, headers=HTMX)
        paused = walker.post(typed=walker.task.right).html
        assert "Pause!" in paused
        assert 'name="question"' not in paused
        assert pupil.answers.count() == answers + 1
        assert as_pupil.get(word_on(paused), headers=HTMX).status_code == 204
        teacher_does("resume")
        assert "HX-Refresh" in as_pupil.get(word_on(paused), headers=HTMX)

    def test_a_game_against_bots_hears_of_a_pause_with_no_tap(self, as_pupil, pupil, teacher_does):
        asks = word_on(Player(as_pupil, horde([pupil, "steady"], HANDS)).html)
        teacher_does("pause")
        assert "HX-Refresh" in as_pupil.get(asks, headers=HTMX)


class TestTheTeacher:
    def rows(self, teacher_does):
        (table,) = teacher_does("resume").context["tables"]
        return [(player.doing, player.minutes) for player in table.players]

    def test_sees_who_is_needed_who_has_not_come_and_who_is_away(
        self, pupil, classmate, teacher_does
    ):
        Player(client_of(pupil), horde([pupil, classmate], HANDS))
        stand_still(130)
        assert self.rows(teacher_does) == [("on-turn", 2), ("invited", 0)]
        Seat.objects.update(seen_at=timezone.now() - timedelta(seconds=30))
        assert self.rows(teacher_does) == [("away", 2), ("away", 0)]

    def test_hands_one_seat_to_a_bot_and_back(self, players, teacher_does):
        table = players[0].table_id
        assert "a bot is playing" in teacher_does("bot:0", table=table).text
        players[1].poll()
        assert players[1].moves == ["lay H6 T3"]
        teacher_does("come_back:0", table=table)
        assert len(players[0].match.humans) == 2

    def test_ends_one_table(self, players, pupil, classmate, teacher_does):
        other = horde([pupil, classmate], HANDS)
        teacher_does("end", table=players[0].table_id)
        assert Table.objects.get(ended_at=None) == other
        assert "over already" in teacher_does("end", table=players[0].table_id).text

    def test_starts_a_table_that_is_gathering(self, as_pupil, teacher_does):
        as_pupil.post("/play/", NEW)
        teacher_does("deal", table=Table.objects.get().pk)
        assert Table.objects.get().is_in_play

    @pytest.mark.parametrize("does", ["end", "bot:0"])
    def test_cannot_touch_another_classs_table(self, stranger, teacher_does, does):
        table = horde([stranger, "steady"], HANDS, kind="live")
        teacher_does(does, table=table.pk)
        assert Table.objects.get(ended_at=None).seats.first().bot == ""

    def test_is_told_that_nobody_plays_on_a_full_disk(self, players, teacher_does, monkeypatch):
        monkeypatch.setattr("lessons.common.disk.is_full", lambda: True)
        page = teacher_does("resume").text
        assert "Held up by the full disk: 2" in page
        assert "Playing: 0" in page
