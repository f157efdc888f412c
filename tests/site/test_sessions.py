import pytest
from django.contrib.sessions.backends.db import SessionStore as DjangoStore
from django.urls import reverse

from divozviri_site.sessions import SessionStore


@pytest.mark.parametrize("key", ["a" * 32, f'"{"a" * 20}\\000"', "é" * 400])
def test_a_key_that_the_server_did_not_give_is_never_taken_up(client, db, key):
    game = {"kind": "solo", "game": "horde", "league": "sum", "players": 2}
    response = client.post(reverse("play:new"), game, headers={"Cookie": f"sessionid={key}"})
    assert response.status_code == 302
    assert response.cookies["sessionid"].value not in key


def test_a_session_that_django_s_own_store_saved_is_read_in_one_statement(
    db, django_assert_num_queries
):
    saved = DjangoStore()
    saved["pupil"] = "Мар’яна"
    saved.create()
    with django_assert_num_queries(1):
        assert dict(SessionStore(saved.session_key).items()) == {"pupil": "Мар’яна"}


def test_an_expired_session_is_empty_and_its_key_is_forgotten(db):
    saved = DjangoStore()
    saved["pupil"] = 1
    saved.set_expiry(-1)
    saved.create()
    read = SessionStore(saved.session_key)
    assert (dict(read.items()), read.session_key) == ({}, None)
