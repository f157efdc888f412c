"""Making a teacher's account, and letting them in."""

from typing import Any

from django.contrib import auth
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.dispatch import Signal
from django.http import HttpRequest
from django.urls import reverse
from django.utils.crypto import constant_time_compare, get_random_string, salted_hmac
from django.utils.translation import gettext as _

from lessons.accounts import throttle
from lessons.accounts.models import Role, School, SetUp, Teacher

# Sent with `request`, while the session still tells who was at the device.
taking_the_device = Signal()
# Sent with `teacher`, just before an account erases itself, for rows that hold its name as text.
erasing_account = Signal()

# No letters that are mistaken for one another when read from a terminal.
_PLAIN_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


def register(name: str, username: str, password: str, **fields: Any) -> Teacher:
    return admit(newcomer(name, username, password, **fields))


def newcomer(
    name: str,
    username: str,
    password: str,
    *,
    role: Role = Role.HEAD,
    school: School | None = None,
    is_first: bool = False,
    email: str = "",
) -> Teacher:
    """An account that is not saved yet. An ``email`` must have been confirmed.

    Make it before any transaction: hashing is slow, and on SQLite every answer would wait for it.
    """
    login = Teacher.normalize_username(username)
    teacher = Teacher(
        name=name, username=login, email=email, role=role, school=school, is_first=is_first
    )
    teacher.set_password(password)
    return teacher


def admit(teacher: Teacher) -> Teacher:
    """Save a newcomer. A head who names no school gets a new one."""
    try:
        with transaction.atomic():
            if teacher.is_head and not teacher.school:
                teacher.school = School.objects.create()
            teacher.save()
            if teacher.is_first:
                SetUp.objects.create()
    except IntegrityError:
        if (teacher.is_first and _has_first_teacher()) or owner_of(teacher.email):
            raise ValidationError(_("This link has been used already.")) from None
        raise ValidationError({"username": _("This login is taken. Choose another.")}) from None
    return teacher


def owner_of(email: str) -> Teacher | None:
    # Without the exclusion, SQLite would not use the index, which leaves out blank addresses.
    return Teacher.objects.exclude(email="").filter(email=Teacher.normalize_email(email)).first()


def login_meant_by(typed: str) -> str:
    """An email address stands for its owner's login, unless it is a login itself."""
    owner = owner_of(typed)
    if owner and not Teacher.objects.filter(username=typed).exists():
        return owner.username
    return typed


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


def _has_first_teacher() -> bool:
    return Teacher.objects.filter(is_first=True).exists()


def has_ever_had_a_teacher() -> bool:
    return Teacher.objects.exists() or SetUp.objects.exists()


def _setup_token() -> str:
    turn = f"first teacher {SetUp.objects.count() or ''}".strip()
    return salted_hmac("divozviri.setup", turn, algorithm="sha256").hexdigest()[:32]


def setup_path() -> str | None:
    """The link that creates the first teacher. It works while there is none, whoever signs up."""
    return None if _has_first_teacher() else reverse("accounts:setup", args=[_setup_token()])


def is_setup_token(token: str) -> bool:
    return constant_time_compare(token, _setup_token()) and not _has_first_teacher()
