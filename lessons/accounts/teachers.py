"""Making a teacher's account, and letting them in."""

from django.contrib import auth
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.dispatch import Signal
from django.http import HttpRequest
from django.urls import reverse
from django.utils.crypto import constant_time_compare, get_random_string, salted_hmac
from django.utils.translation import gettext as _

from lessons.accounts import throttle
from lessons.accounts.models import Role, School, Teacher

# Sent with `request`, while the session still tells who was at the device.
taking_the_device = Signal()

# No letters that are mistaken for one another when read from a terminal.
_PLAIN_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


def register(
    name: str,
    username: str,
    password: str,
    *,
    role: Role = Role.HEAD,
    school: School | None = None,
    is_first: bool = False,
) -> Teacher:
    """A head who names no school gets a new one."""
    login = Teacher.normalize_username(username)
    teacher = Teacher(name=name, username=login, role=role, school=school, is_first=is_first)
    teacher.set_password(password)
    try:
        with transaction.atomic():
            if teacher.is_head and not school:
                teacher.school = School.objects.create()
            teacher.save()
    except IntegrityError:
        if is_first:
            raise ValidationError(_("This link has been used already.")) from None
        raise ValidationError({"username": _("This login is taken. Choose another.")}) from None
    return teacher


def sign_in(request: HttpRequest, teacher: Teacher, *, remember: bool = False) -> None:
    """Sign the teacher in on an empty session: the device may be a pupil's tablet."""
    taking_the_device.send(Teacher, request=request)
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


def _setup_token() -> str:
    return salted_hmac("divozviri.setup", "first teacher", algorithm="sha256").hexdigest()[:32]


def setup_path() -> str | None:
    """The link that creates the first teacher. It works only while there is none."""
    return None if Teacher.objects.exists() else reverse("accounts:setup", args=[_setup_token()])


def is_setup_token(token: str) -> bool:
    return constant_time_compare(token, _setup_token()) and not Teacher.objects.exists()
