import threading
from datetime import timedelta
from pathlib import Path

import pytest
from django.db import connection, transaction
from django.urls import reverse
from django.utils.formats import date_format

from lessons.answers.models import Answer, Question
from lessons.classrooms.models import Classroom, ParentLink, Pupil
from lessons.classrooms.pupils import link_for
from tests.support.cast import call, client_of
from tests.support.confirming import confirm
from tests.support.playing import Player, horde

pytestmark = pytest.mark.django_db(transaction=True)


def erase(client, pupil):
    return confirm(client, reverse("classrooms:erase_pupil", args=[pupil.pk]))


def stored_bytes():
    """SQLite's file and its log; on PostgreSQL, the file of the pupils' table."""
    if connection.vendor == "sqlite":
        database = Path(connection.settings_dict["NAME"])
        return b"".join(file.read_bytes() for file in database.parent.glob(f"{database.name}*"))
    with connection.cursor() as cursor:
        cursor.execute("CHECKPOINT")
        cursor.execute("SELECT pg_read_binary_file(pg_relation_filepath('classrooms_pupil'))")
        return bytes(cursor.fetchone()[0])


def test_erasing_takes_all_of_one_child_and_nothing_of_another(as_teacher, pupil, classmate):
    for child in (pupil, classmate):
        call(child, "sum", "H3 T4", 7)
        link_for(child)
    assert "Erased for good." in erase(as_teacher, pupil).text
    for model in (Answer, ParentLink):
        assert model.objects.get().pupil == classmate


def test_a_long_record_is_erased_without_naming_each_question(as_teacher, pupil):
    round_ = call(pupil, "sum", "H3 T4", 7).round
    Player(client_of(pupil), horde([pupil, "steady"], "H1 T2 H3 T4 H5 T1 H2 T3")).pick("lay H1 T2")
    Question.objects.bulk_create(
        Question(pupil=pupil, round=round_, turn=turn) for turn in range(2000)
    )
    sizes = []

    def note_size(execute, statement, values, many, context):
        sizes.append(len(values or ()))
        return execute(statement, values, many, context)

    with connection.execute_wrapper(note_size):
        erase(as_teacher, pupil)
    assert not Question.objects.exists()
    assert max(sizes) < 100  # SQLite takes 32,766 values, and a class's year has far more.


def test_a_classmate_s_game_goes_on_without_the_name(as_teacher, pupil, classmate):
    table = horde([classmate, pupil], "H1 T2 H3 T4 H5 T1 H2 T3")
    player = Player(client_of(classmate), table)
    assert pupil.given_name in player.text
    erase(as_teacher, pupil)
    assert pupil.given_name not in player.look().text
    player.pick("lay H1 T2").answer_right()
    assert player.moves[0] == "lay H1 T2"


def test_the_name_is_gone_from_the_database_s_files_too(as_teacher, pupil, classmate, as_pupil):
    page = reverse("classrooms:pupil", args=[pupil.pk])
    as_teacher.post(page, {"form": "comment", "comment": "Зауваження " * 50})
    as_teacher.post(page, {"form": "name", "family_name": "Нове", "given_name": "Мар’яна"})
    traces = [trace.encode() for trace in ("Ґудзик", "Нове", "Мар’яна", "Зауваження")]
    assert all(trace in stored_bytes() for trace in traces)
    assert "traces may stay" not in erase(as_teacher, pupil).text
    assert not any(trace in stored_bytes() for trace in traces)
    assert classmate.family_name.encode() in stored_bytes()


@pytest.fixture
def older_transaction():
    if connection.vendor != "postgresql":
        pytest.skip("needs PostgreSQL")
    with connection.Database.connect(**connection.get_connection_params()) as other:
        other.execute("SELECT pg_current_xact_id()")
        yield other


def test_the_rewrite_waits_for_a_transaction_that_would_keep_the_name(
    as_teacher, pupil, older_transaction
):
    ending = threading.Timer(1, older_transaction.rollback)
    ending.start()
    assert "traces may stay" not in erase(as_teacher, pupil).text
    ending.join()
    assert "Ґудзик".encode() not in stored_bytes()


def test_the_teacher_is_told_if_that_transaction_does_not_end(
    as_teacher, pupil, older_transaction, monkeypatch
):
    monkeypatch.setattr("lessons.classrooms.erasure.LONGEST_WAIT_SECONDS", 0.2)
    assert "traces may stay" in erase(as_teacher, pupil).text
    assert not Pupil.objects.exists()


def test_the_page_says_when_the_last_backup_expires(as_teacher, pupil, settings):
    page = reverse("classrooms:erase_pupil", args=[pupil.pk])
    settings.BACKUP_DAYS = 0
    assert "Ask its administrator" in as_teacher.get(page).text
    settings.BACKUP_DAYS = 7
    before = as_teacher.get(page).text
    expiry = f"expires on {date_format(pupil.classroom.today() + timedelta(days=7), 'j E Y')}"
    assert expiry in before
    assert expiry in erase(as_teacher, pupil).text


def test_the_teacher_is_told_if_the_files_could_not_be_rewritten(as_teacher, pupil):
    with transaction.atomic():
        assert "traces may stay" in erase(as_teacher, pupil).text


def test_a_class_is_erased_only_when_its_name_is_typed(as_teacher, classroom, pupil, stranger):
    page = reverse("classrooms:erase_class", args=[classroom.pk])
    assert "not this class’s name" in confirm(as_teacher, page, name="2-Б").text
    confirm(as_teacher, page, name="2-а")
    assert list(Classroom.objects.all()) == [stranger.classroom]
    assert list(Pupil.objects.all()) == [stranger]
    assert "Ґудзик".encode() not in stored_bytes()
