"""What holds for every action that asks first, and what each of them says."""

import json
from datetime import timedelta
from typing import NamedTuple

import pytest
from django.apps import apps
from django.contrib.messages import SUCCESS
from django.contrib.sessions.models import Session
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from lessons.classrooms import classes, colleagues, enrolment, pupils
from lessons.classrooms.models import Classroom, Group, Invitation, ParentLink, Pupil
from tests.support.cast import make_classroom, make_teacher
from tests.support.confirming import OpenForm, confirm

ACTIONS = (
    *("reset_pictures", "move", "archive", "revoke_link", "erase_pupil", "new_code", "next_year"),
    *("erase_class", "disband", "remove_teacher", "leave", "withdraw"),
)


def url(name, *subjects):
    return reverse(f"classrooms:{name}", args=[subject.pk for subject in subjects])


def stored():
    models = apps.get_app_config("classrooms").get_models(include_auto_created=True)
    rows = (row for model in models for row in model.objects.order_by("pk").values())
    # Looking at the code notes the time.
    return [row | {"code_shown_at": None} for row in rows]


def successes(page):
    return [str(each) for each in page.context["messages"] if each.level == SUCCESS]


def signed_in(teacher):
    client = Client()
    client.force_login(teacher)
    return client


class Action(NamedTuple):
    address: str
    typed: dict


@pytest.fixture
def colleague(classroom):
    classroom.teachers.add(colleague := make_teacher("colleague"))
    return colleague


@pytest.fixture(params=ACTIONS)
def action(request, teacher, colleague, classroom, pupil):
    pupils.link_for(pupil)
    addresses = {
        **{name: url(name, pupil) for name in ACTIONS[:5]},
        **{name: url(name, classroom) for name in ACTIONS[5:8]},
        "move": f"{url('move', pupil)}?classroom={make_classroom(teacher, '2-Б').pk}",
        "disband": url("disband", classroom.groups.create(name="Сови")),
        "remove_teacher": url("remove_teacher", classroom, colleague),
        "leave": url("remove_teacher", classroom, teacher),
        "withdraw": url("withdraw", colleagues.invite(teacher, classroom)),
    }
    return Action(
        addresses[request.param], {"name": "2-А"} if request.param == "erase_class" else {}
    )


def test_the_first_press_only_asks(as_teacher, action):
    before = stored()
    form = OpenForm(as_teacher, action.address, pressed={})
    assert "What will happen" in form.text
    assert "What to do next" in form.text
    assert stored() == before


@pytest.mark.django_db(transaction=True)  # No erasure can finish within a transaction.
def test_a_confirmation_works_once_and_only_then_says_so(as_teacher, action):
    form, before = OpenForm(as_teacher, action.address), stored()
    assert successes(form.send(**action.typed))
    after = stored()
    again = form.send(**action.typed)
    assert before != after == stored()
    assert (again.status_code, successes(again)) == (200, [])
    assert "already" in " ".join(map(str, again.context["messages"]))


def test_back_does_not_ask_afresh_what_has_been_done(as_teacher, action):
    form = OpenForm(as_teacher, action.address, pressed={})
    form.send(**action.typed)
    assert 'name="seen"' not in as_teacher.get(form.address, follow=True).text


def test_another_teacher_s_copy_of_the_form_changes_and_shows_nothing(
    as_teacher, other_teacher, action, pupil
):
    form, before = OpenForm(as_teacher, action.address), stored()
    form.client = signed_in(other_teacher)
    page = form.send(**action.typed)
    assert stored() == before
    assert page.redirect_chain == [(reverse("classrooms:list"), 302)]


@pytest.mark.django_db(transaction=True)  # No erasure can finish within a transaction.
def test_no_child_s_name_waits_in_the_session(as_teacher, action, pupil):
    form = OpenForm(as_teacher, action.address)
    as_teacher.post(form.address, form.fields | action.typed)
    waiting = str(json.loads(Session.objects.get().get_decoded()["_messages"]))
    assert pupil.given_name not in waiting


def test_of_two_requests_that_read_the_same_thing_only_one_changes_it(teacher, colleague, pupil):
    classroom, other = pupil.classroom, make_classroom(teacher, "2-Б")
    group, invitation = classroom.groups.create(name="Сови"), colleagues.invite(teacher)
    token, as_read = pupils.link_for(pupil).token, [Pupil.objects.get() for _ in range(2)]
    deeds = [
        lambda: pupils.reset_pictures(pupil),
        lambda: pupils.set_archived(pupil, True),
        lambda: pupils.revoke_link(pupil, token),
        lambda: classes.change_code(classroom),
        lambda: classes.carry_over(teacher, classroom, "2-А", 3, []),
        lambda: classes.disband(group),
        lambda: colleagues.withdraw(invitation),
        lambda: colleagues.remove_teacher(classroom, colleague),
        lambda: enrolment.move(as_read.pop(), other),
    ]
    assert [(deed(), deed()) for deed in deeds] == [(True, False)] * len(deeds)


def test_an_old_form_does_not_revoke_a_newer_link(as_teacher, pupil):
    pupils.link_for(pupil)
    form = OpenForm(as_teacher, url("parent_link", pupil), pressed={"revoke": ""})
    form.send()
    newer = pupils.link_for(pupil)
    form.send()
    assert ParentLink.objects.get() == newer


def test_an_old_form_does_not_remove_a_teacher_who_was_added_again(
    as_teacher, classroom, colleague
):
    form = OpenForm(as_teacher, url("remove_teacher", classroom, colleague))
    assert "add the login colleague again" in form.send().text
    as_teacher.post(url("teachers", classroom), {"username": "colleague"})
    form.send()
    assert colleague in classroom.teachers.all()


def test_a_co_teacher_is_warned_before_removing_the_founder(
    as_teacher, teacher, classroom, colleague
):
    founder = OpenForm(signed_in(colleague), url("remove_teacher", classroom, teacher))
    assert "the longest" in founder.text
    assert "the longest" not in as_teacher.get(url("remove_teacher", classroom, colleague)).text


def test_a_group_is_not_removed_with_work_that_the_teacher_was_not_shown(as_teacher, classroom):
    group = classroom.groups.create(name="Сови")
    form = OpenForm(as_teacher, url("disband", group))
    group.assignments.create(classroom=classroom, league="product")
    form.send()
    assert Group.objects.exists()
    assert "Product" in OpenForm(as_teacher, url("disband", group)).text


def test_a_class_is_not_erased_with_a_pupil_who_came_meanwhile(as_teacher, classroom):
    form = OpenForm(as_teacher, url("erase_class", classroom))
    classroom.pupils.create(given_name="Лада")
    assert "Nothing was erased" in form.send(name="2-А").text
    assert Pupil.objects.exists()


def test_an_invitation_that_was_used_meanwhile_is_not_called_revoked(
    as_teacher, teacher, other_teacher, classroom
):
    form = OpenForm(as_teacher, url("withdraw", colleagues.invite(teacher, classroom)))
    colleagues.accept(Invitation.objects.get(), other_teacher)
    page = form.send()
    assert "had been used or revoked" in page.text
    assert other_teacher in page.context["teachers"]


def test_a_move_says_what_is_left_behind_and_what_is_shared(as_teacher, teacher, colleague, pupil):
    old, new = pupil.classroom, make_classroom(teacher, "2-Б")
    new.pupils.create(given_name="Лада", head=pupil.head, tail=pupil.tail, pictures="")
    new.pupils.create(given_name="Зорян", head=pupil.head % 9 + 1, pictures=pupil.pictures)
    pupil.groups.create(classroom=old, name="<i>Сови")
    pupil.assignments.create(classroom=old, league="product")
    text = OpenForm(as_teacher, url("pupil", pupil), {"form": "move", "classroom": new.pk}).text
    for words in (
        *("groups: &lt;i&gt;Сови", "Product", "see the pupil: Colleague"),
        *("creature is on the card of: Лада<", "pictures are on the card of: Зорян."),
    ):
        assert words in text


@pytest.mark.parametrize("name", ["move", "reset_pictures"])
def test_a_voided_card_is_offered_for_printing_alone(as_teacher, teacher, pupil, name):
    new = make_classroom(teacher, "2-Б")
    page = confirm(as_teacher, f"{url(name, pupil)}?classroom={new.pk}")
    pupil.refresh_from_db()
    cards = reverse("paper:login_cards", args=[pupil.classroom_id])
    assert f'href="{cards}?pupil={pupil.pk}">Print this pupil’s card</a>' in page.text


def test_a_move_into_a_full_class_is_refused_on_its_page(as_teacher, teacher, pupil, monkeypatch):
    monkeypatch.setattr(enrolment, "MAX_PUPILS", 0)
    new = make_classroom(teacher, "2-Б")
    assert "holds at most" in confirm(as_teacher, f"{url('move', pupil)}?classroom={new.pk}").text
    assert not new.pupils.exists()


def test_two_co_teachers_carry_a_class_over_once(as_teacher, colleague, classroom, pupil):
    first, second = (
        OpenForm(each, url("next_year", classroom)) for each in (as_teacher, signed_in(colleague))
    )
    first.send()
    work = classroom.assignments.create(league="sum")
    assert "in its new year already" in second.send(name="3-Я", staying=[]).text
    assert Classroom.objects.get().name == "3-А"
    assert classroom.assignments.get(ended_at=None) == work
    assert not Pupil.objects.get().is_archived


def test_a_year_that_has_just_begun_is_left_only_with_a_further_tick(as_teacher, classroom):
    confirm(as_teacher, url("next_year", classroom))
    afresh = OpenForm(as_teacher, url("next_year", classroom))
    assert "carried into its new year already" in afresh.text
    afresh.send()
    assert Classroom.objects.get().name == "3-А"
    afresh.send(once_more="on")
    assert Classroom.objects.get().name == "4-А"


def test_a_year_later_the_class_is_carried_over_as_before(as_teacher, classroom):
    classes.change_class(classroom, carried_over_at=timezone.now() - timedelta(days=270))
    confirm(as_teacher, url("next_year", classroom))
    assert Classroom.objects.get().name == "3-А"


def test_the_new_year_archives_only_those_who_were_seen_and_unticked(as_teacher, pupil, classmate):
    classroom = pupil.classroom
    gone = classroom.pupils.create(given_name="Зорян")
    form = OpenForm(as_teacher, url("next_year", classroom))
    newcomer = classroom.pupils.create(given_name="Лада")
    staying = [pupil.pk, gone.pk]
    gone.delete()
    refused = form.send(staying=staying, name="")
    assert refused.context["form"]["staying"].value() == [str(pupil.pk), str(newcomer.pk)]
    assert "1 pupil went to the archive." in form.send(staying=staying).text
    assert set(classroom.pupils.filter(is_archived=False)) == {pupil, newcomer}
