import secrets
from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.cards import NUMBERS
from lessons.classrooms import names, short_names
from lessons.classrooms.models.classrooms import Classroom
from lessons.classrooms.pictures import draw_password
from lessons.common import clock
from lessons.common.wording import animal_name
from lessons.curriculum.plan.work import Work

# The limit on wrong pictures is for each pupil, since a class shares one address.
TRIES = 5
FIRST_LOCK_OUT = timedelta(minutes=2)
# Each further lock-out in a row is twice as long, up to about two hours.
DOUBLINGS = 6
AGE_IN_FIRST_GRADE = 6


def draw_number() -> int:
    return secrets.choice(NUMBERS)


def draw_token() -> str:
    return secrets.token_urlsafe(18)


class Pupil(models.Model):
    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="pupils")
    given_name = models.CharField(_("given name"), max_length=80)
    family_name = models.CharField(_("family name"), max_length=80, blank=True)
    # The pupil's own creature, by which a non-reader or a namesake finds the name.
    head = models.PositiveSmallIntegerField(default=draw_number)
    tail = models.PositiveSmallIntegerField(default=draw_number)
    # The head and tail of the creature that comes to lessons and games, such as "78".
    companion = models.CharField(max_length=2, blank=True)
    # ``mark_namesakes`` keeps these three, so that a name is shown with no look at the class.
    has_namesake = models.BooleanField(default=False)
    # How much of the family name a tablet shows, and a number where letters would not be enough.
    family_letters = models.PositiveSmallIntegerField(default=1)
    namesake_number = models.PositiveSmallIntegerField(default=0)
    is_archived = models.BooleanField(default=False)
    comment = models.TextField(_("comment for the parents"), max_length=600, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    # At home, where children of several ages are one class. At school these are the class's.
    stated_age = models.PositiveSmallIntegerField(null=True, blank=True)
    age_stated_on = models.DateField(null=True, blank=True)
    own_minutes = models.PositiveSmallIntegerField(null=True, blank=True)

    # Only a parent can turn it off.
    needs_pictures = models.BooleanField(default=True)
    # Not hashed: teachers reprint it, and no hash could protect one of only 504 passwords.
    pictures = models.CharField(max_length=40, default=draw_password)
    failed_tries = models.PositiveSmallIntegerField(default=0)
    locked_until = models.DateTimeField(null=True, blank=True)

    is_signed_in = models.BooleanField(default=False)
    last_seen = models.DateTimeField(null=True, blank=True)
    # On the class's day of ``last_seen``. Homework has a daily time of its own, or a morning at
    # home would end the lesson, and the lesson would leave no time for the evening.
    seconds_that_day = models.PositiveIntegerField(default=0)
    seconds_out_of_class = models.PositiveIntegerField(default=0)
    # When the pupil was last at one of the class's devices, signed in or seated.
    last_in_class = models.DateTimeField(null=True, blank=True)
    # While the pupil has a seat at a shared device with no sign-in: when that was last in use.
    seated_at = models.DateTimeField(null=True, blank=True)

    timing_off = models.BooleanField(_("do not time answers"), default=False)
    extra_seconds = models.PositiveSmallIntegerField(_("extra seconds to recall"), default=0)
    pictures_on = models.BooleanField(_("always show the picture hint"), default=False)
    reads_aloud = models.BooleanField(_("read each prompt aloud"), default=False)
    highest_number = models.PositiveSmallIntegerField(_("highest number on a card"), default=9)
    no_serpents = models.BooleanField(_("leave out the serpents"), default=False)

    # Not stored: it is true of the pupil whom a request from home has signed in.
    is_out_of_class = False

    def __str__(self) -> str:
        """The name for a teacher. Namesakes differ by the creature and number on their cards."""
        if self.has_namesake:
            name = f"{self.full_name} ({animal_name(self.head, self.tail)})"
            return short_names.numbered(name, self)
        return self.full_name

    @property
    def full_name(self) -> str:
        return f"{self.family_name} {self.given_name}".strip()

    @property
    def short_name(self) -> str:
        """All that anyone with the class code is shown. No classmate has the same."""
        return short_names.short_name(self)

    @property
    def age(self) -> int | None:
        """No birthday is known, so it grows a year after it was stated."""
        if self.stated_age is None or self.age_stated_on is None:
            return None
        days = (self.classroom.today() - self.age_stated_on).days
        return self.stated_age + max(days, 0) // 365

    @property
    def grade(self) -> int:
        age = self.age
        return self.classroom.grade if age is None else max(age - AGE_IN_FIRST_GRADE, 0) + 1

    @property
    def daily_minutes(self) -> int:
        return self.own_minutes or self.classroom.daily_minutes

    @property
    def lock_out(self) -> timedelta:
        """How long a wait the wrong tries so far have earned."""
        earlier = max(self.failed_tries // TRIES - 1, 0)
        return FIRST_LOCK_OUT * (1 << min(earlier, DOUBLINGS))

    @property
    def is_locked_out(self) -> bool:
        return clock.is_running(self.locked_until, self.lock_out)

    @property
    def highest(self) -> int:
        """A pupil who is given the whole deck also meets the class's guests."""
        return self.classroom.highest if self.highest_number == NUMBERS[-1] else self.highest_number

    def share_of(self, work: Work) -> Work:
        """The work, as the teacher's settings for this pupil leave it."""
        return work.within(self.highest, not self.no_serpents)

    @property
    def minutes_today(self) -> int:
        seconds = self.seconds_out_of_class if self.is_out_of_class else self.seconds_that_day
        return seconds // 60 if self.was_seen_today else 0

    @property
    def was_seen_today(self) -> bool:
        return self._is_today(self.last_seen)

    @property
    def was_in_class_today(self) -> bool:
        return self._is_today(self.last_in_class)

    @property
    def time_is_up(self) -> bool:
        return self.minutes_today >= self.daily_minutes

    def _is_today(self, moment: datetime | None) -> bool:
        return moment is not None and self.classroom.day_of(moment) == self.classroom.today()


def in_register_order(pupils: Iterable[Pupil]) -> list[Pupil]:
    """Pupils by family name, sorted in Python: neither database knows the Ukrainian alphabet."""
    return sorted(pupils, key=lambda pupil: (names.sort_key(pupil.full_name), pupil.pk))


class Group(models.Model):
    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="groups")
    name = models.CharField(_("name of the group"), max_length=60)
    pupils = models.ManyToManyField(Pupil, related_name="groups", blank=True)

    def __str__(self) -> str:
        return self.name


class ParentLink(models.Model):
    """A parent's private link, until it is deleted. The token is unhashed, to be shown again."""

    pupil = models.OneToOneField(Pupil, models.CASCADE, related_name="parent_link")
    token = models.CharField(max_length=32, unique=True, default=draw_token)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"link for the parents of pupil {self.pupil_id}"
