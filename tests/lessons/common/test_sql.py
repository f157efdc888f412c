"""The named statements must read and write what the ORM would, on both databases."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from lessons.answers import log, rounds
from lessons.answers.models import Answer, Question, StoredMastery
from lessons.play.match import seats_at
from lessons.play.models import Seat
from tests.support.journeys import begin
from tests.support.playing import Player, skirmish

pytestmark = pytest.mark.usefixtures("db")


def columns(row):
    values = [getattr(row, field.attname) for field in row._meta.concrete_fields] if row else []
    return [(value, type(value)) for value in values]


def statements_of(act):
    with CaptureQueriesContext(connection) as captured:
        act()
    return sum("SAVEPOINT" not in each["sql"] for each in captured)


@pytest.fixture
def player(as_pupil, pupil):
    """With a fact answered, and the bot's creature on the table to be called."""
    table = skirmish([pupil, "steady"], "H2 H9 H6 H6 H1", "T2 T9 T3 T3 T1")
    player = Player(as_pupil, table).pick("lay H2 T2").type("4")
    assert player.is_asked
    return player


def test_a_table_s_seats_are_read_as_the_orm_reads_them(player, django_assert_num_queries):
    def described(seat):
        classroom = seat.pupil and seat.pupil.classroom
        parts = seat, seat.table, seat.pupil, classroom, seat.round, seat.question
        return [columns(part) for part in parts]

    expected = [described(seat) for seat in Seat.objects.all()]
    mastery = columns(StoredMastery.objects.get())
    with django_assert_num_queries(1):
        seats = seats_at(player.table_id)
        assert [described(seat) for seat in seats] == expected
        assert columns(seats[0].round.masteries["sum"]) == mastery


def test_a_table_is_one_object_for_all_its_seats(player):
    own, rivals = seats_at(player.table_id)
    assert own.table is rivals.table


def test_a_time_is_written_as_the_orm_writes_it(player):
    assert Answer.objects.filter(answered_at=Answer.objects.get().answered_at).exists()


@pytest.mark.parametrize(
    ("model", "statement"), [(Answer, log.INSERT_ANSWER), (Question, rounds.INSERT_QUESTION)]
)
def test_an_insert_names_each_column_with_its_own_value(model, statement):
    names, values = re.findall(r"\((.*?)\n    \)", statement, re.S)
    names = re.findall(r"\w+", names)
    assert re.findall(r"%\((\w+)\)s", values) == names
    assert {"id", *names} == {field.attname for field in model._meta.concrete_fields}


def test_an_answer_in_practice_makes_nine_statements(as_pupil):
    walker = begin(as_pupil, kind="practice", league="sum")
    right = walker.post(typed=walker.task.right).task.right
    assert statements_of(lambda: walker.post(typed=right)) == 9


def test_the_statements_of_a_turn_at_a_table(player):
    assert statements_of(lambda: player.type("9")) == 8
    assert statements_of(lambda: player.pick("lay H9 T9")) == 4
    # The move is stored with the bot's reply, and each of the two is one statement.
    assert statements_of(lambda: player.type("18")) == 11
    assert len(player.moves) == 4
