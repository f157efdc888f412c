"""The written-once statements must do just what the ORM would."""

from lessons.answers.models import Answer, Question
from lessons.classrooms.models import Pupil
from lessons.common import rows
from lessons.play.models import Seat, StoredMove
from tests.support.cast import call
from tests.support.playing import table_for


def columns(instance):
    if instance is None:
        return None
    found = [getattr(instance, field.attname) for field in instance._meta.concrete_fields]
    return [(type(value), value) for value in found]


def test_found_rows_and_their_relations_equal_the_orms(pupil, django_assert_num_queries):
    table = table_for([pupil, "steady"], "horde")
    table_for([pupil, "gentle"], "horde")
    question = call(pupil, "sum", "H1 T2", 4)
    table.seats.filter(number=0).update(question=question, called=[1, 2], score=0.5)

    def described(seats):
        return [[*map(columns, (seat, seat.table, seat.pupil, seat.question))] for seat in seats]

    expected = described(Seat.objects.filter(table=table))
    with django_assert_num_queries(1):
        assert described(rows.find(Seat, "table", "pupil", "question", table=table)) == expected
    assert columns(*rows.find(Answer, pupil=pupil.pk)) == columns(Answer.objects.get())


def test_a_relation_is_followed_through_another(pupil, django_assert_num_queries):
    table = table_for([pupil, "steady"], "horde")
    with django_assert_num_queries(1):
        own, bots = rows.find(Seat, "pupil", "pupil__classroom", table=table)
        assert (columns(own.pupil.classroom), bots.pupil) == (columns(pupil.classroom), None)


def test_a_found_row_is_saved_in_place(pupil):
    [found] = rows.find(Pupil, id=pupil.pk)
    found.given_name = "Єва"
    found.save()
    assert Pupil.objects.get().given_name == "Єва"


def test_many_rows_are_inserted_in_one_statement(pupil, django_assert_num_queries):
    table = table_for([pupil, "steady"], "horde")
    names = ("table", "number", "seat", "notation", "by_bot")
    moves = [(table.pk, 0, 0, "take", False), (table.pk, 1, 1, "stop", True)]
    with django_assert_num_queries(1):
        rows.insert_many(StoredMove, names, moves)
    assert [*table.moves.order_by("number").values_list(*names)] == moves


def test_text_stays_text(db):
    question = Question(occasion="'; DROP TABLE answers_question; -- %s", skill='"')
    assert rows.insert(question)
    assert columns(Question.objects.get()) == columns(question)
    assert rows.values(Question, "id", "skill", occasion=question.occasion) == [(question.pk, '"')]


def test_a_row_that_is_not_new_is_not_inserted(db):
    first, second = Question(occasion="turn"), Question(occasion="turn")
    assert (rows.insert(first, if_new=True), rows.insert(second, if_new=True)) == (True, False)
    assert [*Question.objects.all()] == [first]


def test_an_update_changes_only_a_row_that_is_as_expected(db):
    question, other = (Question.objects.create(occasion=name) for name in "ab")
    assert not rows.update(question, {"tries": 2}, tries=1)
    assert question.tries == 0
    assert rows.update(question, {"tries": 1}, tries=0)
    assert question.tries == 1
    assert dict(Question.objects.values_list("pk", "tries")) == {question.pk: 1, other.pk: 0}
