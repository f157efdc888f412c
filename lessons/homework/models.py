from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from lessons.classrooms.models import Pupil
from lessons.classrooms.models.pupils import draw_token


class ChildLink(models.Model):
    """It signs one child in, until it is deleted. The token is unhashed, to be shown again."""

    pupil = models.OneToOneField(Pupil, models.CASCADE, related_name="child_link")
    token = models.CharField(max_length=32, unique=True, default=draw_token)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"link for pupil {self.pupil_id}"

    def get_absolute_url(self) -> str:
        return reverse("homework:link", args=[self.token])

    @property
    def address(self) -> str:
        return f"{settings.PUBLIC_URL}{self.get_absolute_url()}"

    @property
    def message(self) -> str:
        """For a messenger. The address ends it, so that no full stop is taken for a part of it."""
        words = _(
            "%(name)s can play Divozviri at home. Open this link on a phone, and tap the creature. "
            "It needs no password, so keep it in the family."
        )
        return f"{words % {'name': self.pupil.given_name}}\n{self.address}"
