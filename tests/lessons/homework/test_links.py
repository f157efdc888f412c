"""Giving a child's link out, and what ends it."""

import pytest
from django.template import Context, Template
from django.test import Client
from django.urls import reverse

from lessons.classrooms import classes, enrolment, erasure, pupils
from lessons.classrooms.models import Pupil
from lessons.homework.models import ChildLink
from tests.support.cast import make_classroom
from tests.support.checks import enrol
from tests.support.confirming import OpenForm, confirm
from tests.support.pdfs import pages_of, text_of
from tests.support.phones import PUBLIC_URL, link_of, phone_of, tiles_on


def opens_the_day(link):
    phone = Client()
    phone.post(link.get_absolute_url(), {"child": link.pk})
    return phone.get("/home/").status_code == 200


def test_links_for_the_class_leave_out_the_archive_and_keep_those_given_out(
    as_teacher, classroom, pupil, classmate, stranger
):
    Pupil.objects.create(classroom=classroom, given_name="Архівна", is_archived=True)
    given = link_of(pupil).token
    for _tap in range(2):
        page = as_teacher.post(reverse("homework:make_all", args=[classroom.pk]), follow=True)
    assert {link.pupil for link in ChildLink.objects.all()} == {pupil, classmate}
    assert f"\n{PUBLIC_URL}/homework/{given}/</textarea>" in page.text
    assert "Make a link for every child" not in page.text


def test_a_link_for_one_child_is_shown_with_its_qr_code(as_teacher, pupil, classmate):
    page = as_teacher.post(reverse("homework:make", args=[pupil.pk]), follow=True)
    assert ChildLink.objects.get().address in page.text
    assert 'class="link-code" src="data:image/svg+xml' in page.text


def test_with_no_public_address_a_worksheet_is_offered_and_no_link(
    settings, as_teacher, classroom, pupil, classmate
):
    settings.PUBLIC_URL, old = "", link_of(classmate)
    for route, pk in ("make", pupil.pk), ("make_all", classroom.pk), ("make", classmate.pk):
        address = reverse(f"homework:{route}", args=[pk])
        page = as_teacher.post(address, follow=True, headers={"host": "127.0.0.1"}).text
        assert reverse("reports:worksheet", args=[classroom.pk]) in page
        assert old.token not in page
        assert "manifest" not in page
    assert ChildLink.objects.get() == old


def test_the_parents_link_opens_no_day_and_the_childs_no_report(client, pupil):
    parents, link = pupils.link_for(pupil), link_of(pupil)
    assert client.post(f"/homework/{parents.token}/", {"child": link.pk}).status_code == 404
    assert client.get(f"/family/{link.token}/").status_code == 404
    report = client.get(f"/family/{parents.token}/").text
    assert link.token not in report
    assert "manifest" not in report
    assert tiles_on(client.get(f"/homework/icon/{parents.token}/", follow=True)) == []


def test_revoking_asks_first_and_ends_the_sign_in_and_the_tile(as_teacher, pupil, stranger):
    phone, link = phone_of(stranger, pupil), link_of(pupil)
    form = OpenForm(as_teacher, reverse("homework:revoke", args=[pupil.pk]), pressed={})
    assert phone.get("/home/").status_code == 200
    assert "no longer works" in form.send().text
    new = link_of(pupil)
    assert tiles_on(phone.get("/home/", follow=True)) == [stranger.given_name]
    assert not opens_the_day(link)
    assert "Nothing was changed" in form.send().text
    assert opens_the_day(new)


def test_a_phone_whose_only_link_is_revoked_says_so_once(pupil):
    phone = phone_of(pupil)
    link_of(pupil).delete()
    assert "link does not work" in phone.get("/home/", follow=True).text
    assert "Class code" in phone.get("/").text


@pytest.mark.parametrize("how", ["archived", "left at the new year", "erased", "class erased"])
def test_a_link_dies_when_its_child_leaves(how, teacher, classroom, pupil):
    phone, link = phone_of(pupil), link_of(pupil)
    if how == "archived":
        pupils.set_archived(pupil, True)
    elif how == "left at the new year":
        classes.carry_over(teacher, classroom, "3-А", 3, [pupil])
    else:
        erasure.begin(pupil if how == "erased" else classroom)
    assert not ChildLink.objects.exists()
    assert not opens_the_day(link)
    assert pupil.given_name not in phone.get("/home/", follow=True).text


def test_a_link_outlasts_new_pictures_a_new_code_a_new_year_and_a_move(teacher, classroom, pupil):
    phone, link = phone_of(pupil), link_of(pupil)
    assert pupils.reset_pictures(pupil)
    assert classes.change_code(classroom)
    assert classes.carry_over(teacher, classroom, "3-А", 3, [])
    assert enrolment.move(pupil, make_classroom(teacher, "3-В"))
    assert tiles_on(phone.get("/home/", follow=True)) == [pupil.given_name]
    assert opens_the_day(link)


def test_each_slip_has_its_own_childs_name_and_address(as_teacher, classroom, pupil):
    address = reverse("homework:slips", args=[classroom.pk])
    assert "Make the links first" in as_teacher.get(address, follow=True).text
    enrol(classroom, 9)
    as_teacher.post(reverse("homework:make_all", args=[classroom.pk]))
    pdf, everyone = as_teacher.get(address).getvalue(), pupils.pupils_of(classroom)
    assert len(pages_of(pdf)) == 2
    for child, slip in zip(everyone, text_of(pdf).split(PUBLIC_URL), strict=False):
        assert f"{child.given_name} {child.family_name}".strip() in slip
    printed = [word for word in text_of(pdf).split() if word.startswith(PUBLIC_URL)]
    assert printed == [link_of(child).address for child in everyone]
    one = text_of(as_teacher.get(address, {"pupil": pupil.pk}).getvalue())
    assert (one.count(PUBLIC_URL), link_of(pupil).address in one) == (1, True)


def test_the_box_leads_back_to_the_page_that_holds_it_and_to_no_other_site(
    rf, as_teacher, classroom, pupil
):
    classes.change_class(classroom, is_family=True)
    context = Context({"pupil": pupil, "request": rf.get("/privacy/")})
    box = Template("{% load homework %}{% homework_link pupil %}").render(context)
    make = reverse("homework:make", args=[pupil.pk])
    assert f'action="{make}?next=/privacy/"' in box
    assert as_teacher.post(f"{make}?next=/privacy/").url == f"/privacy/#homework-{pupil.pk}"
    assert as_teacher.post(f"{make}?next=//elsewhere.example/").url.startswith("/parent/")
    revoke = f"{reverse('homework:revoke', args=[pupil.pk])}?next=/privacy/"
    assert 'class="desk"' not in as_teacher.get(revoke).text
    assert confirm(as_teacher, revoke).wsgi_request.path == "/privacy/"
