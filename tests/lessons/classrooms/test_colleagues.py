from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.test import Client
from django.urls import reverse

from lessons.accounts.models import Role, School, Teacher
from lessons.classrooms import colleagues
from lessons.classrooms.models import Invitation
from tests.support.cast import PASSWORD, make_classroom, make_teacher
from tests.support.confirming import confirm
from tests.support.heads import client_for

ACCOUNT = {"name": "Ольга Мороз", "username": "olha", "password": PASSWORD, "again": PASSWORD}


@pytest.fixture
def as_other(other_teacher):
    return client_for(other_teacher)


@pytest.fixture
def loner(teacher):
    return make_teacher("loner", role=Role.HEAD, school=School.objects.create())


@pytest.fixture
def parent(db):
    return make_teacher("parent", role=Role.PARENT)


def url(name, *subjects):
    return reverse(f"classrooms:{name}", args=[subject.pk for subject in subjects])


def link():
    return reverse("classrooms:join", args=[Invitation.objects.get().token])


def teaches(client, classroom):
    return client.get(url("pupils", classroom)).status_code == 200


def test_a_co_teacher_is_added_by_login_and_removed(as_teacher, as_other, other_teacher, classroom):
    assert "Nobody has" in as_teacher.post(url("teachers", classroom), {"username": "x"}).text
    as_teacher.post(url("teachers", classroom), {"username": "OTHER"})
    assert teaches(as_other, classroom)
    assert "already" in as_teacher.post(url("teachers", classroom), {"username": "other"}).text
    confirm(as_teacher, url("remove_teacher", classroom, other_teacher))
    assert not teaches(as_other, classroom)


def test_a_removed_teacher_cannot_come_back_by_an_old_link(as_other, other_teacher, classroom):
    classroom.teachers.add(other_teacher)
    as_other.post(url("invite_to_class", classroom))
    kept = link()
    colleagues.remove_teacher(classroom, other_teacher)
    assert as_other.post(kept).status_code == 404


def test_the_last_teacher_cannot_leave(as_teacher, teacher, classroom):
    page = confirm(as_teacher, url("remove_teacher", classroom, teacher))
    assert "at least one teacher" in str(page.context["form"].errors)
    assert teaches(as_teacher, classroom)


def test_a_link_to_a_class_makes_one_account_that_teaches_it(as_teacher, client, classroom):
    page = as_teacher.post(url("invite_to_class", classroom), follow=True)
    address = link()
    assert f'value="http://testserver{address}"' in page.text
    client.post(address, ACCOUNT)
    assert teaches(client, classroom)
    assert not Teacher.objects.get(username="olha").is_first
    assert Client().post(address, ACCOUNT | {"username": "second"}).status_code == 404


def test_a_plain_invitation_opens_no_class(as_teacher, client, classroom):
    as_teacher.post(url("invite"))
    assert "Open a new class" in client.post(link(), ACCOUNT, follow=True).text
    assert not teaches(client, classroom)


def test_a_teacher_with_an_account_joins_by_pressing_and_not_by_opening(
    as_other, teacher, classroom
):
    colleagues.invite(teacher, classroom)
    as_other.get(link())
    assert not teaches(as_other, classroom)
    as_other.post(link())
    assert teaches(as_other, classroom)


def test_a_taken_login_does_not_use_the_link_up(client, teacher):
    colleagues.invite(teacher)
    assert "is taken" in client.post(link(), ACCOUNT | {"username": "Teacher"}).text
    assert client.post(link(), ACCOUNT).status_code == 302


def test_of_two_who_use_a_link_at_once_only_one_gets_an_account(teacher):
    invitation = colleagues.invite(teacher)
    colleagues.accept_as_newcomer(invitation, "One", "one", PASSWORD)
    with pytest.raises(ValidationError):
        colleagues.accept_as_newcomer(invitation, "Two", "two", PASSWORD)
    assert not Teacher.objects.filter(username="two").exists()


def test_a_link_lasts_a_week(client, teacher):
    invitation = colleagues.invite(teacher)
    Invitation.objects.update(created_at=invitation.created_at - timedelta(days=7))
    assert client.post(link(), ACCOUNT).status_code == 404


def test_only_the_inviter_s_side_can_revoke_a_link(as_teacher, as_other, client, teacher):
    withdraw, address = url("withdraw", colleagues.invite(teacher)), link()
    assert as_other.post(withdraw).status_code == 404
    confirm(as_teacher, withdraw)
    assert client.get(address).status_code == 404


def test_a_login_outside_the_school_is_answered_as_one_that_nobody_has(
    as_teacher, classroom, loner, parent
):
    logins = ("loner", "parent", "nobody")
    pages = [as_teacher.post(url("teachers", classroom), {"username": each}) for each in logins]
    assert len({str(page.context["form"].errors) for page in pages}) == 1
    assert classroom.teachers.count() == 1


def test_a_parent_can_neither_invite_nor_accept(teacher, classroom, parent):
    family, as_parent = parent.classrooms.create(is_family=True), client_for(parent)
    make_teacher("second", role=Role.PARENT)
    colleagues.invite(teacher, classroom)
    for address in (url("invite"), url("invite_to_class", family), url("teachers", family)):
        assert as_parent.post(address, {"username": "second"}).status_code == 404
    for page in (as_parent.get(link()), as_parent.post(link())):
        assert (page.status_code, "sign out and open the link" in page.text) == (403, True)
    assert (Invitation.objects.count(), family.teachers.count()) == (1, 1)
    assert not teaches(as_parent, classroom)


@pytest.mark.parametrize("to_a_class", [True, False])
def test_a_teacher_alone_in_a_school_is_told_that_their_classes_come_along(
    teacher, classroom, loner, to_a_class
):
    own, as_loner = make_classroom(loner, "4-Г"), client_for(loner)
    colleagues.invite(teacher, classroom if to_a_class else None)
    address = link()
    colleagues.invite(loner, own)
    assert "Your classes come along: 4-Г" in as_loner.get(address).text
    as_loner.post(address)
    loner.refresh_from_db()
    assert (loner.school, loner.role) == (School.objects.get(), Role.TEACHER)
    assert (teaches(as_loner, own), teaches(as_loner, classroom)) == (True, to_a_class)
    assert not Invitation.objects.exists()


def test_a_teacher_with_colleagues_cannot_join_another_school(as_other, other_teacher, loner):
    theirs = make_classroom(loner, "4-Г")
    colleagues.invite(loner, theirs)
    for send in (as_other.get, as_other.post):
        assert "from another school" in send(link()).text
    assert not teaches(as_other, theirs)


def test_a_link_that_would_change_nothing_is_not_used_up(as_other, teacher):
    colleagues.invite(teacher)
    assert "signed in already" in as_other.post(link()).text
    assert Invitation.objects.exists()


def test_a_school_that_signed_up_has_only_so_many_accounts_with_no_address(
    client, teacher, loner, settings, monkeypatch
):
    monkeypatch.setattr(colleagues, "MOST_WITH_NO_ADDRESS", 1)
    settings.SIGN_UP = True
    address = reverse("classrooms:join", args=[colleagues.invite(loner).token])
    refusal = client.post(address, ACCOUNT).text
    assert ("no email address as the site allows (1)" in refusal, "olha" in refusal) == (True, True)
    Teacher.objects.filter(pk=loner.pk).update(email="loner@school.example")
    assert client.post(address, ACCOUNT).status_code == 302
    # Neither the school that set the server up, nor any school with no sign-up, has a limit.
    colleagues.accept_as_newcomer(colleagues.invite(teacher), "One", "one", PASSWORD)
    settings.SIGN_UP = False
    colleagues.accept_as_newcomer(colleagues.invite(loner), "Two", "two", PASSWORD)
    assert [each.school.teachers.count() for each in (teacher, loner)] == [2, 3]
