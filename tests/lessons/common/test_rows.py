"""The written-once statements must do just what the ORM would."""

from lessons.answers.models import Answer, Question
from lessons.common import rows
from lessons.play.models import Seat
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


def test_an_id_too_long_for_any_column_finds_nothing(db):
    assert rows.find(Seat, table=10**30) == []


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
