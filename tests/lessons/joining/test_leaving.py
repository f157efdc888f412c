"""Exporting and erasing an account, on a server with no mail."""

import io
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from zipfile import ZipFile

import pytest
from django.core.management import call_command
from django.db import connection, transaction
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from python_calamine import CalamineWorkbook

from divozviri_site.backups import automatic
from games.leagues import League
from lessons.accounts.models import Role, School, Teacher
from lessons.accounts.teachers import erasing_account, register, setup_path
from lessons.answers.models import Answer
from lessons.checks.setting import set_check
from lessons.classrooms import erasure
from lessons.classrooms.models import Assignment, Classroom, Invitation, Pupil
from lessons.common.jobs import store
from lessons.curriculum.check_terms import Terms
from lessons.homework import links
from lessons.joining.leaving import Outcome, erase_account
from lessons.joining.models import Link
from lessons.schools import passwords
from lessons.schools.models import Entry
from tests.support.cast import call, make_classroom, make_teacher
from tests.support.confirming import OpenForm, confirm
from tests.support.files import stored_bytes
from tests.support.joining import OLHA, is_signed_in
from tests.support.made_up import PASSWORD

pytestmark = pytest.mark.django_db(transaction=True)
ERASE = "/account/erase/"


@pytest.fixture(autouse=True)
def _own_data_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path


def signed_in(account):
    client = Client()
    client.force_login(account)
    return client


def erase(account):
    return confirm(signed_in(account), ERASE, password=PASSWORD)


def export(client, **query):
    """The text of every cell, by file."""
    archive = ZipFile(io.BytesIO(client.get(reverse("joining:export"), query).getvalue()))
    return {name: text_of(archive.read(name)) for name in archive.namelist()}


def text_of(xlsx):
    book = CalamineWorkbook.from_filelike(io.BytesIO(xlsx))
    sheets = (book.get_sheet_by_name(each, load_merged_cells=False) for each in book.sheet_names)
    return str({sheet.name: sheet.to_python() for sheet in sheets})


def test_the_export_has_the_account_its_classes_and_each_child_and_no_secret(
    as_teacher, teacher, classroom, pupil, classmate, stranger
):
    Teacher.objects.filter(pk=teacher.pk).update(email=OLHA)
    Pupil.objects.filter(pk=classmate.pk).update(is_archived=True, given_name="../Іван")
    call(pupil, "sum", "H3 T4", 987)
    classroom.groups.create(name="Сонечка")
    Assignment.objects.create(classroom=classroom, league="sum")
    set_check(classroom, [pupil], Terms(League.SUM, 10), is_open=True)
    invitation = Invitation.objects.create(inviter=teacher, classroom=classroom)
    files, folder = export(as_teacher), f"2-А ({classroom.pk})"
    account, of_class, of_pupil, _of_classmate = files.values()
    assert list(files) == [
        "My account.xlsx",
        f"{folder}/{folder}.xlsx",
        f"{folder}/Ґудзик Мар’яна ({pupil.pk}).xlsx",
        f"{folder}/Яблуко .. Іван ({classmate.pk}).xlsx",
    ]
    assert (OLHA in account, "987" in of_pupil) == (True, True)
    assert all(each in of_class for each in ("Сонечка", "classrooms_assignment", "checks_check"))
    assert "answers_answer" not in of_class
    for secret in (teacher.password, invitation.token, pupil.pictures, stranger.family_name):
        assert secret not in str(files)


def test_the_export_has_the_school_and_the_part_of_its_record_that_concerns_the_account(
    teacher, other_teacher, pupil
):
    Teacher.objects.filter(pk=teacher.pk).update(role=Role.HEAD)
    School.objects.update(name="Ліцей Світанок")
    for each in (other_teacher, make_teacher("third")):
        passwords.make_link(teacher, each, after=None)
    links.make(pupil.classroom)
    tokens = [*Entry.objects.values_list("token", flat=True), pupil.child_link.token]
    tokens.append(Invitation.objects.create(inviter=other_teacher).token)
    Link.objects.create(digest="0", email="newer@school.example", teacher=other_teacher)
    own, heads = (str(export(signed_in(each))) for each in (other_teacher, teacher))
    held = ("Світанок", "Teacher (teacher)", "classrooms_invitation", "newer@school.example")
    assert [each for each in held if each not in own] == []
    assert ("Third (third)" in own, "Third (third)" in heads) == (False, True)
    assert "homework_childlink" in heads
    assert [token for token in tokens if token in own + heads] == []


def test_a_head_s_export_has_no_colleague_s_class(pupil):
    assert list(export(signed_in(make_teacher("head", role=Role.HEAD)))) == ["My account.xlsx"]


def test_a_finished_export_is_not_given_to_one_who_has_lost_a_class(as_teacher, classroom, pupil):
    assert len(export(as_teacher, asked=1)) == 3
    classroom.teachers.clear()
    assert len(export(as_teacher, asked=1)) == 1


def test_an_export_goes_when_a_child_in_it_or_its_account_is_erased(
    as_teacher, teacher, pupil, stranger
):
    for client in (as_teacher, signed_in(stranger.classroom.teachers.get())):
        export(client)
    erasure.begin(pupil)
    assert len(store.Queue.LONG.jobs()) == 1
    pupil.classroom.teachers.clear()
    export(as_teacher)
    erase(teacher)
    assert len(store.Queue.LONG.jobs()) == 1


def test_erasing_takes_what_the_page_said_and_leaves_shared_classes(
    as_teacher, teacher, pupil, other_teacher, stranger
):
    stranger.classroom.teachers.add(teacher)
    Invitation.objects.create(inviter=teacher, classroom=stranger.classroom)
    for child in (pupil, stranger):
        call(child, "sum", "H3 T4", 7)
    form = OpenForm(signed_in(teacher), ERASE)
    goes, _, stays = form.text.partition("stay with their other teachers")
    assert ("2-А" in goes, "3-Б" in stays, "pupils (1)" in goes) == (True, True, True)
    assert "password is wrong" in form.send(password="a guess").text
    assert is_signed_in(as_teacher)
    assert "Erased for good." in form.send(password=PASSWORD).text
    assert not is_signed_in(as_teacher)
    assert Classroom.objects.get().teachers.get() == Teacher.objects.get() == other_teacher
    assert Answer.objects.get().pupil == Pupil.objects.get() == stranger
    assert not Invitation.objects.exists()


def test_a_parent_s_children_go_with_the_account():
    parent = register("Ольга", "olha", PASSWORD, role=Role.PARENT)
    parent.classrooms.create(is_family=True).pupils.create(given_name="Іван")
    client = signed_in(parent)
    assert len(export(client)) == 3
    assert "your children (1)" in client.get(ERASE).text
    erase(parent)
    assert not any(model.objects.exists() for model in (Teacher, Classroom, Pupil))


def test_nothing_is_erased_that_the_page_did_not_show(as_teacher, teacher, stranger):
    stranger.classroom.teachers.add(teacher)
    form = OpenForm(as_teacher, ERASE)
    stranger.classroom.teachers.set([teacher])
    assert "Nothing was erased" in form.send(password=PASSWORD).text
    assert is_signed_in(as_teacher)


def test_the_second_of_two_taps_says_that_the_account_is_gone(as_teacher, monkeypatch):
    def after_the_first_tap(*arguments):
        erase_account(*arguments)
        return erase_account(*arguments)

    monkeypatch.setattr("lessons.joining.leaving.erase_account", after_the_first_tap)
    assert "erased already" in confirm(as_teacher, ERASE, password=PASSWORD).text


def test_the_last_head_of_a_school_with_teachers_must_pass_it_on_first():
    head = make_teacher("head", role=Role.HEAD)
    form = OpenForm(signed_in(head), ERASE)
    colleague = make_teacher("colleague")
    assert "needs a head" in form.send(password=PASSWORD).text
    Teacher.objects.update(role=Role.HEAD)
    erase(head)
    assert School.objects.get().teachers.get() == colleague


@pytest.mark.parametrize("role", [Role.HEAD, Role.TEACHER])
def test_two_who_leave_at_once_leave_no_school_headless_and_no_class_untaught(role):
    pair = [make_teacher(name, role=role) for name in ("one", "two")]
    make_teacher("staying")
    if role == Role.TEACHER:
        make_classroom(pair[0], "2-А").teachers.add(pair[1])
    shown = [Outcome.for_account(each) for each in pair]

    def leave(account, outcome):
        try:
            return bool(erase_account(account, outcome))
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as threads:
        assert sorted(threads.map(leave, pair, shown)) == [False, True]


def test_the_name_the_addresses_and_the_empty_school_leave_the_database_s_files(teacher):
    olha = register("Ольга Морозенко", "morozenko", PASSWORD, email=OLHA)
    School.objects.filter(pk=olha.school_id).update(name="Ліцей Світанок")
    Link.objects.create(digest="0", email="newer@school.example", teacher=olha)
    traces = [each.encode() for each in ("Морозенко", "morozenko", OLHA, "newer@", "Світанок")]
    assert all(trace in stored_bytes() for trace in traces)
    assert "Erased for good." in erase(olha).text
    assert [trace for trace in traces if trace in stored_bytes()] == []
    assert School.objects.get() == teacher.school


def test_other_layers_hear_of_the_erasing_while_the_account_is_still_there(teacher):
    heard = []

    def listen(teacher, **_signal):
        heard.append(Teacher.objects.get(pk=teacher.pk).username)

    erasing_account.connect(listen)
    erase(teacher)
    erasing_account.disconnect(listen)
    assert heard == ["teacher"]


def test_the_page_waits_for_the_files_to_be_clean_and_only_for_its_own_device(as_teacher, client):
    with transaction.atomic():
        page = confirm(as_teacher, ERASE, password=PASSWORD).text
    assert ("traces may stay" in page, "Erased for good" in page) == (True, False)
    call_command("tidy")
    assert "Erased for good" in as_teacher.get(reverse("joining:erased")).text
    assert client.get(reverse("joining:erased")).url == "/"


def test_the_first_teacher_s_place_goes_to_a_head_of_their_own_school(teacher):
    register("Stranger", "stranger", PASSWORD)
    heir = make_teacher("heir", role=Role.HEAD)
    assert "Heir looks after it" in signed_in(teacher).get(ERASE).text
    erase(teacher)
    assert (Teacher.objects.get(is_first=True), setup_path()) == (heir, None)


def test_with_no_heir_there_is_a_new_set_up_link_and_the_used_one_stays_dead(client):
    used = setup_path()
    register("Stranger", "stranger", PASSWORD)
    erase(register("Ольга", "olha", PASSWORD, is_first=True))
    assert [client.get(link).status_code for link in (used, setup_path())] == [404, 200]


def test_automatic_backups_let_go_of_an_erased_account_even_the_last(monkeypatch):
    olha = register("Ольга", "olha", PASSWORD, is_first=True)
    holding = automatic.keep("daily")
    erase(olha)
    later = timezone.now() + timedelta(days=7)
    monkeypatch.setattr(timezone, "now", lambda: later)
    call_command("tidy")
    assert not holding.exists()
