"""A link for a new password, which a head passes on by hand. It needs no mail."""

from datetime import datetime, timedelta

from django.conf import settings
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from lessons.accounts import throttle
from lessons.accounts.models import Role, Teacher
from lessons.common import clock
from lessons.schools import record
from lessons.schools.models import Deed, Entry
from lessons.schools.staff import take_charge


def lifetime() -> timedelta:
    return timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT)


def check_resettable(head: Teacher, teacher: Teacher) -> None:
    if teacher == head:
        raise ValidationError(_("To change your own password, use “Change password” in the menu."))
    if teacher.is_first:
        raise ValidationError(
            _(
                "This teacher set the site up and can download its backups, so no head can reset "
                "their password. Whoever runs the site can, with “divozviri reset_password”."
            )
        )


def last_reset_of(teacher: Teacher) -> int | None:
    resets = Entry.objects.filter(deed=Deed.RESET, teacher=teacher)
    return resets.values_list("pk", flat=True).first()


@transaction.atomic
def make_link(head: Teacher, teacher: Teacher, *, after: int | None) -> bool:
    """It replaces any earlier link. False if there has been a reset ``after`` the one named."""
    school = take_charge(head)
    check_resettable(head, teacher)
    if last_reset_of(teacher) != after or not school.teachers.contains(teacher):
        return False
    Entry.objects.filter(teacher=teacher).update(token="")
    entry = record.write(Deed.RESET, head, teacher, record.co_teachers_of(teacher))
    entry.token = _tokens_for(entry).make_token(teacher)
    entry.save(update_fields=["token"])
    return True


def open_links(**which: object) -> list[Entry]:
    """A link also dies when its teacher signs in or changes their password."""
    return [
        entry
        for entry in _unspent().filter(**which).select_related("teacher")
        if _tokens_for(entry).check_token(entry.teacher, entry.token)
    ]


def expiry_of(entry: Entry) -> datetime:
    return entry.at + lifetime()


def use_link(entry: Entry, teacher: Teacher, password: str) -> None:
    """The new password ends the teacher's sessions, which are bound to the old one."""
    teacher.set_password(password)  # Slow, so before the database is locked.
    with transaction.atomic():
        if not Entry.objects.filter(pk=entry.pk, token=entry.token).update(
            token="", used_at=timezone.now()
        ):
            raise ValidationError(_("This link has been used already."))
        entry.witnesses.add(*record.co_teachers_of(teacher))
        teacher.save(update_fields=["password"])
        throttle.forget_tries(teacher.username)


def _unspent() -> QuerySet[Entry]:
    """A link is worth no more than its maker's office."""
    return Entry.objects.exclude(token="").filter(
        at__range=clock.last(lifetime()),
        head__role=Role.HEAD,
        head__school=F("school"),
        teacher__school=F("school"),
        teacher__is_first=False,
    )


def _tokens_for(entry: Entry) -> PasswordResetTokenGenerator:
    """With a salt of its own, the token opens no other way to a new password, off the record."""
    tokens = PasswordResetTokenGenerator()
    tokens.key_salt = f"divozviri.head's-reset.{entry.pk}"
    return tokens
