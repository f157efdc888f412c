"""Making a teacher's account, and letting them in."""

from math import ceil

from django.contrib import auth
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from lessons.accounts import throttle
from lessons.accounts.models import Teacher

# No letters that are mistaken for one another when read from a terminal.
_PLAIN_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


def register(name: str, username: str, password: str, *, is_first: bool = False) -> Teacher:
    teacher = Teacher(name=name, username=Teacher.normalize_username(username), is_first=is_first)
    teacher.set_password(password)
    try:
        with transaction.atomic():
            teacher.save()
    except IntegrityError:
        if is_first:
            raise ValidationError(_("This link has been used already.")) from None
        raise ValidationError({"username": _("This login is taken. Choose another.")}) from None
    return teacher


def check_password(username: str, password: str) -> Teacher:
    if wait := throttle.take_try(username):
        minutes = ceil(wait.total_seconds() / 60)
        message = ngettext(
            "Too many wrong passwords. Try again in %(minutes)d minute.",
            "Too many wrong passwords. Try again in %(minutes)d minutes.",
            minutes,
        )
        raise ValidationError(message % {"minutes": minutes}, code="throttled")
    teacher = auth.authenticate(username=username, password=password)
    if not isinstance(teacher, Teacher):
        raise ValidationError(_("The login or the password is wrong."))
    throttle.forget_tries(username)
    return teacher


def sign_in(request: HttpRequest, teacher: Teacher, *, remember: bool = False) -> None:
    """Whoever used this device before is forgotten first: it may be a pupil's tablet."""
    request.session.flush()
    auth.login(request, teacher)
    if not remember:
        request.session.set_expiry(0)


def set_password(teacher: Teacher, password: str) -> None:
    """This also signs the teacher out everywhere: a session is bound to the password."""
    teacher.set_password(password)
    teacher.save(update_fields=["password"])
    throttle.forget_tries(teacher.username)


def reset_password(teacher: Teacher) -> str:
    password = "-".join(get_random_string(4, _PLAIN_LETTERS) for _part in range(3))
    set_password(teacher, password)
    return password
