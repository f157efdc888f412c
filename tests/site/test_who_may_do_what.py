"""Every address, walked as every role."""

import re
from copy import deepcopy
from io import BytesIO
from zipfile import ZipFile, is_zipfile

import pytest
from django.apps import apps
from django.db import transaction
from django.test import Client

from tests.support.joining import OLHA, PUBLIC_URL, link_from
from tests.support.roles import ROLES, SECOND_FAMILY, SECOND_SCHOOL, THE_FAMILY, THE_SCHOOL
from tests.support.routes import (
    ANYONE,
    FOR_MANY,
    ROUTES,
    addresses,
    outcome_of,
    parameters_by_route,
    readers_of,
)

WAYS_IN = ("/", "/class/", "/teacher/sign-in/", "/homework/")
OWN_HOST = {"host": "127.0.0.1"}


def test_every_address_is_known():
    assert set(parameters_by_route()) == set(ROUTES)


@pytest.fixture(params=["a laptop", "a server for many"])
def site(request, cast, settings):
    """The routes to walk, with their addresses."""
    urls = addresses(cast.pupil, cast.teacher, cast.child)
    if request.param == "a laptop":
        return {name: (route, urls[name]) for name, route in ROUTES.items()}
    settings.PUBLIC_URL, settings.HAS_MAIL, settings.SIGN_UP = PUBLIC_URL, True, True
    cast.head.email = OLHA
    cast.head.save()
    urls["joining:new_password"] = link_from("recover", OLHA)
    urls["joining:finish_sign_up"] = link_from("sign_up", "newcomer@school.example")
    owner = cast.device_of("teacher")
    urls["joining:confirm_email"] = link_from("change_email", "own@school.example", client=owner)
    return {name: (route, urls[name]) for name, route in FOR_MANY.items()}


def test_every_page_answers_a_get_as_it_is_listed(cast, site):
    # A link for a new password dies when its owner signs in, so a visitor goes first.
    outcomes = {
        name: outcome_of(Client().get(url, headers=OWN_HOST))
        for name, (route, url) in site.items()
        if route.reader == "visitor"
    }
    clients = readers_of(cast)
    for name, (route, url) in site.items():
        if name not in outcomes:
            outcomes[name] = outcome_of(clients[route.reader].get(url, headers=OWN_HOST))
    assert outcomes == {name: route.on_get for name, (route, _url) in site.items()}


def stored():
    models = [model for model in apps.get_models() if model.__module__.startswith("lessons.")]
    return {model: list(model.objects.order_by("pk").values()) for model in models}


def text_of(content):
    """A spreadsheet and an account's export are zips."""
    if not is_zipfile(BytesIO(content)):
        return content.decode(errors="replace")
    files = ZipFile(BytesIO(content))
    return " ".join(f"{name} {text_of(files.read(name))}" for name in files.namelist())


def is_refusal(response):
    leads_in = response.get("Location", "").partition("?")[0] in WAYS_IN
    return response.status_code in (403, 404) or leads_in


def names_hidden_from(role, cast):
    """Of everyone in another school or family, and of pupils whom a teacher does not teach."""
    names = {
        THE_SCHOOL: [cast.pupil.given_name, cast.pupil.classroom.name, cast.head.username],
        THE_FAMILY: [cast.child.given_name, cast.parent.username],
        SECOND_SCHOOL: [cast.second_pupil.given_name, cast.second_head.school.name, "rector"],
        SECOND_FAMILY: [cast.second_child.given_name, cast.second_parent.username],
    }
    hidden = [name for roles in names if role not in roles for name in names[roles]]
    return hidden + [cast.pupil.given_name] * (role in ("head", "other_teacher", "stranger"))


def faults_of(role, cast, site):
    hidden, signed_in, faults = names_hidden_from(role, cast), cast.device_of(role), []
    needs = parameters_by_route()
    before, client = stored(), Client(headers=OWN_HOST)
    for name, (route, url) in site.items():
        is_open, is_served = role in route.open_to, False
        # Whoever is given a private link is meant to see its child or its class.
        is_given = is_open and "token" in needs[name]
        for method in ("get", "post"):
            client.cookies = deepcopy(signed_in.cookies)
            with transaction.atomic():
                response = getattr(client, method)(url)
                text = text_of(response.getvalue())
                faults += [(name, method, each) for each in hidden if each in text and not is_given]
                if response.status_code != 405:
                    is_served |= response.status_code < 400 and not is_refusal(response)
                    if not is_open and not (is_refusal(response) and stored() == before):
                        faults.append((name, method, response.status_code))
                transaction.set_rollback(True)
        if is_open and not is_served and route.open_to != ANYONE:
            faults.append((name, "refused"))
    return faults


# These get past the guards, so it is their walks that PostgreSQL repeats.
REPEATED = ("teacher", "pupil", "head", "parent")


@pytest.mark.parametrize(
    "role",
    [e if e in REPEATED else pytest.param(e, marks=pytest.mark.one_database) for e in ROLES],
)
def test_a_role_reaches_what_is_its_own_and_nothing_else(role, cast, site):
    assert faults_of(role, cast, site) == []


@pytest.mark.one_database
@pytest.mark.parametrize("role", ["teacher", "head", "pupil", *SECOND_FAMILY])
def test_no_address_opens_a_familys_child_or_game_to_anyone_else(role, cast):
    urls, of_someone = addresses(cast.child, cast.parent), {"pupil_id", "classroom_id", "table_id"}
    cast.child.classroom.teachers.set([cast.parent])
    site = {
        name: (ROUTES[name]._replace(open_to=frozenset()), urls[name])
        for name, needed in parameters_by_route().items()
        if of_someone & set(needed) and ROUTES[name].open_to != ANYONE
    }
    assert len(site) > 60
    assert faults_of(role, cast, site) == []


def test_a_number_too_large_for_the_database_is_not_found(as_teacher, pupil, teacher):
    urls = addresses(pupil, teacher).values()
    huge = [re.sub(r"/\d+/", f"/{'9' * 25}/", url) for url in urls if re.search(r"/\d+/", url)]
    assert {as_teacher.get(url).status_code for url in huge} == {404}
