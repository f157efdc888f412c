from datetime import date

from django.db import models
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from games.leagues import League, Strength
from lessons.answers.packing import unpack
from lessons.classrooms.models import Assignment, Classroom, Pupil
from lessons.common.wording import LEAGUE_NAMES
from lessons.curriculum.evidence.mastery import Mastery
from lessons.curriculum.evidence.screens import Chooser, Screen, Shown
from lessons.curriculum.kinds import stored_task
from lessons.curriculum.tasks import COUNTED_SKILLS, TYPING, Task

# For the name of a kind, a skill or a slip.
LONGEST_NAME = 40


class Source(models.TextChoices):
    OWN_MOVE = "own_move", _("own move")
    RIVAL = "rival", _("rival’s creature")
    LESSON = "lesson", _("lesson")
    DRILL = "drill", _("practice")
    PLACEMENT = "placement", _("placement")
    # Only a visit's first call, whose fact the child has just seen on the creature's page.
    VISIT = "visit", _("chosen creature")
    PAPER = "paper", _("paper cards")
    CHECK = "check", _("check")
    SHEET = "sheet", _("paper worksheet")
    # A fact that stood higher on the same sheet, from where its answer can be copied.
    SHEET_AGAIN = "sheet_again", _("paper worksheet, repeated")


ON_A_SHEET = (Source.SHEET, Source.SHEET_AGAIN)
# These show a bare sum, and the child does not see how it went. So no creature hatches or grows.
OUT_OF_PLAY = (Source.CHECK, *ON_A_SHEET)


class Round(models.Model):
    """One player's run of questions: in a sitting, at a seat of a table, or at the referee."""

    # None for a guest, whose answers are judged and not logged.
    pupil = models.ForeignKey(Pupil, models.CASCADE, null=True, related_name="rounds")
    # For a round that no row points to: a seat at the referee is kept in the device's session.
    key = models.CharField(max_length=80, null=True, blank=True, unique=True)
    started_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"round {self.pk}"

    @property
    def today(self) -> date:
        return self.pupil.classroom.today() if self.pupil else timezone.localdate()

    @cached_property
    def question(self) -> "Question | None":
        """The question on the player's screen. The functions of ``rounds.py`` keep it fresh."""
        return getattr(self, "open_question", None)

    @cached_property
    def masteries(self) -> "dict[str, StoredMastery]":
        """Masteries read so far, by league: the judge, the bots and the next task share them."""
        return {}


class Asked(models.Model):
    """A task, as a question and each of its answers store it."""

    league = models.CharField(max_length=10, choices=LEAGUE_NAMES)
    kind = models.CharField(max_length=LONGEST_NAME)
    skill = models.CharField(max_length=LONGEST_NAME)
    cards = models.CharField(max_length=200, blank=True)
    source = models.CharField(max_length=12, choices=Source)
    # What was on the screen, and who chose it. A question has that of its first attempt.
    shown = models.CharField(max_length=10, default=Shown.DOTS.value)
    shown_by = models.CharField(max_length=10, default=Chooser.SITE.value)

    class Meta:
        abstract = True

    @property
    def task(self) -> Task:
        return stored_task(self.kind, self.league, self.cards)

    @property
    def screen(self) -> Screen:
        return Screen(Shown(self.shown), Chooser(self.shown_by))

    @screen.setter
    def screen(self, screen: Screen) -> None:
        self.shown, self.shown_by = screen.shown.value, screen.chooser.value


class Question(Asked):
    """A task put to a player, stored when it is asked."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="questions", db_index=False)
    # The same creature on the same turn is one question. At a table, it is the move's number.
    turn = models.IntegerField()
    # Its round, while it is on the screen. So the database allows a round one open question.
    open_in = models.OneToOneField(
        Round, models.DO_NOTHING, null=True, related_name="open_question"
    )
    # What a right answer is to do, in the asker's own notation. At a table, it is the move.
    intent = models.CharField(max_length=20, blank=True)
    pupil = models.ForeignKey(Pupil, models.CASCADE, null=True, related_name="questions")
    assignment = models.ForeignKey(Assignment, models.SET_NULL, null=True, related_name="+")
    asked_at = models.DateTimeField(default=timezone.now)

    tries = models.PositiveIntegerField(default=0)
    last_typed = models.CharField(max_length=8, blank=True)
    is_solved = models.BooleanField(default=False)

    # Whether the pupil is about to see it for the first time. Only then can it be timed.
    is_new = False

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["round", "turn", "cards", "kind"], name="one_question_a_task_a_turn"
            )
        ]

    def __str__(self) -> str:
        return f"{self.league}: {self.cards}"

    @property
    def attempt(self) -> int:
        """The number of the next attempt."""
        return self.tries + 1

    @property
    def screen_now(self) -> Screen:
        return self.screen.after_slips(self.tries)

    @property
    def last_answer(self) -> Strength:
        return self.task.answered_with.read(self.last_typed)

    @property
    def right_first_time(self) -> bool:
        return self.is_solved and self.tries == 1

    @property
    def is_copied(self) -> bool:
        """The answer that solved it was on the screen."""
        is_worked = self.screen.after_slips(self.tries - 1).shown == Shown.WORKED
        return self.is_solved and (is_worked or self.skill == TYPING.name)

    @property
    def is_right_at_once(self) -> bool:
        """Only this earns anything."""
        return self.right_first_time and not self.is_copied


# Typing out a worked example is no try.
FIRST_TRY = models.Q(attempt=1) & ~models.Q(shown=Shown.WORKED)


class AnswerQuerySet(models.QuerySet["Answer"]):
    def first_tries(self) -> "AnswerQuerySet":
        """Only these are evidence."""
        return self.filter(FIRST_TRY)

    def counted(self) -> "AnswerQuerySet":
        """What a league's accuracy is made of: first attempts at any of its operations."""
        return self.first_tries().filter(skill__in=COUNTED_SKILLS)


class Answer(Asked):
    """The log, and the one source of every figure. A row is never changed.

    Only a ``grew_to`` that was not noted at the time is filled in, once, and a teacher can correct
    or take back the marks of a worksheet.
    """

    question = models.ForeignKey(Question, models.CASCADE, related_name="answers", db_index=False)
    attempt = models.PositiveIntegerField()
    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="answers", db_index=False)
    # The pupil's class at the time.
    classroom = models.ForeignKey(
        Classroom, models.SET_NULL, null=True, related_name="answers", db_index=False
    )
    assignment = models.ForeignKey(Assignment, models.SET_NULL, null=True, related_name="answers")
    # Digits, "∞", or a head and a tail such as "3 + 4". "I don't know" in a check is typed as "?",
    # and a miss on a worksheet as "✗".
    right_value = models.CharField(max_length=8)
    typed_value = models.CharField(max_length=8)
    is_right = models.BooleanField()
    slip = models.CharField(max_length=LONGEST_NAME, blank=True)
    # A first try that did not look like an attempt.
    is_wild = models.BooleanField(default=False)
    # Not asked, but credited from another question's answer: 21 for the fierce beast 3 × 7.
    is_credit = models.BooleanField(default=False)
    # The stage to which it was seen to grow its creature, or 0. None where that was not noted.
    grew_to = models.PositiveSmallIntegerField(null=True)
    # None for an answer that spans a pause, a reload or a lost connection.
    milliseconds = models.PositiveIntegerField(null=True)
    answered_at = models.DateTimeField()
    # In the class's time zone.
    day = models.DateField()

    objects = AnswerQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["question", "attempt"], name="one_answer_an_attempt")
        ]
        indexes = [
            models.Index(fields=["pupil", "day"], name="answers_of_a_pupil"),
            models.Index(fields=["classroom", "day"], name="answers_of_a_class"),
            models.Index(fields=["pupil", "league", "cards", "day"], name="answers_to_a_fact"),
        ]

    def __str__(self) -> str:
        return f"{self.league}: {self.cards} = {self.typed_value}"

    @property
    def is_first_try(self) -> bool:
        return self.attempt == 1 and self.shown != Shown.WORKED


class StoredMastery(models.Model):
    """A cache of the log. One row holds a whole league, because bots and hints read it all."""

    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="masteries", db_index=False)
    league = models.CharField(max_length=10, choices=LEAGUE_NAMES)
    state = models.JSONField(default=dict)
    # The day of the latest answer. The days before it are in ``DailyMastery``.
    day = models.DateField(null=True)
    # Grows at each write, which names the version that it was based on.
    version = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["pupil", "league"], name="one_mastery_a_league")
        ]

    def __str__(self) -> str:
        return f"{self.league} of pupil {self.pupil_id}"

    @cached_property
    def mastery(self) -> Mastery:
        return unpack(League(self.league), self.state)


class DailyMastery(models.Model):
    """A cache of the log: a pupil's league at the end of a day, kept when the next day begins.

    Its counts run from the first day, so any period is the difference of two rows.
    """

    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="daily_masteries", db_index=False)
    league = models.CharField(max_length=10, choices=LEAGUE_NAMES)
    day = models.DateField()
    # An ``Evening``.
    facts = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["pupil", "league", "day"], name="one_mastery_a_day")
        ]

    def __str__(self) -> str:
        return f"{self.league} of pupil {self.pupil_id} on {self.day}"


class DailyTotal(models.Model):
    """A cache of the log: a pupil's first tries of one day that are alike, counted."""

    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="daily_totals", db_index=False)
    league = models.CharField(max_length=10, choices=LEAGUE_NAMES)
    day = models.DateField()
    # The assignment's id, or 0. With NULL the unique constraint would let rows repeat.
    assignment_number = models.PositiveBigIntegerField()
    skill = models.CharField(max_length=LONGEST_NAME)
    slip = models.CharField(max_length=LONGEST_NAME, blank=True)

    answers = models.PositiveIntegerField()
    right = models.PositiveIntegerField()
    helped = models.PositiveIntegerField()
    wild = models.PositiveIntegerField(default=0)
    credits = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["pupil", "league", "day", "assignment_number", "skill", "slip"],
                name="one_total_of_a_kind_a_day",
            )
        ]

    def __str__(self) -> str:
        return f"{self.league} of pupil {self.pupil_id} on {self.day}"
