from typing import Self

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.functional import cached_property
from django.utils.translation import pgettext_lazy

from games.leagues import League
from lessons.answers.models import Round
from lessons.classrooms.models import Classroom, Pupil
from lessons.common.wording import LEAGUE_NAMES
from lessons.curriculum.checks import Form, Terms
from lessons.curriculum.differences import Score
from lessons.curriculum.facts import Fact


class Check(models.Model):
    """It is for the pupils who have a copy, whatever becomes of the group that it was set for."""

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="checks")
    name = models.CharField(max_length=60, blank=True)
    league = models.CharField(max_length=10, choices=LEAGUE_NAMES)
    size = models.PositiveSmallIntegerField()
    tables = models.CharField(max_length=9, blank=True)
    highest = models.PositiveSmallIntegerField(default=9)
    # By letter, each question's head and tail. Stored, so that no upgrade changes a check.
    forms = models.JSONField()
    # Whether it is on the pupils' screens. Paper can be marked either way.
    is_open = models.BooleanField(default=True)
    created_at = models.DateTimeField(default=timezone.now)
    # In the class's time zone.
    day = models.DateField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.title}, {date_format(self.day, 'SHORT_DATE_FORMAT')}"

    def get_absolute_url(self) -> str:
        return reverse("checks:check", args=[self.pk])

    @property
    def title(self) -> str:
        return self.name or self.get_league_display()

    @property
    def terms(self) -> Terms:
        return Terms(League(self.league), self.size, self.tables, self.highest)

    def facts_in(self, questions: list[list[int]]) -> Form:
        return [Fact(League(self.league), head, tail) for head, tail in questions]


class Status(models.TextChoices):
    NOT_BEGUN = "not_begun", pgettext_lazy("a check", "not begun")
    UNFINISHED = "unfinished", pgettext_lazy("a check", "unfinished")
    ABSENT = "absent", pgettext_lazy("a check", "absent")
    ON_SCREEN = "on_screen", pgettext_lazy("a check", "on screen")
    ON_PAPER = "on_paper", pgettext_lazy("a check", "on paper")


class CopyQuerySet(models.QuerySet["Copy"]):
    def of_those_present(self) -> Self:
        """Leave out pupils who are archived or have moved, as the class's other pages do."""
        return self.filter(
            pupil__is_archived=False, pupil__classroom=models.F("of_check__classroom")
        )

    def finished(self) -> Self:
        return self.exclude(finished_at=None, paper_misses__isnull=True)

    def waiting_for(self, *pupils: Pupil) -> Self:
        """What the pupils have yet to do on screen, oldest first."""
        return self.filter(
            pupil__in=pupils,
            finished_at=None,
            paper_misses__isnull=True,
            of_check__is_open=True,
            of_check__classroom=models.F("pupil__classroom"),
        ).order_by("of_check")


class Copy(models.Model):
    """One pupil's copy of a check. Screen and paper have their own fields, so both are kept."""

    # Django's models have a method named ``check``.
    of_check = models.ForeignKey(Check, models.CASCADE, related_name="copies", db_index=False)
    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="check_copies")
    letter = models.CharField(max_length=1)
    # Each question's head and tail.
    questions = models.JSONField()
    is_absent = models.BooleanField(default=False)

    round = models.OneToOneField(Round, models.SET_NULL, null=True, related_name="check_copy")
    # The answers on screen so far. An empty one is "I don't know".
    typed = models.JSONField(default=list)
    finished_at = models.DateTimeField(null=True)

    # The numbers, from 1, of the questions missed on paper. None until the teacher enters them.
    paper_misses = models.JSONField(null=True)

    objects = CopyQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["of_check", "pupil"], name="one_copy_a_pupil")
        ]

    def __str__(self) -> str:
        return f"check {self.of_check_id} of pupil {self.pupil_id}"

    @cached_property
    def facts(self) -> Form:
        return self.of_check.facts_in(self.questions)

    @property
    def status(self) -> Status:
        if self.paper_misses is not None:
            return Status.ON_PAPER
        if self.finished_at:
            return Status.ON_SCREEN
        if self.is_absent:
            return Status.ABSENT
        return Status.UNFINISHED if self.round_id else Status.NOT_BEGUN

    @property
    def screen_marks(self) -> list[bool]:
        """Right or missed, for each question that has been answered on screen."""
        answered = zip(self.facts, self.typed, strict=False)
        return [typed == str(fact.value) for fact, typed in answered]

    @property
    def screen_score(self) -> Score | None:
        return Score.of(self.screen_marks) if self.finished_at else None

    @property
    def marks(self) -> list[bool]:
        """The marks that count: the paper's, if there are any. Empty unless it is finished."""
        if self.paper_misses is not None:
            return [number not in self.paper_misses for number in range(1, len(self.facts) + 1)]
        return self.screen_marks if self.finished_at else []

    @property
    def score(self) -> Score | None:
        return Score.of(marks) if (marks := self.marks) else None

    @property
    def missed(self) -> list[Fact]:
        return [fact for fact, right in zip(self.facts, self.marks, strict=False) if not right]
