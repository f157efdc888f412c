from django.conf import settings
from django.db import models
from django.utils import timezone

from lessons.accounts.models import Role


class Purpose(models.TextChoices):
    """Each has its own limits, so that a flood of one kind of letter stops no other."""

    SIGN_UP = "sign-up"
    RECOVERY = "recovery"
    NEW_ADDRESS = "new address"


class Letter(models.Model):
    """A letter of the last hour, as the limits count it. It names nobody: all four are digests."""

    purpose = models.CharField(max_length=12, choices=Purpose)
    address = models.CharField(max_length=64)
    network = models.CharField(max_length=64)
    device = models.CharField(max_length=64, blank=True)
    # The form that asked for it, which a double tap sends twice.
    form = models.CharField(max_length=64, blank=True)
    asked_at = models.DateTimeField(default=timezone.now, db_index=True)
    is_sent = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"a letter at {self.asked_at}"


class Link(models.Model):
    """A mailed link that proves an address. Until it is used it reserves nothing."""

    # Of its token, so that a backup holds no link that works.
    digest = models.CharField(max_length=64, unique=True)
    email = models.EmailField(max_length=150)
    # Whose new address it is. With none, the link makes an account, and offers this role first.
    teacher = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+"
    )
    role = models.CharField(max_length=8, choices=Role, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"link {self.pk}"
