"""Who is doing what in this lesson."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import F, Sum, TextChoices
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from lessons.answers.mastery import masteries_of
from lessons.answers.models import Answer, DailyTotal
from lessons.classrooms.models import Classroom, Pupil
from lessons.classrooms.pupils import pupils_of
from lessons.classrooms.signin.sessions import IDLE_LIMIT
from lessons.common import clock, disk
from lessons.curriculum.evidence.screens import Shown

IDLE_AFTER = timedelta(minutes=2)
STUCK_SLIPS = 3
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


def presence_in(classroom: Classroom) -> list[Presence]:
    now, pupils = timezone.now(), pupils_of(classroom)
    today = classroom.day_of(now)
    totals = DailyTotal.objects.filter(pupil__in=pupils, day=today)
    answers = dict(totals.values_list("pupil").annotate(asked=Sum(F("answers") - F("credits"))))
    lately = Answer.objects.filter(
        classroom=classroom,
        is_credit=False,
        day__range=(classroom.day_of(now - IDLE_LIMIT), today),
        answered_at__range=(now - IDLE_LIMIT, now),
    )
    attempts = defaultdict(list)
    for pupil_id, *attempt in lately.order_by("-pk").values_list("pupil", *_Attempt._fields):
        attempts[pupil_id].append(_Attempt(*attempt))
    slips = [pk for each in attempts.values() if (pk := _last_slip(each))]
    stuck_on = {slip.pupil_id: slip for slip in Answer.objects.filter(pk__in=slips or [0])}
    wild = [pupil for pupil in pupils if any(each.is_wild for each in attempts[pupil.pk])]
    guessers = {
        pk for (pk, _league), e in masteries_of(wild).items() if e.guessing.is_under_way(today)
    }
    presences = [
        _presence(each, answers.get(each.pk, 0), attempts[each.pk], stuck_on.get(each.pk), now)
        for each in pupils
    ]
    presences = [each._replace(is_guessing=each.pupil.pk in guessers) for each in presences]
    return [_held_up(each) for each in presences] if disk.is_full() else presences


def _held_up(presence: Presence) -> Presence:
    is_at_a_tablet = presence.state not in (State.WAITING, State.DONE)
    return presence._replace(state=State.HELD_UP) if is_at_a_tablet else presence


class _Attempt(NamedTuple):
    pk: int
    attempt: int
    is_right: bool
    is_wild: bool
    shown: str
    answered_at: datetime


def _last_slip(newest_first: Sequence[_Attempt]) -> int | None:
    """The id of a stuck pupil's last slip. Copying the worked answer ends no run of slips."""
    telling = [
        each
        for each in newest_first
        if not each.is_right or (each.attempt == 1 and each.shown != Shown.WORKED)
    ]
    last = telling[:STUCK_SLIPS]
    is_stuck = len(last) == STUCK_SLIPS and not any(each.is_right for each in last)
    return last[0].pk if is_stuck else None


def _presence(
    pupil: Pupil, answers: int, attempts: Sequence[_Attempt], stuck_on: Answer | None, now: datetime
) -> Presence:
    seen, day_of = pupil.last_seen, pupil.classroom.day_of
    signs = [seen, pupil.seated_at, *(each.answered_at for each in attempts[:1])]
    active = max(
        (each for each in signs if each and clock.is_within(each, IDLE_LIMIT)), default=None
    )
    row = Presence(pupil, State.PLAYING, answers, pupil.is_locked_out)
    if active is None or not (pupil.is_signed_in or pupil.seated_at):
        had_a_turn = answers or (seen and day_of(seen) == day_of(now))
        return row._replace(state=State.DONE if had_a_turn else State.WAITING)
    if stuck_on:
        return row._replace(state=State.STUCK, stuck_on=stuck_on)
    if now - active >= IDLE_AFTER:
        return row._replace(state=State.IDLE, idle_minutes=(now - active) // MINUTE)
    return row
