from typing import ClassVar, Self

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Teacher(AbstractBaseUser):
    username = models.CharField(_("login"), max_length=150, unique=True)
    name = models.CharField(_("name"), max_length=150)
    # The teacher who set the server up, and who looks after its network and backups.
    is_first = models.BooleanField(default=False)

    objects: ClassVar[BaseUserManager[Self]] = BaseUserManager()

    USERNAME_FIELD = "username"

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["is_first"], condition=models.Q(is_first=True), name="one_first_teacher"
            )
        ]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def normalize_username(cls, username: str) -> str:
        """A login's case is folded in Python, because SQLite folds case only in ASCII."""
        return super().normalize_username(username).strip().casefold()


class SignInTries(models.Model):
    """Wrong passwords in a row for one login, whether or not anyone has that login."""

    # A digest, because people sometimes type their password in the login's place.
    key = models.CharField(max_length=64, primary_key=True)
    count = models.PositiveIntegerField(default=0)
    last_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"{self.count} tries"
