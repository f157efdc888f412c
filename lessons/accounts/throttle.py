"""Slows the guessing of a password.

The limit is for a login on one network, so someone at another school who mistakes a login for their
own locks nobody out. A wider one is for the login on all networks together.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from math import ceil

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import ngettext

from lessons.accounts.models import SignInTries, Teacher
from lessons.common import clock

FREE_TRIES, FREE_FROM_ALL = 5, 50
FIRST_WAIT = timedelta(minutes=1)
# Each further wrong password doubles the wait. It stays short, since a pupil can cause it.
DOUBLINGS = 4
FORGOTTEN_AFTER = timedelta(days=1)
# A row for one network has the first half of the login's key, and then the network's.
HALF = 32


@contextmanager
def attempt(username: str, network: str = "") -> Iterator[None]:
    """Guard a block that raises on a wrong password. A right one clears the login's count."""
    if minutes := ceil(take_try(username, network) / timedelta(minutes=1)):
        message = ngettext(
            "Too many wrong passwords. Try again in %(minutes)d minute.",
            "Too many wrong passwords. Try again in %(minutes)d minutes.",
            minutes,
        )
        raise ValidationError(message % {"minutes": minutes}, code="throttled")
    yield
    forget_tries(username)


@transaction.atomic
def take_try(username: str, network: str = "") -> timedelta:
    """Count a try, or tell how long to wait for one.

    It is counted before the password is checked, so that guesses sent at once are limited too.
    """
    now = timezone.now()
    forget_old_tries()
    rows, key = SignInTries.objects.select_for_update(), _key(username)
    from_all, _is_new = rows.get_or_create(key=key)
    from_here, _is_new = rows.get_or_create(key=f"{key[:HALF]}-{network[: HALF - 1]}")
    if wait := max(_wait(from_here, FREE_TRIES, now), _wait(from_all, FREE_FROM_ALL, now)):
        return wait
    rows.filter(pk__in=[from_all.pk, from_here.pk]).update(count=F("count") + 1, last_at=now)
    return timedelta()


def forget_tries(username: str) -> None:
    SignInTries.objects.filter(key__startswith=_key(username)[:HALF]).delete()


def forget_old_tries() -> None:
    SignInTries.objects.filter(last_at__lt=timezone.now() - FORGOTTEN_AFTER).delete()


def _wait(tries: SignInTries, free: int, now: datetime) -> timedelta:
    if tries.count >= free:
        wait = FIRST_WAIT * (1 << min(tries.count - free, DOUBLINGS))
        if clock.is_within(tries.last_at, wait):
            return min(wait, tries.last_at + wait - now)
    return timedelta()


def _key(username: str) -> str:
    login = Teacher.normalize_username(username)
    return salted_hmac("divozviri.sign-in", login, algorithm="sha256").hexdigest()
