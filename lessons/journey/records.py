"""What is known of pupils, read for the plan in a fixed number of queries."""

from collections.abc import Sequence

from django.db.models import Count, Exists, Max, OuterRef, Q
from django.utils import timezone

from games.cards import SERPENT
from games.leagues import League
from lessons.answers.mastery import masteries_of
from lessons.answers.models import Question
from lessons.checks.models import Copy
from lessons.classrooms.models import Pupil
from lessons.curriculum.plan.record import RECENT, RULES_SLUGS, Child, Kind, Record, Sat, Stay, Step
from lessons.journey.models import Sitting
from lessons.play.models import Seat

# A lesson that was left before this call was only looked into.
CALLS_OF_A_STAY = 4


def children_of(pupils: Sequence[Pupil]) -> dict[int, Child]:
    """By pupil's id."""
    records, masteries = _records_of(pupils), masteries_of(pupils)
    # Of several, the oldest is written last, and so stays.
    checks = dict(Copy.objects.waiting_for(*pupils).reverse().values_list("pupil", "pk"))
    return {
        pupil.pk: Child(
            pupil.grade,
            {league: masteries[pupil.pk, league] for league in League},
            records[pupil.pk],
            highest=pupil.highest,
            serpents=not pupil.no_serpents,
            has_serpents_opened=pupil.classroom.serpents_opened,
            has_horde_opened=pupil.classroom.horde_opened,
            daily_minutes=pupil.daily_minutes,
            time_is_up=pupil.time_is_up,
            check=checks.get(pupil.pk),
        )
        for pupil in pupils
    }


def _records_of(pupils: Sequence[Pupil]) -> dict[int, Record]:
    records = {pupil.pk: Record() for pupil in pupils}
    by_id = {pupil.pk: pupil for pupil in pupils}
    for read in (_read_lessons, _read_recent_sittings, _read_games):
        read(by_id, records)
    return records


def _read_lessons(pupils: dict[int, Pupil], records: dict[int, Record]) -> None:
    is_well_in = Exists(Question.objects.filter(round=OuterRef("round"), turn__gte=CALLS_OF_A_STAY))
    sittings = Sitting.objects.filter(
        Q(ended_at__isnull=False, kind__in=[Kind.LESSON, Kind.PLACEMENT])
        | Q(is_well_in, kind=Kind.LESSON),
        pupil__in=pupils,
    )
    alike = sittings.values_list(
        *("pupil", "kind", "league", "lesson", "cleared"),
        *("assignment", "assignment__lesson", "assignment__topic"),
    ).annotate(Count("pk"), Max("started_at"))
    for pupil, kind, league, lesson, cleared, assignment, assigned, topic, times, last in alike:
        if kind == Kind.PLACEMENT:
            records[pupil].add_placement(League(league), cleared.split(), assignment)
        else:
            is_named = bool(topic) or lesson == assigned
            stay = Stay(lesson, assignment, times, pupils[pupil].classroom.day_of(last))
            records[pupil].add_stay(League(league), stay, bool(cleared), is_named)


def _read_recent_sittings(pupils: dict[int, Pupil], records: dict[int, Record]) -> None:
    sittings = Sitting.objects.filter(pupil__in=pupils, started_at__gte=timezone.now() - RECENT)
    rows = sittings.order_by("started_at", "pk").values_list(
        *("pupil", "started_at", "step", "kind", "league", "lesson", "assignment", "ended_at"),
        *("calls", "misses", "seconds"),
    )
    for pupil, began, step, kind, league, lesson, assignment, ended, *outcome in rows:
        day = pupils[pupil].classroom.day_of(began)
        what = Step(step), Kind(kind), League(league), lesson, assignment
        records[pupil].recent.append(Sat(began, day, *what, ended is not None, *outcome))


def _read_games(pupils: dict[int, Pupil], records: dict[int, Record]) -> None:
    """Short games and set deals leave out what is not taught yet, so they teach no rule."""
    whole = Seat.objects.filter(pupil__in=pupils, score__isnull=False, table__most_calls=None)
    games = whole.exclude(table__lesson__in=RULES_SLUGS).values_list("pupil", "table__game")
    counted = games.annotate(Count("pk"), snaky=Count("pk", Q(table__piles__contains=SERPENT)))
    for pupil, game, times, with_serpents in counted.values_list(
        "pupil", "table__game", "pk__count", "snaky"
    ):
        records[pupil].games.update(
            {(game, True): with_serpents, (game, False): times - with_serpents}
        )
