"""Where a school's, a family's and an account's features meet."""

from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse

from games.leagues import League
from lessons.accounts.models import Teacher
from lessons.homework.models import ChildLink
from lessons.reports.periods import Period
from lessons.reports.worksheets import marking
from lessons.reports.worksheets.choosing import own_sheets
from lessons.reports.worksheets.handing_out import hand_out
from lessons.schools import staff, tallies
from lessons.schools.models import Entry
from tests.support.confirming import confirm
from tests.support.joining import PUBLIC_URL
from tests.support.made_up import PASSWORD
from tests.support.phones import phone_of, tiles_on
from tests.support.reports import practise


def right_of_all_for_the_head(pupil):
    classroom = pupil.classroom
    counts = tallies.read({classroom.pk: Period.named("all", classroom.today())}).counts
    count = counts[classroom.pk][pupil.pk, "sum"]
    return count.right, count.answers


@pytest.fixture
def sheet(pupil, monkeypatch):
    monkeypatch.setattr(tallies, "SETTLED_AFTER", -timedelta(hours=1))
    practise(pupil, "sum", "12 13")
    return hand_out(pupil.classroom, own_sheets([pupil], League.SUM))[0]


def test_the_heads_totals_follow_a_worksheet_that_is_marked_again(pupil, sheet):
    marks = marking.enter(sheet, pupil, [1, 2, 3], [], None)
    tallies.catch_up()
    assert (tallies.backlog(), right_of_all_for_the_head(pupil)) == (0, (23, 26))
    marks = marking.enter(sheet, pupil, [1], [], marks.pk)
    assert right_of_all_for_the_head(pupil) == (25, 26)
    tallies.catch_up()
    marking.remove(sheet, pupil, marks.pk)
    assert right_of_all_for_the_head(pupil) == (2, 2)


def test_marks_taken_back_while_they_are_being_added_up_are_not_counted(pupil, sheet, monkeypatch):
    marks, rows_of = marking.enter(sheet, pupil, [], [], None), tallies._rows_of

    def with_a_teacher_in_between(sums):
        monkeypatch.setattr(tallies, "_rows_of", rows_of)
        marking.remove(sheet, pupil, marks.pk)
        return rows_of(sums)

    monkeypatch.setattr(tallies, "_rows_of", with_a_teacher_in_between)
    tallies.catch_up()
    assert (tallies.backlog(), right_of_all_for_the_head(pupil)) == (0, (2, 2))


def test_a_teacher_who_erases_their_account_is_named_on_no_record(cast, transactional_db):
    classroom, leaver = cast.stranger.classroom, cast.other_teacher
    for to in (cast.teacher, leaver, cast.teacher):
        staff.hand_on(cast.head, classroom, to, (), staff.places_in(classroom))
    assert leaver.username in str(list(Entry.objects.values()))
    confirm(cast.device_of("other_teacher"), reverse("joining:erase"), password=PASSWORD)
    assert not Teacher.objects.filter(pk=leaver.pk).exists()
    assert leaver.username not in str(list(Entry.objects.values())).lower()
    record = cast.device_of("teacher").get(reverse("schools:record")).text
    assert record.count("handed the class") == 3


def test_a_class_that_is_handed_on_keeps_its_homework(cast, settings, sheet):
    settings.PUBLIC_URL, classroom = PUBLIC_URL, cast.pupil.classroom
    phone = phone_of(cast.pupil)
    staff.hand_on(cast.head, classroom, cast.other_teacher, (), staff.places_in(classroom))
    assert phone.get(reverse("journey:home")).status_code == 200
    url = reverse("reports:worksheets_back", args=[classroom.pk])
    heir, former = cast.device_of("other_teacher"), cast.device_of("teacher")
    assert cast.pupil.given_name in heir.get(url, {"code": sheet.code}, follow=True).text
    assert former.get(url, {"code": sheet.code}).status_code == 404


@pytest.fixture
def childs_phone(cast, settings):
    """The parent has made the child's link on their own page, and it has been opened."""
    settings.PUBLIC_URL, parent = PUBLIC_URL, cast.device_of("parent")
    page = parent.post(reverse("homework:make", args=[cast.child.pk]), follow=True)
    assert ChildLink.objects.get().address in page.text
    phone = phone_of(cast.child)
    assert phone.get(reverse("journey:home")).status_code == 200
    return phone


@pytest.mark.parametrize("deed", ["revoking", "forgetting devices", "erasing the account"])
def test_a_parent_can_shut_a_lost_phone_out(cast, childs_phone, deed, transactional_db):
    url = {
        "revoking": reverse("homework:revoke", args=[cast.child.pk]),
        "forgetting devices": reverse("families:forget_devices"),
        "erasing the account": reverse("joining:erase"),
    }[deed]
    confirm(cast.device_of("parent"), url, password=PASSWORD)
    page = childs_phone.get(reverse("journey:home"), follow=True)
    assert (tiles_on(page), cast.child.given_name in page.text) == ([], False)


@pytest.mark.parametrize("has_accounts", [False, True])
def test_with_sign_up_on_the_first_page_asks_a_class_or_a_family(
    request, db, settings, has_accounts
):
    settings.PUBLIC_URL, settings.HAS_MAIL, settings.SIGN_UP = PUBLIC_URL, True, True
    if has_accounts:
        request.getfixturevalue("teacher")
    page = Client().get("/").text
    assert all(f"{reverse('joining:sign_up')}?for={each}" in page for each in ("class", "family"))
    assert "one-time link" not in page
