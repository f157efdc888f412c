from contextlib import suppress
from typing import ClassVar, Self

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class School(models.Model):
    """Teachers who may share classes. A class belongs to the school of its teachers."""

    name = models.CharField(_("name of the school"), max_length=120, blank=True)

    def __str__(self) -> str:
        return self.name


class Role(models.TextChoices):
    TEACHER = "teacher"
    # A teacher who also looks after the school's staff, and sees its totals.
    HEAD = "head"
    # Teaches one class, which is the family, and belongs to no school.
    PARENT = "parent"


class Teacher(AbstractBaseUser):
    """Any adult's account: whoever teaches some children, at school or at home."""

    username = models.CharField(_("login"), max_length=150, unique=True)
    name = models.CharField(_("name"), max_length=150)
    # Only ever an address that the owner has confirmed.
    email = models.EmailField(_("email address"), max_length=150, blank=True)
    role = models.CharField(max_length=8, choices=Role, default=Role.TEACHER)
    school = models.ForeignKey(School, models.PROTECT, null=True, related_name="teachers")
    # The teacher who set the server up, and who looks after its network and backups.
    is_first = models.BooleanField(default=False)

    objects: ClassVar[BaseUserManager[Self]] = BaseUserManager()

    USERNAME_FIELD = "username"

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["is_first"], condition=models.Q(is_first=True), name="one_first_teacher"
            ),
            models.UniqueConstraint(
                fields=["email"], condition=~models.Q(email=""), name="one_account_an_address"
            ),
            models.CheckConstraint(
                condition=models.Q(role=Role.PARENT, school=None)
                | (~models.Q(role=Role.PARENT) & models.Q(school__isnull=False)),
                name="only_a_parent_has_no_school",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_head(self) -> bool:
        return self.role == Role.HEAD

    @property
    def is_parent(self) -> bool:
        return self.role == Role.PARENT

    @classmethod
    def normalize_username(cls, username: str) -> str:
        """A login's case is folded in Python, because SQLite folds case only in ASCII."""
        return super().normalize_username(username).strip().casefold()

    @classmethod
    def normalize_email(cls, email: str) -> str:
        """Some browsers send школа.укр as it is typed, and others in its ASCII form."""
        mailbox, at, domain = cls.normalize_username(email).rpartition("@")
        with suppress(UnicodeError):
            domain = domain.encode("idna").decode()
        return f"{mailbox}{at}{domain}"


class SetUp(models.Model):
    """A use of the set-up link. It outlasts the first teacher, so the used link stays dead."""

    def __str__(self) -> str:
        return f"set-up {self.pk}"


class SignInTries(models.Model):
    """Wrong passwords in a row for one login, whether or not anyone has that login."""

    # A digest, because people sometimes type their password in the login's place.
    key = models.CharField(max_length=64, primary_key=True)
    count = models.PositiveIntegerField(default=0)
    last_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"{self.count} tries"


class GuestGame(models.Model):
    """A game that someone with no account began in the last hour, as the limits count it."""

    # A digest, from `common.senders`.
    network = models.CharField(max_length=64)
    started_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"a guest's game at {self.started_at}"
