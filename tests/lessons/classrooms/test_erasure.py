import threading
from datetime import timedelta
from pathlib import Path

import pytest
from django.core.management import call_command
from django.db import connection, transaction
from django.urls import reverse
from django.utils.formats import date_format

from games.leagues import League
from lessons.answers.models import Answer, Question
from lessons.checks.setting import set_check
from lessons.classrooms import classes, erasure
from lessons.classrooms.models import Assignment, Classroom, Erasure, ParentLink, Pupil
from lessons.classrooms.pupils import link_for
from lessons.common import bulk
from lessons.curriculum.check_terms import Terms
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


def test_a_long_record_is_erased_in_short_transactions(as_teacher, pupil):
    round_ = call(pupil, "sum", "H3 T4", 7).round
    Player(client_of(pupil), horde([pupil, "steady"], "H1 T2 H3 T4 H5 T1 H2 T3")).pick("lay H1 T2")
    Question.objects.bulk_create(
        Question(pupil=pupil, round=round_, turn=turn) for turn in range(2000)
    )
    sizes = [0]

    def note_size(execute, statement, values, many, context):
        result = execute(statement, values, many, context)
        if statement.startswith(("DELETE", "UPDATE")):
            sizes[-1] += max(context["cursor"].rowcount, 0)
            transaction.on_commit(lambda: sizes.append(0))
        return result

    with connection.execute_wrapper(note_size):
        erase(as_teacher, pupil)
    assert not Question.objects.exists()
    assert max(sizes) == bulk.ROWS_AT_ONCE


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
    monkeypatch.setattr("lessons.classrooms.scrubbing.LONGEST_WAIT_SECONDS", 0.2)
    assert "traces may stay" in erase(as_teacher, pupil).text
    assert not Pupil.objects.exists()


def test_the_page_says_when_the_last_backup_expires(as_teacher, pupil):
    page = reverse("classrooms:erase_pupil", args=[pupil.pk])
    before = as_teacher.get(page).text
    assert ("Ask its administrator" in before) == (connection.vendor == "postgresql")
    expiry = f"expires on {date_format(pupil.classroom.today() + timedelta(days=7), 'j E Y')}"
    assert expiry in before
    assert expiry in erase(as_teacher, pupil).text


def test_the_teacher_is_told_if_the_files_could_not_be_rewritten(as_teacher, pupil):
    with transaction.atomic():
        page = erase(as_teacher, pupil).text
    assert ("traces may stay" in page, "Erased for good" in page) == (True, False)
    call_command("tidy")
    page = as_teacher.get(reverse("classrooms:erasure", args=[Erasure.objects.get().pk])).text
    assert ("traces may stay" in page, "Erased for good" in page) == (False, True)
    assert "Ґудзик".encode() not in stored_bytes()


def test_a_class_is_erased_only_when_its_name_is_typed(as_teacher, classroom, pupil, stranger):
    page = reverse("classrooms:erase_class", args=[classroom.pk])
    assert "not this class’s name" in confirm(as_teacher, page, name="2-Б").text
    confirm(as_teacher, page, name="2-а")
    assert list(Classroom.objects.all()) == [stranger.classroom]
    assert list(Pupil.objects.all()) == [stranger]
    assert "Ґудзик".encode() not in stored_bytes()


@pytest.mark.skipif(connection.vendor != "sqlite", reason="needs SQLite")
def test_no_old_copy_of_a_row_stays_in_a_page_that_others_still_use(classroom):
    first, *others, pupil = Pupil.objects.bulk_create(
        Pupil(classroom=classroom, given_name=f"Name {number}", comment="x" * 500)
        for number in range(40)
    )
    # Moving a row to another page leaves a copy now and then. This leaves one for certain.
    Pupil.objects.filter(pk=first.pk).update(comment=f"{pupil.given_name:x^500}")
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA secure_delete = OFF")
        Pupil.objects.filter(pk=first.pk).update(comment="")
        cursor.execute("PRAGMA secure_delete = ON")
    assert erasure.erase(pupil)
    assert pupil.given_name.encode() not in stored_bytes()
    assert list(Pupil.objects.filter(comment="x" * 500)) == others


def test_a_pupil_is_out_of_sight_before_their_record_is_deleted(
    as_teacher, teacher, classroom, pupil, classmate
):
    call(pupil, "sum", "H3 T4", 7)
    table = horde([classmate, pupil], "H1 T2 H3 T4 H5 T1 H2 T3")
    check = set_check(classroom, [pupil, classmate], Terms(League.SUM, 10), is_open=True)
    device, link = client_of(pupil), link_for(pupil)
    erasure.begin(pupil, teacher)
    assert Answer.objects.exists()
    assert list(classroom.pupils.all()) == [check.copies.get().pupil] == [classmate]
    assert [seat.pupil for seat in table.seats.order_by("number")] == [classmate, None]
    assert device.get(reverse("journey:home")).status_code == 302
    for page in (f"/classes/pupil/{pupil.pk}/", reverse("reports:parent", args=[link.token])):
        assert as_teacher.get(page).status_code == 404
    assert "is not finished yet" in as_teacher.get(reverse("classrooms:list")).text


@pytest.mark.parametrize("kind", ["live", "one_device"])
def test_a_table_of_a_class_being_erased_shows_no_name_at_any_step(
    classroom, pupil, classmate, kind
):
    table = horde([pupil, classmate], "H1 T2 H3 T4 H5 T1 H2 T3", kind=kind)
    device, address = client_of(pupil), reverse("play:seat", args=[table.pk, 0])
    assert classmate.given_name in device.get(address).text
    begun, pages = erasure.begin(classroom), []
    rows = Classroom.objects.filter(pk=begun.classroom_number)
    bulk.delete(rows, check=lambda: pages.append(device.get(address, follow=True).text))
    assert pages
    assert not any(classmate.given_name in page for page in pages)


def test_tidying_finishes_an_erasure_that_was_cut_short(classroom, pupil, stranger):
    for child in (pupil, stranger):
        call(child, "sum", "H3 T4", 7)
    erasure.begin(classroom)
    call_command("tidy")
    assert (Answer.objects.get().pupil, Classroom.objects.get()) == (stranger, stranger.classroom)
    assert Erasure.objects.get().finished_at


def test_an_erasure_stops_when_a_restore_has_taken_it_back(classroom, pupil):
    call(pupil, "sum", "H3 T4", 7)
    begun = erasure.begin(classroom)

    def restore(execute, statement, values, many, context):
        if "answers_answer" in statement:
            Erasure.objects.update(began_at=begun.began_at - timedelta(days=1))
        return execute(statement, values, many, context)

    with connection.execute_wrapper(restore), pytest.raises(Erasure.DoesNotExist):
        erasure.finish(begun.pk, begun.began_at.isoformat())
    assert Answer.objects.exists()


def test_a_group_s_answers_lose_its_assignment_a_few_at_a_time(classroom, pupil, monkeypatch):
    monkeypatch.setattr(bulk, "ROWS_AT_ONCE", 2)
    group = classroom.groups.create(name="Сонечка")
    for _each in range(5):
        call(pupil, "sum", "H3 T4", 7)
    given = Assignment.objects.create(classroom=classroom, group=group, league="sum")
    Answer.objects.update(assignment=given)
    changed = []

    def note(execute, statement, values, many, context):
        result = execute(statement, values, many, context)
        if statement.startswith("UPDATE"):
            changed.append(context["cursor"].rowcount)
        return result

    with connection.execute_wrapper(note):
        assert classes.disband(group)
    assert (changed, Answer.objects.filter(assignment=None).count()) == ([2, 2, 1], 5)
