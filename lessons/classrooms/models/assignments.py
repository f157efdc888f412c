from typing import Self

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from lessons.classrooms.models.classrooms import Classroom
from lessons.classrooms.models.pupils import Group, Pupil
from lessons.common.wording import GAME_NAMES, LEAGUE_NAMES
from lessons.curriculum.path import LESSONS


class AssignmentQuerySet(models.QuerySet["Assignment"]):
    def for_those_present(self) -> Self:
        """Leave out the personal assignments of pupils who are archived or have moved."""
        is_here = models.Q(pupil__is_archived=False, pupil__classroom=models.F("classroom"))
        return self.filter(models.Q(pupil=None) | is_here)

    def open_to(self, pupil: Pupil) -> Self:
        whole_class = models.Q(pupil=None, group=None)
        return self.filter(
            whole_class | models.Q(pupil=pupil) | models.Q(group__in=pupil.groups.all()),
            classroom_id=pupil.classroom_id,
            ended_at=None,
        ).by_precedence()

    def by_precedence(self) -> Self:
        """A pupil's own first, then groups', then the class's; the newest first."""
        return self.order_by(
            models.Case(
                models.When(pupil__isnull=False, then=0),
                models.When(group__isnull=False, then=1),
                default=2,
            ),
            "-pk",
        )


class Assignment(models.Model):
    """Work for one pupil, for a group, or with neither set for the whole class."""

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="assignments")
    group = models.ForeignKey(
        Group, models.CASCADE, null=True, blank=True, related_name="assignments"
    )
    pupil = models.ForeignKey(
        Pupil, models.CASCADE, null=True, blank=True, related_name="assignments"
    )
    league = models.CharField(_("league"), max_length=10, choices=LEAGUE_NAMES)
    game = models.CharField(_("game"), max_length=20, choices=GAME_NAMES, blank=True)
    lesson = models.CharField(_("lesson"), max_length=60, blank=True)
    # Multiplication tables as digits, such as "25". They are the numbers on the heads.
    tables = models.CharField(_("tables"), max_length=9, blank=True)
    lowest = models.PositiveSmallIntegerField(_("lowest number"), default=1)
    highest = models.PositiveSmallIntegerField(_("highest number"), default=9)
    serpents = models.BooleanField(_("with serpents"), default=True)
    goal = models.PositiveSmallIntegerField(_("goal, in answers"), null=True, blank=True)
    due = models.DateField(_("due date"), null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)

    objects = AssignmentQuerySet.as_manager()

    def __str__(self) -> str:
        return self.get_league_display()

    @property
    def lesson_title(self) -> str:
        return gettext(LESSONS[self.lesson].title) if self.lesson in LESSONS else ""
