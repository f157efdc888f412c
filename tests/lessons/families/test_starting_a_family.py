import pytest
from django.test import Client
from django.urls import reverse

from lessons.accounts.models import Role, Teacher
from lessons.accounts.teachers import setup_path
from lessons.classrooms.models import Classroom, Pupil
from lessons.families.family import MOST_CHILDREN, Child
from lessons.journey.plans import plan_for
from tests.support.cast import PASSWORD, make_teacher
from tests.support.families import make_family, parents_device

pytestmark = pytest.mark.django_db

ACCOUNT = {"username": "mum", "password": PASSWORD, "again": PASSWORD}
TWO = {"child_1": "Леся", "age_1": 6, "child_3": "Остап", "age_3": 9}


def family_link():
    return f"{setup_path()}family/"


def test_the_set_up_link_asks_a_class_or_a_family_and_holds_the_teacher_s_form(client):
    page = client.get(setup_path()).text
    assert "A class, or a family?" in page
    assert f'href="{family_link()}"' in page
    assert all(f'name="{field}"' in page for field in ACCOUNT)


def test_an_empty_server_gives_its_link_only_to_its_own_computer(client, settings):
    assert f'href="{family_link()}"' in client.get("/").text
    pages = [
        client.get("/", REMOTE_ADDR="192.168.0.7").text,
        client.get("/", headers={"X-Forwarded-For": "192.168.0.7"}).text,
    ]
    settings.PUBLIC_URL = "http://testserver"
    for page in [*pages, client.get("/").text]:
        assert setup_path() not in page
        assert "link that the server printed" in page


def test_one_form_makes_the_family_and_leaves_the_device_to_the_children(client):
    page = client.post(family_link(), ACCOUNT | TWO | {"time_zone": "Europe/Warsaw"}, follow=True)
    parent, family = Teacher.objects.get(), Classroom.objects.get()
    assert (parent.role, parent.is_first, parent.school) == (Role.PARENT, True, None)
    assert (family.is_family, family.time_zone) == (True, "Europe/Warsaw")
    assert "Леся" in page.text
    assert not page.wsgi_request.user.is_authenticated
    leagues = {child.given_name: plan_for(child).league for child in family.pupils.all()}
    assert leagues == {"Леся": "sum", "Остап": "product"}


def test_the_family_s_link_works_once(client):
    link = family_link()
    client.post(link, ACCOUNT | TWO)
    assert client.get(link).url == "/"
    assert Client().post(link, ACCOUNT | TWO | {"username": "other"}).status_code == 404
    assert (Teacher.objects.count(), Pupil.objects.count()) == (1, 2)


@pytest.mark.parametrize(
    ("children", "cause"),
    [
        ({}, "at least one child"),
        ({"child_1": "Леся"}, "age too"),
        ({"age_5": 7}, "name too"),
        ({"child_1": "Леся", "age_1": 40}, "from 4 to 17"),
        ({"child_1": "Леся", "age_1": 0}, "from 4 to 17"),
        ({"child_1": "Леся", "age_1": "6.5"}, "whole years"),
        ({"child_1": "Л" * 500, "age_1": 6}, "at most"),
        (TWO | {"child_3": "леся"}, "called леся already"),
    ],
)
def test_a_slip_in_a_row_is_named_and_makes_nothing_and_loses_nothing(client, children, cause):
    page = client.post(family_link(), ACCOUNT | children).text
    assert cause in page
    assert all(f'value="{typed}"' in page for typed in (ACCOUNT | children).values())
    assert not Teacher.objects.exists()


def test_a_parent_with_no_family_is_asked_for_the_children(client):
    client.force_login(make_teacher("dad", role=Role.PARENT))
    page = client.get(reverse("classrooms:list"), follow=True)
    assert 'name="child_1"' in page.text
    assert "Остап" in client.post(page.wsgi_request.path, TWO | {"play": ""}, follow=True).text
    assert client.get(reverse("families:home")).url.startswith(reverse("accounts:sign_in"))


def test_a_form_sent_twice_adds_a_child_once_to_the_one_family(as_parent):
    for _tap in range(2):
        as_parent.post(reverse("families:add"), {"child_1": "Ната", "age_1": 7})
    assert Classroom.objects.get().pupils.count() == 3


def test_a_family_has_a_stated_limit():
    family = make_family(children=[Child(f"Дитя {n}", 7) for n in range(MOST_CHILDREN)])
    page = parents_device(family).post(reverse("families:add"), {"child_1": "Ната", "age_1": 7})
    assert f"at most {MOST_CHILDREN} children" in page.text


def test_a_home_laptop_asks_a_new_tablet_for_a_parent_and_not_for_a_code(client, family):
    page = client.get("/").text
    assert "Parent’s sign-in" in page
    assert 'name="code"' not in page
    assert "Леся" not in page
