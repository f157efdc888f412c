"""Proving an email address by a mailed link: for a new account, or for one that exists.

A name and a password are asked for only behind the link. So whoever signs up with another's
address has chosen nothing, and holds nothing that the address's owner could later confirm.
"""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from hashlib import sha256

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _

from lessons.accounts import teachers
from lessons.accounts.models import Role, Teacher
from lessons.common import clock
from lessons.joining import letters, texts
from lessons.joining.models import Link, Purpose

LIFETIME = timedelta(days=1)


def ask_to_sign_up(request: HttpRequest, email: str, role: Role) -> None:
    letters.send(request, Purpose.SIGN_UP, email, partial(_offering, Link(email=email, role=role)))


def ask_to_change_email(request: HttpRequest, teacher: Teacher, email: str) -> None:
    link = Link(email=email, teacher=teacher)
    letters.send(request, Purpose.NEW_ADDRESS, email, partial(_offering, link))


def find(token: str, teacher: Teacher | None = None) -> Link | None:
    """A link that still works: this account's, or with none a sign-up's."""
    link = _alive().filter(digest=_digest(token), teacher=teacher).first()
    return None if not link or teachers.owner_of(link.email) else link


def sign_up(link: Link, name: str, username: str, password: str, role: Role) -> Teacher:
    """The address's uniqueness decides a race, so no lock is held while the password is hashed."""
    teacher = teachers.register(name, username, password, role=role, email=link.email)
    Link.objects.filter(email=link.email).delete()
    return teacher


def change_email(link: Link, teacher: Teacher) -> None:
    try:
        with transaction.atomic():
            deleted, _kinds = Link.objects.filter(pk=link.pk).delete()
            if not deleted:
                raise _used()
            Link.objects.filter(email=link.email).delete()
            set_email(teacher, link.email)
    except IntegrityError:
        raise _used() from None


@transaction.atomic
def set_email(teacher: Teacher, email: str) -> None:
    """It ends the account's links to other addresses, and by Django's tokens those of recovery."""
    Teacher.objects.filter(pk=teacher.pk).update(email=email)
    Link.objects.filter(teacher=teacher).delete()


def remove_expired() -> None:
    Link.objects.exclude(pk__in=_alive()).delete()


@contextmanager
def _offering(link: Link) -> Iterator[letters.Text]:
    if teachers.owner_of(link.email):
        yield texts.has_an_account()
        return
    # Hexadecimal, since a mail program may leave a last dash out of a link.
    token = secrets.token_hex(16)
    link.digest = _digest(token)
    link.save()
    try:
        yield texts.new_address(token) if link.teacher else texts.sign_up(token)
    except ValidationError:
        link.delete()
        raise


def _used() -> ValidationError:
    return ValidationError(_("This link has been used already."))


def _alive() -> QuerySet[Link]:
    return Link.objects.filter(created_at__range=clock.last(LIFETIME))


def _digest(token: str) -> str:
    return sha256(token.encode()).hexdigest()
