"""What a head does to teachers and classes, and what those teachers are told of it."""

import re
from datetime import timedelta

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import PermissionDenied
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from lessons.accounts import throttle
from lessons.accounts.models import Role, Teacher
from lessons.classrooms import colleagues, erasure
from lessons.classrooms.models import Invitation
from lessons.schools import record, staff
from lessons.schools.models import Entry
from tests.support.cast import PASSWORD, make_classroom, make_teacher
from tests.support.confirming import OpenForm, confirm
from tests.support.heads import client_for, url
from tests.support.reports import at, section, words

NEW = {"password": "інший пароль 42", "again": "інший пароль 42"}
TOO_LATE = "Nothing was changed this time"


def home(client):
    return words(client.get(reverse("classrooms:list")).text)


def is_signed_in(client):
    return client.get(reverse("classrooms:list")).status_code == 200


def link_for(as_head, teacher):
    return re.search(r'/school/password/[^"]+', confirm(as_head, url("reset", teacher)).text)[0]


def test_the_head_names_the_school(as_head):
    as_head.post(url("teachers"), {"name": " Ліцей  <b>№ 1 "})
    assert "<h1>Ліцей &lt;b&gt;№ 1</h1>" in as_head.get(url("school")).text
    assert "at most 120" in as_head.post(url("teachers"), {"name": "я" * 121}).text


def test_only_a_head_of_the_same_school_gets_anywhere(
    head, as_teacher, outsider, other_teacher, classroom, client
):
    about = [url(name, other_teacher) for name in ("remove", "reset", "make_head")]
    about += [url("hand_on", classroom), url("withdraw", colleagues.invite(head))]
    own = [*map(url, ("school", "teachers", "step_down")), url("export", "csv")]
    parent = client_for(make_teacher("parent", role=Role.PARENT))
    closed = {as_teacher: about + own, parent: [*about, *own, url("record")]}
    for who, addresses in {**closed, client_for(outsider): about}.items():
        assert {who.get(each).status_code for each in addresses} == {404}
    assert {who.post(url("invite")).status_code for who in closed} == {404}
    forms = [OpenForm(client_for(head), each) for each in about]
    for form in forms:
        client_for(outsider).post(form.address, form.fields | {"to": outsider.pk})
    assert not Entry.objects.exists()
    assert Invitation.objects.count() == 1


def test_a_head_invites_and_revokes_any_of_the_school_s_invitations(
    as_head, teacher, outsider, classroom, client
):
    colleagues.invite(outsider)
    to_a_class = colleagues.invite(teacher, classroom)
    page = as_head.post(url("invite"), follow=True)
    [link] = re.findall(r'/classes/join/[^"]+', page.text)
    assert "Teacher, 2-А" in section(page, "invitations")
    assert "Outsider" not in page.text
    confirm(as_head, url("withdraw", to_a_class))
    assert not classroom.invitations.exists()
    client.post(link, {"name": "Ольга", "username": "olha", **NEW})
    assert "Ольга" in as_head.get(url("teachers")).text


def test_a_class_is_handed_on_and_both_teachers_are_told(
    as_head, as_teacher, as_other, teacher, other_teacher, classroom
):
    colleagues.invite(teacher, classroom)
    form = OpenForm(as_head, url("hand_on", classroom))
    assert "Choose one of the school’s teachers." in form.send().text
    assert "is handed on" in form.send(to=other_teacher.pk).text
    assert TOO_LATE in form.send(to=teacher.pk).text
    assert list(classroom.teachers.all()) == [other_teacher]
    assert not Invitation.objects.exists()
    told = (
        "Head (head) handed the class 2-А on to Other (other). "
        "No longer with the class: Teacher (teacher)."
    )
    assert told in home(as_teacher)
    assert told in home(as_other)
    assert told in words(as_other.get(reverse("classrooms:teachers", args=[classroom.pk])).text)
    assert told not in words(client_for(make_teacher("third")).get(url("record")).text)


def test_the_record_gives_the_school_s_own_time_and_outlasts_the_news(
    head, teacher, other_teacher, classroom
):
    staff.hand_on(head, classroom, other_teacher, [], staff.places_in(classroom))
    Entry.objects.update(at="2026-06-10T21:30Z")
    with at("2026-09-01T08:00"):
        assert "11 June 2026, 00:30" in home(client_for(teacher))
    with at("2027-01-01T08:00"):
        assert "handed" not in home(client_for(teacher))
        assert "11 June 2026, 00:30" in client_for(teacher).get(url("record")).text


def test_a_ticked_teacher_stays_and_a_change_of_nothing_is_refused(
    as_head, teacher, other_teacher, classroom
):
    address = url("hand_on", classroom)
    assert "already" in confirm(as_head, address, to=teacher.pk).text
    confirm(as_head, address, to=other_teacher.pk, staying=[teacher.pk])
    assert set(classroom.teachers.all()) == {teacher, other_teacher}
    assert Entry.objects.get().former_names == []


def test_a_class_goes_to_nobody_outside_the_school(as_head, outsider, teacher, classroom):
    for stranger in (outsider, make_teacher("parent", role=Role.PARENT)):
        assert "Choose one" in confirm(as_head, url("hand_on", classroom), to=stranger.pk).text
    assert list(classroom.teachers.all()) == [teacher]


def test_a_head_who_takes_a_class_cannot_wipe_the_trace(as_head, head, as_teacher, classroom):
    confirm(as_head, url("hand_on", classroom), to=head.pk)
    erasure.erase(classroom)
    head.delete()
    assert "Head (head) handed a class on to Head (head). It has been erased" in home(as_teacher)


def test_a_removed_teacher_is_shut_out_and_leaves_no_class_without_one(
    as_head, as_other, as_teacher, teacher, other_teacher, classroom, stranger
):
    classroom.teachers.add(other_teacher)
    colleagues.invite(other_teacher)
    colleagues.invite(teacher, classroom)
    form, heir = OpenForm(as_head, url("remove", other_teacher)), f"heir-{stranger.classroom_id}"
    for nobody in ("", other_teacher.pk):
        assert "Choose one" in form.send(**{heir: nobody}).text
    assert is_signed_in(as_other)
    assert "is removed" in form.send(**{heir: teacher.pk}).text
    assert TOO_LATE in form.send(**{heir: teacher.pk}).text
    assert not is_signed_in(as_other)
    assert not Invitation.objects.exists()
    assert [list(e.teachers.all()) for e in (classroom, stranger.classroom)] == [[teacher]] * 2
    assert "removed Other (other) from the school" in home(as_teacher)
    assert "handed the class 3-Б on to Teacher" in home(as_teacher)


def test_a_class_opened_meanwhile_stops_a_removal(as_head, head, other_teacher):
    form = OpenForm(as_head, url("remove", other_teacher))
    make_classroom(other_teacher, "1-А")
    assert TOO_LATE in form.send().text
    assert not staff.remove(head, other_teacher, {})
    assert Teacher.objects.contains(other_teacher)


@pytest.mark.parametrize("deed", ["remove", "reset"])
def test_no_head_takes_over_the_first_teacher_or_acts_on_themself(as_head, head, teacher, deed):
    assert "set the site up and" in as_head.post(url(deed, teacher), follow=True).text
    assert "note error" in as_head.post(url(deed, head), follow=True).text
    assert not Entry.objects.exists()


def test_a_school_keeps_a_head_and_all_are_told_of_a_new_one(
    as_head, as_other, as_teacher, other_teacher
):
    assert "A school needs a head" in as_head.get(url("step_down"), follow=True).text
    confirm(as_head, url("make_head", other_teacher))
    both = [OpenForm(each, url("step_down")) for each in (as_head, as_other)]
    assert "no longer a head" in both[0].send().text
    assert "A school needs a head" in both[1].send().text
    assert [each.get(url("school")).status_code for each in (as_head, as_other)] == [404, 200]
    assert "made Other (other) a head" in home(as_teacher)
    assert "Head of the school: Other. A head sees your classes’ totals" in home(as_teacher)


def test_of_two_heads_who_remove_each_other_one_stays(head):
    second = make_teacher("second", role=Role.HEAD)
    assert staff.remove(head, Teacher.objects.get(pk=second.pk), {})
    with pytest.raises(PermissionDenied):
        staff.remove(second, head, {})


def test_a_lone_teacher_s_page_says_nothing_of_a_head(outsider):
    assert "head" not in home(client_for(outsider)).lower()


def test_a_link_sets_a_password_once_and_the_class_s_teachers_see_it(
    as_head, as_other, as_teacher, other_teacher, classroom, client
):
    classroom.teachers.add(other_teacher)
    for _wrong in range(6):
        throttle.take_try("other")
    link = link_for(as_head, other_teacher)
    assert "for Other (other). It has not been used." in home(as_other)
    assert "differ" in client.post(link, NEW | {"again": "x"}).text
    assert "It was used on" in words(client.post(link, NEW, follow=True).text)
    assert not is_signed_in(as_other)
    assert "made a link for a new password for Other (other). It was used" in home(as_teacher)
    assert Client().post(link, NEW).status_code == 404
    assert link not in as_head.get(url("teachers")).text
    again = Client()
    again.post(reverse("accounts:sign_in"), {"username": "other", "password": NEW["password"]})
    assert is_signed_in(again)


def test_a_later_co_teacher_sees_a_reset_too(as_head, as_teacher, other_teacher, classroom):
    link_for(as_head, other_teacher)
    assert "new password" not in home(as_teacher)
    classroom.teachers.add(other_teacher)
    assert "new password" in home(as_teacher)


@pytest.mark.parametrize(
    "end",
    [
        "a day",
        "a newer link",
        "a sign-in",
        "stepping down",
        "the head's removal",
        "a typo",
        "becoming the first",
    ],
)
def test_a_link_for_a_password_dies(as_head, head, other_teacher, client, end):
    second = make_teacher("second", role=Role.HEAD)
    link = link_for(as_head, other_teacher)
    assert client.get(link).status_code == 200
    if end == "a day":
        Entry.objects.update(at=timezone.now() - timedelta(days=1, seconds=1))
    elif end == "a newer link":
        assert client.get(link_for(as_head, other_teacher)).status_code == 200
    elif end == "a sign-in":
        Client().post(reverse("accounts:sign_in"), {"username": "other", "password": PASSWORD})
    elif end == "stepping down":
        staff.step_down(head)
        staff.make_head(second, head)
    elif end == "the head's removal":
        staff.remove(second, head, {})
    elif end == "becoming the first":
        Teacher.objects.filter(is_first=True).delete()
        Teacher.objects.filter(pk=other_teacher.pk).update(is_first=True)
    else:
        link = link[:-2] + "/"
    assert "does not work" in client.post(link, NEW).text
    assert Teacher.objects.get(pk=other_teacher.pk).check_password(PASSWORD)


def test_a_reset_sent_twice_makes_one_link_that_only_its_maker_sees(as_head, other_teacher):
    form = OpenForm(as_head, url("reset", other_teacher))
    form.send()
    assert TOO_LATE in form.send().text
    token = Entry.objects.get().token
    second = client_for(make_teacher("second", role=Role.HEAD))
    assert token not in second.get(url("teachers")).text + second.get(url("record")).text
    assert not default_token_generator.check_token(other_teacher, token)


def test_an_erased_account_is_called_so_on_the_record(head, teacher, other_teacher, classroom):
    classroom.teachers.add(other_teacher)
    for to in (head, other_teacher):
        staff.hand_on(head, classroom, to, [], staff.places_in(classroom))
    record.strike_out(other_teacher)
    told = words(client_for(head).get(url("record")).text)
    assert "on to [an erased account]." in told
    former = told.rpartition("No longer with the class:")[2]
    assert ("[an erased account]" in former, record.signature(teacher) in former) == (True, True)


@pytest.mark.parametrize("is_alone", [True, False])
def test_only_a_teacher_with_colleagues_hears_of_handing_on(head, is_alone):
    classroom = make_classroom(head, "4-В")
    head.school.teachers.exclude(pk=head.pk).delete()
    if not is_alone:
        make_teacher("colleague", role=Role.TEACHER, school=head.school)
    addresses = url("school"), url("teachers"), reverse("classrooms:teachers", args=[classroom.pk])
    school, teachers, of_the_class = (client_for(head).get(each).text for each in addresses)
    offers = [url("hand_on", classroom) in page for page in (school, teachers)]
    assert [*offers, "What a head sees" in of_the_class] == [not is_alone] * 3
    assert ("You are the only teacher here" in school) == is_alone
