"""A sitting from its beginning to its ending: examples, calls, a game, and what it cleared."""

from collections.abc import Sequence
from random import Random

from django.db import transaction
from django.http import HttpRequest, QueryDict
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property

from games.leagues import League
from lessons.accounts.models import Teacher
from lessons.answers.mastery import mastery_in
from lessons.answers.models import Question, Round, Source, StoredMastery
from lessons.answers.rounds import Outcome, Reply, Verdict, ask, judge
from lessons.classrooms.models import Assignment, Classroom, Pupil
from lessons.common import sql
from lessons.common.web import whole_number
from lessons.curriculum import drills
from lessons.curriculum.evidence.mastery import Mastery
from lessons.curriculum.evidence.screens import BARE, PICTURE, WORKED, Screen
from lessons.curriculum.lessons import Example, LeagueLesson, Lesson
from lessons.curriculum.tasks import TYPING, Task
from lessons.journey.assigned import facts_for, fitted_lesson, lessons_for
from lessons.journey.models import Sitting, SittingKind
from lessons.journey.plans import Offer
from lessons.play.models import Seat, Table
from lessons.play.starting import start_game

SOURCES = {
    SittingKind.LESSON: Source.LESSON,
    SittingKind.PRACTICE: Source.DRILL,
    SittingKind.PLACEMENT: Source.PLACEMENT,
}

SITTING = """
    SELECT sitting.*, round.*, assignment.*, pupil.*, classroom.*, mastery.*
    FROM journey_sitting sitting
    JOIN answers_round round ON round.id = sitting.round_id
    LEFT JOIN classrooms_assignment assignment ON assignment.id = sitting.assignment_id
    LEFT JOIN classrooms_pupil pupil ON pupil.id = sitting.pupil_id
    LEFT JOIN classrooms_classroom classroom ON classroom.id = pupil.classroom_id
    LEFT JOIN answers_storedmastery mastery ON mastery.pupil_id = pupil.id
        AND mastery.league = sitting.league
    WHERE sitting.id = %(id)s
"""
QUESTIONS = "SELECT * FROM answers_question WHERE round_id = %(round)s ORDER BY id"


def sitting_with_its_pupil(sitting_id: int) -> Sitting | None:
    models = Sitting, Round, Assignment, Pupil, Classroom, StoredMastery
    if not (rows := sql.fetch(SITTING, {"id": sitting_id}, *models)):
        return None
    sitting: Sitting = rows[0][0]
    sitting.round, sitting.assignment, sitting.pupil, classroom, mastery = rows[0][1:]
    if sitting.pupil:
        sitting.pupil.classroom = classroom
    sitting.round.masteries[sitting.league] = mastery or StoredMastery(league=sitting.league)
    return sitting


@transaction.atomic
def begin(pupil: Pupil, offer: Offer) -> "Progress":
    """A sitting that was left unfinished goes on where it stopped."""
    unfinished = pupil.sittings.filter(**_fields(offer), ended_at=None).last()
    return _carried_on(unfinished or _new_sitting(offer, pupil=pupil))


@transaction.atomic
def begin_trial(teacher: Teacher, offer: Offer) -> "Progress":
    """A teacher's trial takes the place of their last one, so trials never pile up."""
    Round.objects.filter(sitting__teacher=teacher).delete()
    return _carried_on(_new_sitting(offer, teacher=teacher))


def end_lesson_at(table: Table, **_signal: object) -> None:
    """The end of a lesson's game ends the lesson."""
    if table.lesson:
        for sitting in Sitting.objects.filter(seat__table=table):
            _carried_on(sitting)


def _new_sitting(
    offer: Offer, pupil: Pupil | None = None, teacher: Teacher | None = None
) -> Sitting:
    round_ = Round.objects.create(pupil=pupil)
    return Sitting.objects.create(pupil=pupil, teacher=teacher, round=round_, **_fields(offer))


def _fields(offer: Offer) -> dict[str, object]:
    slug = offer.lesson.slug if offer.lesson else ""
    return {
        "kind": offer.kind,
        "league": offer.league,
        "lesson": slug,
        "assignment": offer.assignment,
    }


def _carried_on(sitting: Sitting) -> "Progress":
    progress = Progress(sitting)
    progress.carry_on()
    return progress


class Progress:
    """How far a sitting has come. Nothing of that is stored that its questions already tell."""

    def __init__(self, sitting: Sitting) -> None:
        self.sitting, self.pupil, self.round = sitting, sitting.pupil, sitting.round
        self.kind, self.league = SittingKind(sitting.kind), League(sitting.league)
        self.round.pupil = self.pupil
        self._read_questions()

    def _read_questions(self) -> None:
        self.questions = [
            row[0] for row in sql.fetch(QUESTIONS, {"round": self.round.pk}, Question)
        ]
        self.round.question = next((each for each in self.questions if each.open_in_id), None)

    @transaction.atomic
    def take(self, form: QueryDict) -> Verdict | None:
        """Turn an example's page or judge an answer, and go on to what comes next."""
        verdict = None
        if "turn" in form:
            self._turn_page(whole_number(form.get("turn")))
        elif (verdict := judge(self.round, Reply.from_form(form))).outcome is Outcome.STALE:
            self._read_questions()
        self.carry_on()
        return verdict

    def carry_on(self) -> None:
        """Ask the next question, or end the sitting, where that is what comes next."""
        if self.example or self.round.question or self.sitting.ended_at:
            return
        if not self.is_called_out:
            self._ask()
        elif not self.awaits_game:
            self._end()

    @cached_property
    def lesson(self) -> Lesson | None:
        slug = self.sitting.lesson
        return fitted_lesson(self.pupil, slug, self.sitting.assignment) if slug else None

    @property
    def mastery(self) -> Mastery:
        return mastery_in(self.round, self.league)

    # Examples

    @property
    def example(self) -> Example | None:
        examples = self.lesson.examples if isinstance(self.lesson, LeagueLesson) else ()
        return next(iter(examples[self.sitting.examples_seen :]), None)

    def _turn_page(self, seen: int | None) -> None:
        if self.example and seen == self.sitting.examples_seen:
            self.sitting.examples_seen += 1
            self.sitting.save(update_fields=["examples_seen"])

    # Calls

    @property
    def calls(self) -> list[drills.FirstTry]:
        solved = (question for question in self.questions if question.is_solved)
        calls = (each for each in solved if each.skill != TYPING.name)
        return [drills.FirstTry(each.task, each.right_first_time, each.screen) for each in calls]

    @cached_property
    def placed_lessons(self) -> list[LeagueLesson]:
        lessons = lessons_for(self.pupil, self.league, self.sitting.assignment)
        return [lesson for lesson in lessons if isinstance(lesson, LeagueLesson)]

    @cached_property
    def planned(self) -> int:
        match self.kind:
            case SittingKind.PLACEMENT:
                return len(drills.placement(self.placed_lessons))
            case SittingKind.PRACTICE:
                return drills.PRACTICE_CALLS
        return drills.LESSON_CALLS if isinstance(self.lesson, LeagueLesson) else 0

    @property
    def is_called_out(self) -> bool:
        is_over = drills.placement_is_over if self.kind == SittingKind.PLACEMENT else drills.is_over
        return not self.round.question and is_over(self.calls, self.planned)

    def _ask(self) -> None:
        turn, source = len(self.calls), SOURCES[self.kind]
        if task := self._warm_up():
            ask(self.round, turn, task, source)
            return
        task = self._next_task(Random(f"sitting:{self.sitting.pk}:{turn}"))
        ask(self.round, turn, task, source, self.sitting.assignment_id, at_least=self._help())

    def _warm_up(self) -> Task | None:
        if self.calls or not self.pupil or self.pupil.timing_off:
            return None
        rng = Random(f"sitting:{self.sitting.pk}")
        return drills.warm_up(self.mastery, len(self.questions), self.round.today, rng)

    def _help(self) -> Screen:
        if self.kind == SittingKind.PLACEMENT:
            return BARE
        if drills.needs_an_example(self.mastery, self.calls, self.round.today):
            return WORKED
        return PICTURE if self.lesson and drills.is_guided(self.calls) else BARE

    def _next_task(self, rng: Random) -> Task:
        if self.kind == SittingKind.PLACEMENT:
            return drills.placement(self.placed_lessons)[len(self.calls)]
        mastery = self.mastery
        if isinstance(self.lesson, LeagueLesson):
            return drills.lesson_task(self.lesson, mastery, self.calls, self.round.today, rng)
        allowed = facts_for(self.pupil, self.league, self.sitting.assignment)
        facts = drills.practice_facts(mastery, allowed)
        return drills.practice_task(facts, mastery, self.calls, self.round.today, rng)

    # The game, and the ending

    @property
    def awaits_game(self) -> bool:
        if self.lesson is None or not self.is_called_out or self.sitting.ended_at:
            return False
        return self.sitting.seat is None or self.sitting.seat.score is None

    @transaction.atomic
    def seat(self, request: HttpRequest, lesson: Lesson) -> Seat:
        """The seat at the lesson's game, which is dealt anew only if it was called off."""
        sitting = Sitting.objects.select_for_update().get(pk=self.sitting.pk)
        if sitting.seat is None or sitting.seat.table.ended_at:
            sitting.seat = start_game(
                request,
                lesson.game,
                self.league,
                deck=lesson.deck if isinstance(lesson, LeagueLesson) else None,
                assignment=self.sitting.assignment,
                lesson=lesson.slug,
                way_back=reverse("journey:sitting", args=[sitting.pk]),
            )
            sitting.save(update_fields=["seat"])
        return sitting.seat

    def _end(self) -> None:
        self.sitting.cleared = " ".join(lesson.slug for lesson in self._cleared())
        self.sitting.ended_at = timezone.now()
        self.sitting.save(update_fields=["cleared", "ended_at"])

    def _cleared(self) -> Sequence[Lesson]:
        if self.kind == SittingKind.PLACEMENT:
            return drills.skipped(self.placed_lessons, self.calls)
        if isinstance(self.lesson, LeagueLesson):
            return [self.lesson] if drills.passes(self.lesson, self.mastery, self.calls) else []
        return [self.lesson] if self.lesson else []
