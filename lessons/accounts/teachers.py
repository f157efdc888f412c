"""Making a teacher's account, and letting them in."""

from django.contrib import auth
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _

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


def sign_in(request: HttpRequest, teacher: Teacher, *, remember: bool = False) -> None:
    """Sign the teacher in on an empty session: the device may be a pupil's tablet."""
    request.session.flush()
    auth.login(request, teacher)
    if not remember:
        request.session.set_expiry(0)


def reset_password(teacher: Teacher) -> str:
    """A new password signs the teacher out everywhere, since a session is bound to the old one."""
    password = "-".join(get_random_string(4, _PLAIN_LETTERS) for _part in range(3))
    teacher.set_password(password)
    teacher.save(update_fields=["password"])
    throttle.forget_tries(teacher.username)
    return password
