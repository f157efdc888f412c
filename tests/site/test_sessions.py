from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from divozviri_site.sessions import SessionStore

pytestmark = pytest.mark.django_db


def test_a_session_is_read_until_it_expires():
    session = SessionStore()
    session["pupil"] = 1
    session.save()
    assert SessionStore(session.session_key)["pupil"] == 1
    Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1))
    assert "pupil" not in SessionStore(session.session_key)


@pytest.mark.parametrize("key", ["a" * 32, "a" * 20 + "\0", "ключ" * 99])
def test_a_key_that_the_server_did_not_give_is_never_taken_up(key):
    session = SessionStore(key)
    session["pupil"] = 1
    session.save()
    assert session.session_key != key
