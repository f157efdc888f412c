"""A person's browser is never left on an empty 405."""

import pytest
from django.urls import reverse

from tests.support.made_up import PASSWORD
from tests.support.routes import PAGE, POST_ONLY, ROUTES, addresses, outcome_of, readers_of

BROWSER = {"accept": "text/html,application/xhtml+xml,*/*;q=0.8", "host": "127.0.0.1"}


def test_every_address_that_only_takes_a_form_leads_to_a_page(cast):
    clients = readers_of(cast)
    outcomes = {
        name: outcome_of(clients[ROUTES[name].reader].get(url, headers=BROWSER, follow=True))
        for name, url in addresses(cast.pupil, cast.teacher, cast.child).items()
        if ROUTES[name].on_get == POST_ONLY
    }
    assert set(outcomes.values()) == {PAGE}, outcomes


def test_an_action_on_a_pupil_leads_to_that_pupil(as_teacher, pupil):
    response = as_teacher.get(reverse("classrooms:unlock", args=[pupil.pk]), headers=BROWSER)
    assert response["Location"] == reverse("classrooms:pupil", args=[pupil.pk])


@pytest.mark.parametrize(
    ("page", "form"),
    [
        ("set_language", {"language": "uk"}),
        ("accounts:sign_in", {"username": "teacher", "password": PASSWORD}),
    ],
)
def test_switching_language_or_signing_in_goes_on_to_a_page(as_teacher, page, form):
    form = {**form, "next": reverse("laptop_backup")}
    response = as_teacher.post(reverse(page), form, headers=BROWSER, follow=True)
    assert (response.status_code, response.request["PATH_INFO"]) == (200, reverse("laptop"))


def test_a_form_sent_to_a_page_that_takes_none_is_refused_in_words(client):
    response = client.post(reverse("privacy"), headers=BROWSER)
    assert (response.status_code, response["Allow"]) == (405, "GET, HEAD")
    assert "Go back" in response.text
