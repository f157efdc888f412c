"""Every address, walked as every role."""

import re
from copy import deepcopy

import pytest
from django.apps import apps
from django.db import transaction
from django.test import Client

from tests.support.cast import client_of, make_teacher
from tests.support.heads import client_for
from tests.support.routes import ANYONE, ROLES, ROUTES, addresses, outcome_of, parameters_by_route

WAYS_IN = ("/", "/class/", "/teacher/sign-in/")


def test_every_address_is_known():
    assert set(parameters_by_route()) == set(ROUTES)


def test_every_page_answers_a_get_as_it_is_listed(as_pupil, as_teacher, pupil, teacher, head):
    clients = {"visitor": Client(), "pupil": as_pupil, "teacher": as_teacher}
    clients["head"] = client_for(head)
    outcomes = {
        name: outcome_of(clients[ROUTES[name].reader].get(url, headers={"host": "127.0.0.1"}))
        for name, url in addresses(pupil, teacher, make_teacher("colleague")).items()
    }
    assert outcomes == {name: route.on_get for name, route in ROUTES.items()}


def stored():
    models = [model for model in apps.get_models() if model.__module__.startswith("lessons.")]
    return {model: list(model.objects.order_by("pk").values()) for model in models}


def is_refusal(response):
    leads_in = response.get("Location", "").partition("?")[0] in WAYS_IN
    return response.status_code in (403, 404) or leads_in


def is_kept_out(response, pupil, before):
    return is_refusal(response) and stored() == before and pupil.given_name not in response.text


# The teacher and the pupil get past the guards, so it is their walks that PostgreSQL repeats.
@pytest.mark.parametrize(
    "role",
    [
        role if role in ("teacher", "pupil") else pytest.param(role, marks=pytest.mark.one_database)
        for role in ROLES
    ],
)
def test_a_role_reaches_what_is_its_own_and_nothing_else(role, request, pupil, teacher):
    signed_in = Client()
    if role.endswith(("teacher", "head")):
        signed_in.force_login(request.getfixturevalue(role))
    elif role != "visitor":
        signed_in = client_of(request.getfixturevalue(role))
    urls, faults = addresses(pupil, teacher, make_teacher("colleague")), []
    before, client = stored(), Client(headers={"host": "127.0.0.1"})
    for name, url in urls.items():
        is_open, is_served = role in ROUTES[name].open_to, False
        for method in ("get", "post"):
            client.cookies = deepcopy(signed_in.cookies)
            with transaction.atomic():
                response = getattr(client, method)(url)
                if response.status_code != 405:
                    is_served |= response.status_code < 400 and not is_refusal(response)
                    if not is_open and not is_kept_out(response, pupil, before):
                        faults.append((name, method, response.status_code))
                transaction.set_rollback(True)
        if is_open and not is_served and ROUTES[name].open_to != ANYONE:
            faults.append((name, "refused"))
    assert faults == []


def test_a_number_too_large_for_the_database_is_not_found(as_teacher, pupil, teacher):
    urls = addresses(pupil, teacher, make_teacher("colleague")).values()
    huge = [re.sub(r"/\d+/", f"/{'9' * 25}/", url) for url in urls if re.search(r"/\d+/", url)]
    assert {as_teacher.get(url).status_code for url in huge} == {404}
