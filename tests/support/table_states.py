"""Every state of a seat's screen. Each function plays up to it, and returns the player there."""

from datetime import timedelta
from random import Random

from django.db.models import Value
from django.db.models.functions import Concat
from django.utils import timezone

from games.leagues import League
from games.moves import TAKE
from lessons.classrooms.models import Pupil
from lessons.curriculum.facts import Fact
from lessons.curriculum.kinds.inverse import Inverse
from lessons.play.models import Seat, Table
from lessons.tables import class_tables
from tests.support.cast import client_of
from tests.support.playing import Player, horde, skirmish, table_for
from tests.support.reports import attempt, practise

STATES = {}
BOTS = ["gentle", "steady", "steady"]
FOUR_HANDS = "H6 H6 T3 T3  H2 H2 T2 T2  H1 H1 T1 T1"


def state(reach):
    STATES[reach.__name__] = reach
    return reach


@state
def attack(client, pupil, classmate):
    table = skirmish([pupil, "gentle"], "H3 H8 H1 H1 H4", "T4 T7 T1 T1 T9", league="product")
    return Player(client, table)


@state
def own_call(*cast):
    return attack(*cast).pick("lay H8 T7")


@state
def hint(*cast):
    return own_call(*cast).type("54")


@state
def worked_answer(*cast):
    return hint(*cast).type("55")


@state
def missed_fierce_beast(*cast):
    return attack(*cast).pick("lay H3 T7").type("21")


@state
def rivals_call(client, pupil, classmate):
    heads, tails = "H2 S H7 H7 H9", "T4 T7 T5 T5 S"
    return Player(client, skirmish([pupil, "steady"], heads, tails, league="number", first=1))


def hidden_attack(players, **options):
    """A bot opens with 8 and 5. At these tables' seed, a first move's tail may hide."""
    return skirmish(players, "H9 H2 H8 H8 H1", "T7 T2 T5 T5 T1", first=1, **options)


@state
def hidden_card(client, pupil, classmate):
    practise(pupil, "sum", "85", times=2)
    attempt(pupil, Inverse.of(Fact(League.SUM, 2, 1)))
    return Player(client, hidden_attack([pupil, "steady"]))


@state
def hidden_card_hint(*cast):
    return hidden_card(*cast).type("6")


@state
def defence(*cast):
    return rivals_call(*cast).type("75")


@state
def serpent_call(*cast):
    return defence(*cast).pick("lay H2 T4 S").type("24")


@state
def twenty_cards(client, pupil, classmate):
    heads, tails = (" ".join(f"{kind}{7 * n % 9 + 1}" for n in range(45)) for kind in "HT")
    table = table_for([pupil, *BOTS], "hold_the_line", [heads, tails], first=3)
    player = Player(client, table)
    match = player.match
    game = match.game
    while len(game.hands[0]) < 20 or game.turn != 0:
        game = game.play(game.turn, TAKE if game.attack else game.legal_moves(game.turn)[0])
    match.advance_to(game)
    player.look().answer_right()
    return player.look().answer_right() if player.look().is_asked else player


@state
def lead(client, pupil, classmate):
    return Player(client, horde([pupil, *BOTS], f"H4 H5 T9 T7  {FOUR_HANDS}"))


@state
def reply(client, pupil, classmate):
    table = horde([pupil, "steady"], "H4 H8 T9 S  H6 H6 T3 T3", first=1)
    return Player(client, table).type("9")


@state
def sum_hint(*cast):
    return reply(*cast).pick("lay T9").type("14")


@state
def chance_to_snatch(client, pupil, classmate):
    return Player(client, horde([pupil, *BOTS], f"H4 H5 T9 S  {FOUR_HANDS}", first=1))


@state
def bank(client, pupil, classmate):
    return Player(client, horde([pupil, *BOTS], f"H4 H3 T6 T7  {FOUR_HANDS}"))


@state
def second_bank(*cast):
    return bank(*cast).pick("bank H4 T6").type("20")


@state
def both_serpents(client, pupil, classmate):
    return (
        Player(client, horde([pupil, *BOTS], f"H4 T9 S S  {FOUR_HANDS}"))
        .pick("lay H4 T9")
        .type("13")
    )


@state
def horde_total(client, pupil, classmate):
    player = Player(
        client, table_for([pupil, "gentle"], "horde", ["H4 H3 T6 T7 H2 T8 H2 T8 H5 T5 H1 T9"])
    )
    rng = Random(1)
    while "Add up" not in player.text:
        player.step(rng)
    return player


@state
def ending(*cast):
    return horde_total(*cast).answer_right()


@state
def enough_for_today(client, pupil, classmate):
    Pupil.objects.filter(pk=pupil.pk).update(seconds_that_day=3600)
    player = attack(client, pupil, classmate)
    Pupil.objects.filter(pk=pupil.pk).update(seconds_that_day=3600)
    return player


@state
def waiting(client, pupil, classmate):
    Pupil.objects.filter(pk=pupil.pk).update(seconds_that_day=0)
    third, _ = Pupil.objects.get_or_create(classroom=pupil.classroom, given_name="Олександрина")
    client_of(third)
    table = horde([pupil, classmate, third, "steady"], f"H4 H5 T9 S  {FOUR_HANDS}", first=1)
    Player(client_of(classmate), table, 1).pick("lay H6 T3").type("9")
    return Player(client, table)


@state
def classmate_away(*cast):
    player = waiting(*cast)
    Seat.objects.filter(number=2).update(seen_at=timezone.now() - timedelta(minutes=1))
    return player


def _gathering(client, kind):
    client.post("/play/", {"kind": kind, "game": "horde", "league": "sum", "players": 4})
    return Player(client, Table.objects.latest("pk"))


@state
def live_lobby(client, pupil, classmate):
    return _gathering(client, "live")


@state
def one_device_lobby(client, pupil, classmate):
    return _gathering(client, "one_device").seat_a_guest().seat_a_guest()


@state
def cover(*cast):
    player = one_device_lobby(*cast).seat_a_guest().post(do="deal")
    Table.objects.filter(pk=player.table_id).update(piles=lead(*cast).match.table.piles, first=0)
    return player.look().pick("lay H4 T9").type("13")


@state
def snatch_unseen(*cast):
    player = cover(*cast)
    Table.objects.filter(pk=player.table_id).update(piles=Concat("piles", Value(" S")))
    player.url += "?cover=snatch"
    return player


@state
def players_at_one_device(*cast):
    player = cover(*cast).post(do="bot:3")
    player.url += "?players"
    return player


@state
def taking_long(*cast):
    player = waiting(*cast)
    Table.objects.update(changed_at=timezone.now() - timedelta(minutes=2))
    return player


@state
def paused(client, pupil, classmate):
    player = lead(client, pupil, classmate)
    class_tables.pause_tables(pupil.classroom, True)
    return player


@state
def called_off(client, pupil, classmate):
    class_tables.pause_tables(pupil.classroom, False)
    player = waiting(client, pupil, classmate)
    class_tables.end_tables(pupil.classroom)
    return player
