import secrets
from datetime import timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone

from lessons.answers.models import Question, Round
from lessons.classrooms.models import Assignment, Classroom, Pupil
from lessons.common import clock
from lessons.common.wording import GAME_NAMES, LEAGUE_NAMES

# Stored with each table, so that a later change of the rules can still finish today's games.
RULES_VERSION = 1
STAND_IN = "steady"
# So that a pause that was forgotten does not bar the next lesson.
PAUSE_LASTS = timedelta(minutes=30)


def draw_seed() -> int:
    return secrets.randbits(62)


class TableKind(models.TextChoices):
    SOLO = "solo"
    LIVE = "live"
    ONE_DEVICE = "one_device"
    PROJECTOR = "projector"


class Table(models.Model):
    """A deal and its moves. The state of the game is rebuilt from them."""

    kind = models.CharField(max_length=12, choices=TableKind)
    game = models.CharField(max_length=20, choices=GAME_NAMES)
    # In Horde each seat may have another: that game plays out the same in all three.
    league = models.CharField(max_length=10, choices=LEAGUE_NAMES)
    # None at a table of guests.
    classroom = models.ForeignKey(Classroom, models.SET_NULL, null=True, related_name="tables")
    lesson = models.CharField(max_length=60, blank=True)
    way_back = models.CharField(max_length=200, blank=True)
    # The table whose players said "Again". So the database allows them one next table.
    after = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")

    rules_version = models.PositiveSmallIntegerField(default=RULES_VERSION)
    # One pile a line, top card first. Empty while the players gather.
    piles = models.TextField(blank=True)
    first = models.PositiveSmallIntegerField(default=0)
    # A short game ends once it has had so many calls, if the cards have not run out before.
    most_calls = models.PositiveSmallIntegerField(null=True)
    # Makes a bot decide the same, however often a request wakes it.
    seed = models.BigIntegerField(default=draw_seed)

    # Grows at every change that a player can see. A write names the version that it was based on.
    version = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    changed_at = models.DateTimeField(default=timezone.now)
    paused_until = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)

    # Not stored: one game against bots may be played in class and at home, where no pause reaches.
    is_out_of_class = False

    def __str__(self) -> str:
        return f"{self.game} at table {self.pk}"

    @property
    def is_dealt(self) -> bool:
        return bool(self.piles)

    @property
    def is_paused(self) -> bool:
        return not self.is_out_of_class and clock.is_running(self.paused_until, PAUSE_LASTS)

    @property
    def is_gathering(self) -> bool:
        return not self.is_dealt and self.ended_at is None

    @property
    def is_in_play(self) -> bool:
        return self.is_dealt and self.ended_at is None and not self.is_paused


class Seat(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    pupil = models.ForeignKey(Pupil, models.SET_NULL, null=True, related_name="seats")
    is_guest = models.BooleanField(default=False)
    # A guest at their own family's table. Like any guest's, their answers are in nobody's record.
    is_grown_up = models.BooleanField(default=False)
    # The bot's character. On a pupil's seat, the bot stands in until the pupil is back.
    bot = models.CharField(max_length=10, blank=True)
    # Whose face and habit the bot has. With none, it plays by its character alone.
    rival = models.CharField(max_length=10, blank=True)
    league = models.CharField(max_length=10, choices=LEAGUE_NAMES)
    assignment = models.ForeignKey(Assignment, models.SET_NULL, null=True, related_name="+")

    # The questions of the pupil or the guest who sits here. A bot has none.
    round = models.OneToOneField(Round, models.SET_NULL, null=True, related_name="seat")
    # The numbers of the latest moves whose creatures this seat has called.
    called = models.JSONField(default=list)
    # The number of the move before which the seat let its chance to snatch go.
    passed_on = models.PositiveIntegerField(null=True)
    # At a live table: when the page last asked, and when the child last sent something.
    seen_at = models.DateTimeField(null=True)
    acted_at = models.DateTimeField(null=True)
    # At the end: 1 for a win, 0.5 for a shared one, 0 for a loss.
    score = models.FloatField(null=True)

    class Meta:
        ordering = ["table_id", "number"]
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="one_player_a_seat"),
            models.UniqueConstraint(fields=["table", "pupil"], name="one_seat_a_pupil"),
        ]
        indexes = [
            models.Index(fields=["pupil"], condition=models.Q(seen_at=None), name="invitations")
        ]

    def __str__(self) -> str:
        return f"seat {self.number} at table {self.table_id}"

    def get_absolute_url(self) -> str:
        return reverse("play:seat", args=[self.table_id, self.number])

    @property
    def is_taken(self) -> bool:
        return self.pupil_id is not None or self.is_guest

    @property
    def character(self) -> str:
        """The character of the bot that plays here, if one does, as it does for an erased pupil."""
        return self.bot or ("" if self.is_taken else STAND_IN)

    @property
    def question(self) -> Question | None:
        """The question on this seat's screen."""
        return self.round.question if self.round else None


class StoredMove(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="moves", db_index=False)
    # Counted from 0.
    number = models.PositiveIntegerField()
    seat = models.PositiveSmallIntegerField()
    notation = models.CharField(max_length=20)
    by_bot = models.BooleanField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="one_move_a_number")
        ]

    def __str__(self) -> str:
        return self.notation


class Pause(models.Model):
    """A teacher's pause, for tables opened during it. Each table has its own copy of the end."""

    classroom = models.OneToOneField(Classroom, models.CASCADE, related_name="+")
    until = models.DateTimeField()

    def __str__(self) -> str:
        return f"pause of class {self.classroom_id}"
