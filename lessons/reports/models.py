from collections.abc import Sequence
from typing import Self, cast

from django.db import models
from django.utils.functional import cached_property

from lessons.answers.models import Round
from lessons.classrooms.models import Classroom, Pupil
from lessons.curriculum.differences import Score
from lessons.curriculum.kinds import stored_task
from lessons.curriculum.kinds.hidden_card import HiddenCard
from lessons.curriculum.tasks import Task

CODE_DIGITS = 5


class ClassGoal(models.Model):
    """A class's eggs so far. It names no pupil, so it outlasts their leaving or erasure."""

    classroom = models.OneToOneField(Classroom, models.CASCADE, related_name="goal")
    # What the days before ``counted_until`` came to, in millionths of an egg.
    filled = models.PositiveBigIntegerField(default=0)
    counted_until = models.DateField()
    # The days that are in it, as ordinals. A clock that was set back comes to them again.
    counted_days = models.JSONField(default=list)
    # The most stripes that the page has shown, over all eggs.
    stripes = models.PositiveIntegerField(default=0)
    # The day on which it first showed the latest egg hatched.
    hatched_on = models.DateField(null=True)

    def __str__(self) -> str:
        return f"goal of class {self.classroom_id}"


class PrintedSheet(models.Model):
    """A worksheet as it was printed. What the pupils know will have moved on when it comes back."""

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="worksheets")
    # None for a sheet to copy.
    pupil = models.ForeignKey(Pupil, models.CASCADE, null=True, related_name="worksheets")
    code = models.PositiveIntegerField()
    # Each problem's kind, league and cards: a list for each house's floors, and one for the rest.
    questions = models.JSONField()
    # In the class's time zone.
    day = models.DateField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["classroom", "code"], name="one_worksheet_a_code")
        ]

    def __str__(self) -> str:
        return f"worksheet {self.code}"

    @property
    def houses(self) -> list[list[HiddenCard]]:
        return cast("list[list[HiddenCard]]", self._parts[:-1])

    @property
    def problems(self) -> list[Task]:
        return self._parts[-1]

    @property
    def tasks(self) -> list[Task]:
        return [task for part in self._parts for task in part]

    @cached_property
    def _parts(self) -> list[list[Task]]:
        return [[stored_task(*each) for each in part] for part in self.questions]

    def hold(self, problems: Sequence[Task], houses: Sequence[Sequence[Task]]) -> None:
        self.questions = [
            [[task.kind, str(task.league), " ".join(task.cards)] for task in part]
            for part in (*houses, problems)
        ]

    def is_like(self, other: Self) -> bool:
        return (self.pupil_id, self.questions) == (other.pupil_id, other.questions)


class SheetMarks(models.Model):
    """What a teacher has entered from one pupil's copy. Its round has the answers."""

    sheet = models.ForeignKey(PrintedSheet, models.CASCADE, related_name="marks", db_index=False)
    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="sheet_marks")
    round = models.OneToOneField(Round, models.CASCADE, related_name="sheet_marks")
    # The problems' numbers, from 1.
    missed = models.JSONField()
    untried = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["sheet", "pupil"], name="one_marking_a_pupil")
        ]

    def __str__(self) -> str:
        return f"worksheet {self.sheet_id} of pupil {self.pupil_id}"

    @property
    def score(self) -> Score:
        tried = set(range(1, sum(map(len, self.sheet.questions)) + 1)) - set(self.untried)
        return Score.of([number not in self.missed for number in tried])
