"""Real threads on a real database: of simultaneous requests one wins, and none fails."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.test import Client

from lessons.answers.mastery import masteries_of
from lessons.answers.models import Answer, Question
from lessons.answers.rounds import put_off
from lessons.classrooms.models import Pupil
from lessons.curriculum.evidence.pace import FIRST_COPIES
from lessons.play import bots
from tests.support.cast import client_of
from tests.support.journeys import begin
from tests.support.playing import Player, horde, skirmish

pytestmark = pytest.mark.django_db(transaction=True)
ROUNDS = range(4)


def at_once(*requests):
    """Each request is a player and a form. Returns the pages."""
    start = Barrier(len(requests))

    def send(request):
        player, form = request
        client = Client()
        client.cookies.update(player.client.cookies)
        start.wait()
        try:
            return client.post(player.url, player.fields | form, headers={"HX-Request": "true"})
        finally:
            connection.close()

    with ThreadPoolExecutor(len(requests)) as threads:
        responses = list(threads.map(send, requests))
    assert {response.status_code for response in responses} == {200}
    return [response.text for response in responses]


def test_an_answer_sent_five_times_at_once_counts_once(as_pupil, pupil):
    for done in ROUNDS:
        player = Player(as_pupil, skirmish([pupil, "steady"], "H8 H8 H1 H1 H1", "T7 T7 T1 T1 T1"))
        player.pick("lay H8 T7")
        at_once(*[(player, {"typed": "15"})] * 5)
        assert player.moves == ["lay H8 T7", "take"]
        assert Answer.objects.count() == done + 1


def test_of_different_moves_at_once_one_is_made(pupil, classmate):
    clients = client_of(pupil), client_of(classmate)
    for _round in ROUNDS:
        table = skirmish([pupil, classmate], "H2 H2 H8 H8 H1", "T2 T2 T7 T7 T1")
        Player(clients[0], table).pick("lay H2 T2").type("4")
        defender = Player(clients[1], table, 1)
        at_once(*[(defender, {"do": "take"}), (defender, {"do": "lay", "card": ["H8", "T7"]})] * 2)
        if defender.look().is_asked:
            defender.type("15")
        assert defender.moves[1:] in (["take"], ["lay H8 T7"])


def test_of_two_snatches_at_once_one_wins_and_the_other_is_told_why(pupil, classmate):
    third = Pupil.objects.create(classroom=pupil.classroom, given_name="Ґанна")
    clients = [client_of(each) for each in (pupil, classmate, third)]
    for done in ROUNDS:
        table = horde([pupil, classmate, third], "H6 H6 T3 T3  H1 H1 T1 S  H2 H2 T2 S")
        Player(clients[0], table).pick("lay H6 T3").type("9")
        rivals = [Player(clients[seat], table, seat).pick("snatch") for seat in (1, 2)]
        pages = at_once(*[(rival, {"typed": "9"}) for rival in rivals])
        assert rivals[0].moves == ["lay H6 T3", "snatch"]
        told = ["You keep your serpent" in page for page in pages]
        assert told == ["S" in hand for hand in rivals[0].match.game.hands[1:]]
        assert sorted(told) == [False, True]
        assert Answer.objects.count() == 3 * (done + 1)


def test_a_bot_thinks_outside_any_transaction(as_pupil, pupil, monkeypatch):
    in_a_transaction = []

    def watched(*args, choose=bots.choose, **kwargs):
        in_a_transaction.append(connection.in_atomic_block)
        return choose(*args, **kwargs)

    monkeypatch.setattr(bots, "choose", watched)
    player = Player(as_pupil, skirmish([pupil, "sharp"], "H2 H2 H8 H8 H1", "T2 T2 T7 T7 T1"))
    player.pick("lay H2 T2").type("4")
    assert set(in_a_transaction) == {False}


def test_a_bot_chooses_from_the_mastery_that_the_answer_leaves(as_pupil, pupil, monkeypatch):
    consulted = []
    monkeypatch.setattr(bots, "need", lambda mastery, *_: consulted.append(mastery) or 0.0)
    player = Player(as_pupil, skirmish([pupil, "steady"], "H2 H2 H8 H6 H1", "T2 T2 T7 T5 T1"))
    player.pick("lay H2 T2").type("4")
    stored = masteries_of([pupil])[pupil.pk, "sum"]
    assert consulted
    assert all(mastery == stored for mastery in consulted)
    assert [memory.answers for memory in stored.memories.values()] == [1]


def test_a_crash_while_the_bots_think_loses_nothing_once_the_answer_is_sent_again(
    as_pupil, pupil, monkeypatch
):
    player = Player(as_pupil, skirmish([pupil, "steady"], "H8 H8 H1 H1 H1", "T7 T7 T1 T1 T1"))
    player.pick("lay H8 T7")
    with monkeypatch.context() as crash:
        crash.setattr(bots, "choose", None)
        with pytest.raises(TypeError):
            player.type("15")
    assert (player.moves, Answer.objects.count()) == ([], 0)
    assert player.type("15").moves == ["lay H8 T7", "take"]
    assert Answer.objects.count() == 1


def test_any_request_wakes_a_bot_whose_reply_was_never_stored(as_pupil, pupil):
    player = Player(as_pupil, skirmish([pupil, "steady"], "H8 H8 H1 H1 H1", "T7 T7 T1 T1 T1"))
    match = player.match
    match.advance_to(match.game.play(0, "lay H8 T7"))
    assert player.look().moves == ["lay H8 T7", "take"]


def test_of_different_lays_at_once_one_is_asked_and_that_one_is_made(as_pupil, pupil):
    for _round in ROUNDS:
        player = Player(as_pupil, skirmish([pupil, "steady"], "H8 H2 H1 H1 H1", "T7 T7 T1 T1 T1"))
        at_once(*[(player, {"do": "lay", "card": [head, "T7"]}) for head in ("H8", "H2")] * 2)
        asked = player.match.seats[0].round.questions.get()
        assert player.look().answer_right().moves[0] == f"lay {asked.cards}"


def test_of_cards_laid_again_and_new_cards_at_once_one_question_opens(as_pupil, pupil):
    for _round in ROUNDS:
        player = Player(as_pupil, skirmish([pupil, "steady"], "H8 H2 H1 H1 H1", "T7 T7 T1 T1 T1"))
        round_ = player.pick("lay H8 T7").match.seats[0].round
        put_off(round_)
        player.look()
        at_once(*[(player, {"do": "lay", "card": [head, "T7"]}) for head in ("H8", "H2")] * 2)
        asked = Question.objects.get(open_in=round_)
        assert player.look().answer_right().moves[0] == f"lay {asked.cards}"


def test_an_answer_in_practice_sent_five_times_at_once_leads_to_one_next_question(as_pupil):
    walker = begin(as_pupil, kind="practice", league="sum")
    for done in (FIRST_COPIES + each for each in ROUNDS):
        pages = at_once(*[(walker, {"typed": walker.task.right})] * 5)
        assert (Answer.objects.count(), Question.objects.count()) == (done + 1, done + 2)
        next_one = f'name="question" value="{walker.look().fields["question"]}"'
        assert all(next_one in page for page in pages)


def test_answers_from_two_devices_at_once_both_reach_mastery(pupil):
    walkers = [
        begin(client_of(pupil), kind=kind, league="sum") for kind in ("practice", "placement")
    ]
    for _round in ROUNDS:
        at_once(*[(walker, {"typed": walker.look().task.right}) for walker in walkers])
    memories = masteries_of([pupil])[pupil.pk, "sum"].memories.values()
    assert sum(memory.answers for memory in memories) == 2 * len(ROUNDS)
