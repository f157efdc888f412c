"""How far each pupil has come with each assignment, and on which days a class has played."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import product

from django.db.models import Q
from django.utils.functional import cached_property

from lessons.answers.models import DailyTotal
from lessons.answers.progress import ATTEMPTS, Tally, tallies_of
from lessons.classrooms.models import Assignment, Classroom, Group, Pupil
from lessons.curriculum.plan.errands import Counts, Errand, Week, is_a_day_of_play, weeks_of
from lessons.curriculum.plan.record import Kind, Step
from lessons.curriculum.plan.work import Misfit
from lessons.journey.models import Sitting


@dataclass(frozen=True)
class Standing:
    assignment: Assignment
    pupil: Pupil
    errand: Errand
    # Questions really attempted, whatever the goal counts.
    answers: int
    # For a goal of days a week, the present one last.
    weeks: list[Week]

    @property
    def is_done(self) -> bool:
        """A weekly goal that is over is judged by all its weeks."""
        return self.weeks_met == len(self.past_weeks) if self.is_over else self.errand.is_done

    @property
    def is_over(self) -> bool:
        """It is a weekly goal that has no present week."""
        today = self.pupil.classroom.today()
        return bool(self.weeks and (self.assignment.ended_at or self.errand.has_lapsed(today)))

    @cached_property
    def misfit(self) -> Misfit | None:
        """Why the pupil's own settings keep the assignment from them."""
        return self.pupil.share_of(self.errand.work).misfit

    @property
    def past_weeks(self) -> list[Week]:
        return self.weeks if self.is_over else self.weeks[:-1]

    @property
    def weeks_met(self) -> int:
        return sum(week.played >= week.wanted for week in self.past_weeks)


def given_to(
    assignments: Sequence[Assignment], pupils: Sequence[Pupil]
) -> list[tuple[Assignment, Pupil]]:
    """Each assignment, with each of these pupils whom it is for."""
    memberships = Group.pupils.through.objects.filter(pupil__in=pupils)
    members = set(memberships.values_list("group", "pupil"))
    return [
        (each, pupil)
        for each, pupil in product(assignments, pupils)
        if each.classroom_id == pupil.classroom_id and each.pupil_id in (None, pupil.pk)
        if not each.group_id or (each.group_id, pupil.pk) in members
    ]


def standings_in(
    assignments: Sequence[Assignment], pupils: Sequence[Pupil], *, goals_only: bool = False
) -> list[Standing]:
    """With ``goals_only``, answers are not counted where no goal needs them."""
    tallies = tallies_of([each for each in assignments if each.goal or not goals_only], pupils)
    sittings = _telling_sittings(assignments, pupils)
    unbegun = {each.pk: errand_of(each, each.classroom.today()) for each in assignments}
    return [
        _standing(
            each, pupil, unbegun[each.pk], tallies.get((each.pk, pupil.pk), {}), sittings[pupil.pk]
        )
        for each, pupil in given_to(assignments, pupils)
    ]


def errand_of(assignment: Assignment, today: date) -> Errand:
    """The assignment, for a pupil who has not begun it."""
    weeks = _weeks(assignment, today, ())
    return Errand(
        assignment.pk or 0,
        assignment.work,
        assignment.since,
        assignment.whose,
        assignment.starts,
        assignment.due,
        Counts(assignment.counts),
        weeks[-1].wanted if weeks else assignment.goal,
        minutes=assignment.minutes,
    )


def days_of_play_in(classroom: Classroom, first: date, last: date) -> dict[date, int]:
    """For each day with answers in the class, for how many pupils it was a day of play."""
    answers = classroom.answers.filter(day__range=(first, last))
    present = set(answers.values_list("pupil", "day").distinct())
    if not present:
        return {}
    pupils = {pupil for pupil, _day in present}
    ended = Sitting.objects.filter(
        pupil__in=pupils,
        step__in=[Step.NEW, Step.GAME],
        ended_at__gte=classroom.beginning_of(first),
    )
    finished = {
        (each.pupil_id, _day_of(each, classroom))
        for each in ended.select_related("assignment")
        if each.step == _last_step(each.assignment)
    }
    asked_for = dict(classroom.assignments.exclude(minutes=None).values_list("pk", "minutes"))
    totals = DailyTotal.objects.filter(pupil__in=pupils, day__range=(first, last))
    attempts, minutes = Counter[tuple[int, date]](), dict.fromkeys(present, classroom.daily_minutes)
    for pupil, day, number, count in totals.values_list(
        "pupil", "day", "assignment_number"
    ).annotate(attempts=ATTEMPTS):
        attempts[pupil, day] += count
        if (pupil, day) in present and (assigned := asked_for.get(number)):
            minutes[pupil, day] = min(minutes[pupil, day], assigned)
    played = Counter(
        each[1]
        for each in present
        if is_a_day_of_play(attempts[each], minutes[each], each in finished)
    )
    return {day: played[day] for _pupil, day in present}


def _telling_sittings(
    assignments: Sequence[Assignment], pupils: Sequence[Pupil]
) -> defaultdict[int, list[Sitting]]:
    """By pupil: the sittings that passed an assigned lesson, or ended a day of a weekly goal."""
    telling = Q(kind=Kind.LESSON, cleared__in={each.lesson for each in assignments} - {""})
    for each in assignments:
        if each.is_weekly:
            telling |= Q(step=_last_step(each), ended_at__gte=each.since)
    found = defaultdict(list)
    for sitting in Sitting.objects.filter(telling, pupil__in=pupils).exclude(ended_at=None):
        found[sitting.pupil_id or 0].append(sitting)
    return found


def _day_of(sitting: Sitting, classroom: Classroom) -> date:
    """As in the plan, a step is that of the day on which it was begun, though it ends later."""
    return classroom.day_of(sitting.started_at)


def _last_step(assignment: Assignment | None) -> Step:
    return Step.NEW if assignment and assignment.practice_only else Step.GAME


def _standing(
    assignment: Assignment,
    pupil: Pupil,
    unbegun: Errand,
    days: dict[date, Tally],
    sittings: Iterable[Sitting],
) -> Standing:
    classroom, today = pupil.classroom, pupil.classroom.today()
    ends = [
        (each, _day_of(each, classroom))
        for each in sittings
        if each.ended_at
        and (each.assignment_id == assignment.pk or assignment.was_on(each.ended_at))
    ]
    finished = {day for each, day in ends if each.step == _last_step(assignment)}
    played = {
        day
        for day, tally in days.items()
        if is_a_day_of_play(tally.attempts, assignment.minutes or 0, day in finished)
    }
    weeks = _weeks(assignment, today, played)
    answers, right = sum(e.attempts for e in days.values()), sum(e.right for e in days.values())
    so_far = weeks[-1].played if weeks else right if assignment.counts == Counts.RIGHT else answers
    has_passed = any(assignment.lesson and each.cleared == assignment.lesson for each, _ in ends)
    errand = replace(
        unbegun,
        so_far=so_far,
        has_passed=has_passed,
        counts_today=bool(weeks) and today in played,
    )
    return Standing(assignment, pupil, errand, answers, weeks)


def _weeks(assignment: Assignment, today: date, played: Iterable[date]) -> list[Week]:
    if not assignment.is_weekly:
        return []
    day_of = assignment.classroom.day_of
    first, ended = day_of(assignment.since), assignment.ended_at and day_of(assignment.ended_at)
    last = min(filter(None, [assignment.due, ended, max(first, today) + timedelta(weeks=1)]))
    in_time = (day for day in played if day <= last)
    return weeks_of(assignment.goal or 0, first, last, today, in_time)
