"""Slows the guessing of a teacher's password. The limit is by login: a school has one address."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from math import ceil

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import ngettext

from lessons.accounts.models import SignInTries, Teacher
from lessons.common import clock

FREE_TRIES = 5
FIRST_WAIT = timedelta(minutes=1)
# Each further wrong password doubles the wait. It stays short, since a pupil can cause it.
DOUBLINGS = 4
FORGOTTEN_AFTER = timedelta(days=1)


@contextmanager
def attempt(username: str) -> Iterator[None]:
    """Guard a block that raises on a wrong password. A right one clears the login's count."""
    if minutes := ceil(take_try(username) / timedelta(minutes=1)):
        message = ngettext(
            "Too many wrong passwords. Try again in %(minutes)d minute.",
            "Too many wrong passwords. Try again in %(minutes)d minutes.",
            minutes,
        )
        raise ValidationError(message % {"minutes": minutes}, code="throttled")
    yield
    forget_tries(username)


@transaction.atomic
def take_try(username: str) -> timedelta:
    """Count a try, or tell how long to wait for one.

    It is counted before the password is checked, so that guesses sent at once are limited too.
    """
    now = timezone.now()
    SignInTries.objects.filter(last_at__lt=now - FORGOTTEN_AFTER).delete()
    tries, _is_new = SignInTries.objects.select_for_update().get_or_create(key=_key(username))
    if tries.count >= FREE_TRIES:
        wait = FIRST_WAIT * (1 << min(tries.count - FREE_TRIES, DOUBLINGS))
        if clock.is_within(tries.last_at, wait):
            return min(wait, tries.last_at + wait - now)
    tries.count, tries.last_at = tries.count + 1, now
    tries.save()
    return timedelta()


def forget_tries(username: str) -> None:
    SignInTries.objects.filter(key=_key(username)).delete()


def _key(username: str) -> str:
    login = Teacher.normalize_username(username)
    return salted_hmac("divozviri.sign-in", login, algorithm="sha256").hexdigest()
