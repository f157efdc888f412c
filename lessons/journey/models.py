from django.conf import settings
from django.db import models
from django.utils import timezone

from lessons.answers.models import Round
from lessons.classrooms.models import Assignment, Pupil
from lessons.common.wording import LEAGUE_NAMES
from lessons.play.models import Seat


class SittingKind(models.TextChoices):
    LESSON = "lesson"
    PRACTICE = "practice"
    PLACEMENT = "placement"


class Sitting(models.Model):
    """One go at a lesson, at practice or at the placement. Its questions are its round's."""

    # A teacher who tries an assignment has a sitting with no pupil, and so leaves no answers.
    pupil = models.ForeignKey(Pupil, models.CASCADE, null=True, related_name="sittings")
    teacher = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+"
    )
    assignment = models.ForeignKey(Assignment, models.SET_NULL, null=True, related_name="+")
    kind = models.CharField(max_length=10, choices=SittingKind)
    league = models.CharField(max_length=10, choices=LEAGUE_NAMES)
    lesson = models.CharField(max_length=60, blank=True)
    round = models.OneToOneField(Round, models.CASCADE, related_name="sitting")

    examples_seen = models.PositiveSmallIntegerField(default=0)
    # At the lesson's game, once that is dealt.
    seat = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")
    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)
    # The slugs, with spaces between, of the lesson that it passed or those that it skipped.
    cleared = models.CharField(max_length=600, blank=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(pupil__isnull=True) ^ models.Q(teacher__isnull=True),
                name="a_sitting_is_a_pupil_s_or_a_teacher_s",
            )
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.lesson or self.league}"
