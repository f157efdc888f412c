"""Who is doing what in this lesson."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Count, F, Max, Q, QuerySet, Sum, TextChoices
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from lessons.answers.mastery import masteries_of
from lessons.answers.models import FIRST_TRY, ON_A_SHEET, Answer, DailyTotal
from lessons.classrooms.models import Classroom, Pupil
from lessons.classrooms.pupils import pupils_of
from lessons.classrooms.signin.sessions import IDLE_LIMIT
from lessons.common import clock, disk
from lessons.reports.models import SheetMarks

IDLE_AFTER = timedelta(minutes=2)
STUCK_SLIPS = 3
# Putting a slip right ends no run, and nor does copying the worked answer.
ENDS_A_RUN_OF_SLIPS = FIRST_TRY & Q(is_right=True)
MINUTE = timedelta(minutes=1)


class State(TextChoices):
    STUCK = "stuck", _("Stuck")
    HELD_UP = "held-up", _("Held up by the full disk")
    IDLE = "idle", _("Idle")
    PLAYING = "playing", _("Playing")
    WAITING = "waiting", _("No turn at a tablet today")
    DONE = "done", _("Had a turn today")


class Presence(NamedTuple):
    pupil: Pupil
    state: State
    answers_today: int
    is_locked_out: bool
    idle_minutes: int = 0
    stuck_on: Answer | None = None
    is_guessing: bool = False
    was_at_home: bool = False


def presence_in(classroom: Classroom) -> list[Presence]:
    now, pupils = timezone.now(), pupils_of(classroom)
    today = classroom.day_of(now)
    totals = DailyTotal.objects.filter(pupil__in=pupils, day=today)
    answers = dict(totals.values_list("pupil").annotate(asked=Sum(F("answers") - F("credits"))))
    # Entering a worksheet is the teacher's doing, and none of the child's work today.
    on_paper = SheetMarks.objects.filter(
        pupil__in=pupils, round__started_at__gte=classroom.beginning_of(today)
    )
    for pupil, count in on_paper.values_list("pupil").annotate(Count("round__questions")):
        answers[pupil] = max(answers.get(pupil, 0) - count, 0)
    recent = Answer.objects.exclude(source__in=ON_A_SHEET).filter(
        classroom=classroom,
        is_credit=False,
        day__range=(classroom.day_of(now - IDLE_LIMIT), today),
        answered_at__range=(now - IDLE_LIMIT, now),
    )
    lately = _by_pupil(recent)
    stuck_on = _stuck_on(recent, lately)
    wild = [pupil for pupil in pupils if lately[pupil.pk].wild]
    guessers = {
        pk for (pk, _league), e in masteries_of(wild).items() if e.guessing.is_under_way(today)
    }
    presences = [
        _presence(each, answers.get(each.pk, 0), lately[each.pk], stuck_on.get(each.pk), now)
        for each in pupils
    ]
    presences = [each._replace(is_guessing=each.pupil.pk in guessers) for each in presences]
    return [_held_up(each) for each in presences] if disk.is_full() else presences


def _held_up(presence: Presence) -> Presence:
    is_at_a_tablet = presence.state not in (State.WAITING, State.DONE)
    return presence._replace(state=State.HELD_UP) if is_at_a_tablet else presence


class _Lately(NamedTuple):
    answered_at: datetime | None = None
    wild: int = 0
    # The id of the last answer that ended a run of slips.
    recovered: int = 0


def _by_pupil(recent: QuerySet[Answer]) -> defaultdict[int, _Lately]:
    """Summed up by the database: ten minutes of a class are thousands of answers."""
    rows = recent.values_list("pupil").annotate(
        Max("answered_at"),
        wild=Count("pk", filter=Q(is_wild=True)),
        recovered=Max("pk", filter=ENDS_A_RUN_OF_SLIPS, default=0),
    )
    return defaultdict(_Lately, {pupil: _Lately(*row) for pupil, *row in rows})


def _stuck_on(recent: QuerySet[Answer], lately: Mapping[int, _Lately]) -> dict[int, Answer]:
    """The last slip of each pupil who is stuck."""
    runs = defaultdict(list)
    for pupil, slip in recent.filter(is_right=False).values_list("pupil", "pk"):
        if slip > lately[pupil].recovered:
            runs[pupil].append(slip)
    last = [max(run) for run in runs.values() if len(run) >= STUCK_SLIPS]
    return {slip.pupil_id: slip for slip in Answer.objects.in_bulk(last).values()}


def _presence(
    pupil: Pupil, answers: int, lately: _Lately, stuck_on: Answer | None, now: datetime
) -> Presence:
    signs = [pupil.last_seen, pupil.seated_at, lately.answered_at]
    active = max(
        (each for each in signs if each and clock.is_within(each, IDLE_LIMIT)), default=None
    )
    row = Presence(pupil, State.PLAYING, answers, pupil.is_locked_out)
    if active is None or not (pupil.is_signed_in or pupil.seated_at):
        # A seat at a shared device is a turn only with an answer, and homework never is.
        if pupil.was_in_class_today and (answers or pupil.was_seen_today):
            return row._replace(state=State.DONE)
        return row._replace(state=State.WAITING, was_at_home=pupil.was_seen_today)
    if stuck_on:
        return row._replace(state=State.STUCK, stuck_on=stuck_on)
    if now - active >= IDLE_AFTER:
        return row._replace(state=State.IDLE, idle_minutes=(now - active) // MINUTE)
    return row
