from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from itertools import count

import pytest
from django.core import mail
from django.db import connection
from django.db.models import F
from django.test import Client

from lessons.joining import allowance
from lessons.joining.models import Letter
from tests.support.joining import OLHA, ask, last_link

pytestmark = pytest.mark.usefixtures("_with_mail")

_numbers = count()


def someone():
    return f"teacher{next(_numbers)}@school.example"


def is_sent(route="sign_up", email=None, **options):
    status = ask(route, email or someone(), **options).status_code
    assert status in (302, 429)
    return status == 302


def test_one_network_gets_three_letters_to_an_address_and_its_owner_still_gets_one(olha):
    assert [is_sent("recover", OLHA) for _try in range(4)] == [True, True, True, False]
    page = ask("recover").text
    assert ("Open the latest" in page, f'value="{OLHA}"' in page) == (True, True)
    assert is_sent("recover", OLHA, network=2)
    assert is_sent("recover")


def test_an_address_gets_ten_letters_an_hour_and_the_last_link_works(client, olha, settings):
    assert sum(is_sent("recover", OLHA, network=number) for number in range(12)) == 10
    assert client.get(last_link(), follow=True).status_code == 200
    assert allowance.WINDOW.total_seconds() < settings.PASSWORD_RESET_TIMEOUT
    Letter.objects.update(asked_at=F("asked_at") - timedelta(hours=1))
    assert is_sent("recover", OLHA)


def test_one_device_s_mistakes_refuse_no_colleague_on_its_network(client):
    client.get("/sign-up/")
    assert sum(is_sent(client=client) for _try in range(12)) == 10
    assert is_sent()


def test_one_network_s_flood_refuses_no_other_network():
    assert sum(is_sent() for _try in range(62)) == 60
    assert is_sent(network=2)


def test_a_flood_from_many_networks_leaves_room_for_a_newcomer_and_for_recovery(monkeypatch):
    monkeypatch.setattr(allowance, "SITE_IS_BUSY_AT", 6)
    monkeypatch.setattr(allowance, "ON_THE_SITE", 9)
    assert sum(is_sent(network=number % 2) for number in range(10)) == 6
    assert [is_sent(network=7) for _try in range(3)] == [True, True, False]
    assert [is_sent(network=8), is_sent(network=9)] == [True, False]
    assert is_sent("recover", network=1)


def test_a_form_sent_twice_sends_one_letter(client):
    numbers = [client.get("/sign-up/").context["form"]["form_number"].value() for _page in "ab"]
    for number, letters in [(numbers[0], 1), (numbers[0], 1), (numbers[1], 2)]:
        assert is_sent(email=OLHA, client=client, form_number=number)
        assert len(mail.outbox) == letters


@pytest.mark.django_db(transaction=True)
def test_requests_sent_at_once_get_no_more_than_the_limit():
    def asks(_number):
        try:
            return is_sent(email=OLHA, client=Client())
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as threads:
        assert sum(threads.map(asks, range(8))) == len(mail.outbox) == 3
