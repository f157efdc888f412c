import secrets
from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from lessons.curriculum.guests import ALL_NUMBERS, TEN

# Digits are the same on every keyboard, and a child who cannot read can copy them.
CODE_LENGTH = 8


def draw_code() -> str:
    return "".join(secrets.choice("0123456789") for _place in range(CODE_LENGTH))


def draw_family_code() -> str:
    """Only digits can be typed as a code, so this one opens a family only from a signed cookie."""
    return f"~{secrets.token_urlsafe(5)}"


class Sound(models.TextChoices):
    OFF = "off", _("off")
    BY_CHOICE = "choice", _("off until a pupil turns it on")
    ON = "on", _("on until a pupil turns it off")


class Classroom(models.Model):
    name = models.CharField(_("name of the class"), max_length=60)
    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=draw_code)
    code_shown_at = models.DateTimeField(null=True, blank=True)
    teachers = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="classrooms")
    # A parent's own children, who play at home.
    is_family = models.BooleanField(default=False)
    grade = models.PositiveSmallIntegerField(_("grade"), default=2)
    time_zone = models.CharField(_("time zone"), max_length=64, default="Europe/Kyiv")
    daily_minutes = models.PositiveSmallIntegerField(_("minutes a day"), default=15)
    # Otherwise each pupil earns them.
    serpents_opened = models.BooleanField(default=False)
    horde_opened = models.BooleanField(default=False)
    # Otherwise the tables stop at 10, as they do in Ukrainian schools.
    tables_to_twelve = models.BooleanField(default=False)
    sound = models.CharField(_("sound"), max_length=6, choices=Sound, default=Sound.BY_CHOICE)
    created_at = models.DateTimeField(default=timezone.now)
    carried_over_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.name

    @property
    def spaced_code(self) -> str:
        return f"{self.code[:4]} {self.code[4:]}"

    @property
    def highest(self) -> int:
        return ALL_NUMBERS[-1] if self.tables_to_twelve else TEN

    def day_of(self, moment: datetime) -> date:
        return moment.astimezone(ZoneInfo(self.time_zone)).date()

    def beginning_of(self, day: date) -> datetime:
        return datetime.combine(day, time(), ZoneInfo(self.time_zone))

    def today(self) -> date:
        return self.day_of(timezone.now())


class WrongCode(models.Model):
    """A guess at a class code, however often it was typed, kept for an hour."""

    # Keyed, so that it only tells one guess from another. An earlier release's rows have none.
    digest = models.CharField(max_length=64, unique=True, null=True, blank=True)
    # Digests from `common.senders`, by which one sender's mistakes refuse no other.
    device = models.CharField(max_length=64, blank=True)
    network = models.CharField(max_length=64, blank=True)
    typed_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"a wrong code at {self.typed_at}"
