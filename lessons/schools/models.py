from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from lessons.accounts.models import School
from lessons.checks.models import Check
from lessons.classrooms.models import Classroom, Pupil
from lessons.common.wording import LEAGUE_NAMES
from lessons.curriculum.differences import Change, Score

VERDICTS = {
    Change.HIGHER: _("clearly higher"),
    Change.LOWER: _("clearly lower"),
    Change.TOO_SMALL: _("too small to mean anything"),
    Change.TOO_FEW: _("too few pupils to judge"),
}


class Deed(models.TextChoices):
    HANDED_ON = "handed_on"
    RESET = "reset"
    REMOVED = "removed"
    MADE_HEAD = "made_head"
    STEPPED_DOWN = "stepped_down"


class Entry(models.Model):
    """Something that a head did. Its names are text, so that no removal of an account hides it.

    A name is empty once its owner has erased their own account.
    """

    school = models.ForeignKey(School, models.CASCADE, related_name="entries")
    deed = models.CharField(max_length=12, choices=Deed)
    at = models.DateTimeField(default=timezone.now)
    head = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    head_name = models.TextField()
    # To whom it was done, or who was given the class.
    teacher = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    teacher_name = models.TextField()
    # They can read it for good, whatever classes they teach later.
    witnesses = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="witnessed")

    # Of a handing on: the class, until it is erased, and the teachers who lost it.
    classroom = models.ForeignKey(Classroom, models.SET_NULL, null=True, related_name="+")
    former_names = models.JSONField(default=list)

    # Of a reset: the link, until it is used or replaced. Unhashed, to be shown again.
    token = models.CharField(max_length=64, blank=True)
    used_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.deed} at {self.at}"


class Tally(models.Model):
    """A cache of the log: a pupil's first tries in one league, on one day or in one month."""

    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="tallies", db_index=False)
    league = models.CharField(max_length=10, choices=LEAGUE_NAMES)
    is_month = models.BooleanField()
    # A month's is its first.
    day = models.DateField()

    # Only those that count toward accuracy, so a day of fierce beasts alone has 0.
    answers = models.PositiveIntegerField()
    right = models.PositiveIntegerField()
    # In hexadecimal: a bit for each of the league's items that was asked, in their order.
    facts = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["pupil", "is_month", "day", "league"], name="one_tally_a_day_or_month"
            )
        ]

    def __str__(self) -> str:
        return f"{self.league} of pupil {self.pupil_id} from {self.day}"


class Bookmark(models.Model):
    """Its one row says how much of the log is in the tallies."""

    last_answer = models.PositiveBigIntegerField(default=0)
    # How often logged answers have changed. A batch that was counted before that is counted again.
    recounts = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"after answer {self.last_answer}"


class Repeat(models.Model):
    """A cache of the copies: how a whole class did in a check, beside the like one before it."""

    before = models.ForeignKey(Check, models.CASCADE, related_name="+")
    after = models.OneToOneField(Check, models.CASCADE, related_name="+")
    # Of the results that it was worked out from.
    stamp = models.CharField(max_length=64)

    # Those who finished both. The rest is of them alone.
    pupils = models.PositiveSmallIntegerField()
    right_before = models.PositiveIntegerField()
    asked_before = models.PositiveIntegerField()
    right_after = models.PositiveIntegerField()
    asked_after = models.PositiveIntegerField()
    change = models.CharField(max_length=10)

    def __str__(self) -> str:
        return f"checks {self.before_id} and {self.after_id}"

    @property
    def score_before(self) -> Score:
        return Score(self.right_before, self.asked_before)

    @property
    def score_after(self) -> Score:
        return Score(self.right_after, self.asked_after)

    @property
    def verdict(self) -> str:
        return str(VERDICTS[Change(self.change)])
