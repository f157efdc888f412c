from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.cards import read_cards
from games.leagues import League
from lessons.classrooms.models import Assignment, Classroom, Pupil
from lessons.common.labels import LEAGUE_NAMES
from lessons.curriculum.skills import Skill
from lessons.curriculum.tasks import Task


class Source(models.TextChoices):
    OWN_MOVE = "own_move", _("own move")
    RIVAL = "rival", _("rival’s creature")
    LESSON = "lesson", _("lesson")
    DRILL = "drill", _("practice")
    PLACEMENT = "placement", _("placement")
    PAPER = "paper", _("paper cards")


class Question(models.Model):
    """Stored when it is asked. With no pupil it is a guest's, and no answer is logged."""

    pupil = models.ForeignKey(Pupil, models.CASCADE, null=True, related_name="questions")
    # Names one turn of one player, so that the same creature on that turn counts once.
    occasion = models.CharField(max_length=80)
    league = models.CharField(max_length=10, choices=LEAGUE_NAMES)
    skill = models.CharField(max_length=12)
    cards = models.CharField(max_length=200, blank=True)
    source = models.CharField(max_length=12, choices=Source)
    assignment = models.ForeignKey(Assignment, models.SET_NULL, null=True, related_name="+")
    asked_at = models.DateTimeField(default=timezone.now)

    is_hinted = models.BooleanField(default=False)
    tries = models.PositiveIntegerField(default=0)
    last_typed = models.CharField(max_length=8, blank=True)
    is_solved = models.BooleanField(default=False)

    # True only on the instance that has just stored it: no other can be timed from its start.
    is_new = False

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["occasion", "cards", "skill"], name="one_question_a_creature_a_turn"
            )
        ]

    def __str__(self) -> str:
        return f"{self.league}: {self.cards}"

    @property
    def task(self) -> Task:
        return Task(League(self.league), Skill(self.skill), read_cards(self.cards.split()))

    @property
    def attempt(self) -> int:
        """The number of the next attempt."""
        return self.tries + 1

    @property
    def right_first_time(self) -> bool:
        return self.is_solved and self.tries == 1


class AnswerQuerySet(models.QuerySet["Answer"]):
    def counted(self) -> "AnswerQuerySet":
        """What a league's accuracy is made of: first attempts at its 81 facts."""
        return self.filter(attempt=1, skill=Skill.FACT)


class Answer(models.Model):
    """The log, and the one source of every figure. A row is never changed."""

    question = models.ForeignKey(Question, models.CASCADE, related_name="answers", db_index=False)
    attempt = models.PositiveIntegerField()
    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="answers", db_index=False)
    # The pupil's class at the time.
    classroom = models.ForeignKey(
        Classroom, models.SET_NULL, null=True, related_name="answers", db_index=False
    )
    assignment = models.ForeignKey(Assignment, models.SET_NULL, null=True, related_name="answers")
    league = models.CharField(max_length=10, choices=LEAGUE_NAMES)
    skill = models.CharField(max_length=12)
    cards = models.CharField(max_length=200, blank=True)
    source = models.CharField(max_length=12, choices=Source)
    # Digits, or "∞".
    right_value = models.CharField(max_length=8)
    typed_value = models.CharField(max_length=8)
    is_right = models.BooleanField()
    slip = models.CharField(max_length=20, blank=True)
    # A hint was on the screen; and whether that was the teacher's setting for this pupil.
    helped = models.BooleanField(default=False)
    pictures_on = models.BooleanField(default=False)
    # None for an answer that spans a pause, a reload or a lost connection.
    milliseconds = models.PositiveIntegerField(null=True)
    # Within the limit for the pupil's grade at the time.
    is_quick = models.BooleanField(default=False)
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
    def task(self) -> Task:
        return Task(League(self.league), Skill(self.skill), read_cards(self.cards.split()))

    @property
    def is_counted(self) -> bool:
        return self.attempt == 1 and self.skill == Skill.FACT


class StoredMastery(models.Model):
    """A cache of the log. One row holds a whole league, because bots and hints read it all."""

    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="masteries", db_index=False)
    league = models.CharField(max_length=10, choices=LEAGUE_NAMES)
    state = models.JSONField(default=dict)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["pupil", "league"], name="one_mastery_a_league")
        ]

    def __str__(self) -> str:
        return f"{self.league} of pupil {self.pupil_id}"


class DailyTotal(models.Model):
    """A cache of the log: one pupil's first attempts in one league on one day, counted."""

    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="daily_totals", db_index=False)
    league = models.CharField(max_length=10, choices=LEAGUE_NAMES)
    day = models.DateField()
    # The assignment's id, or 0. With NULL the unique constraint would let rows repeat.
    assignment_number = models.PositiveBigIntegerField()

    # Of any skill.
    calls = models.PositiveIntegerField()
    # At the league's facts.
    answers = models.PositiveIntegerField()
    right = models.PositiveIntegerField()
    helped = models.PositiveIntegerField()
    # At "makes ten".
    tens = models.PositiveIntegerField()
    tens_right = models.PositiveIntegerField()
    # One for each kind of slip.
    near_miss = models.PositiveIntegerField()
    neighbour = models.PositiveIntegerField()
    other_operation = models.PositiveIntegerField()
    swapped_digits = models.PositiveIntegerField()
    dropped_ten = models.PositiveIntegerField()
    missed_fierce = models.PositiveIntegerField()
    forgot_serpent = models.PositiveIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["pupil", "league", "day", "assignment_number"], name="one_total_a_day"
            )
        ]

    def __str__(self) -> str:
        return f"{self.league} of pupil {self.pupil_id} on {self.day}"


class DailyMastery(models.Model):
    """A cache of the log: a pupil's league at the end of a day of play.

    Its counts run from the first day, so any period is the difference of two rows.
    """

    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="daily_masteries", db_index=False)
    league = models.CharField(max_length=10, choices=LEAGUE_NAMES)
    day = models.DateField()
    # For the 81 facts in order: a string of states, a list of answers, and a list of slips.
    facts = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["pupil", "league", "day"], name="one_mastery_a_day")
        ]

    def __str__(self) -> str:
        return f"{self.league} of pupil {self.pupil_id} on {self.day}"
