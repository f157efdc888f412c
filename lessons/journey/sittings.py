"""A sitting from its beginning to its ending: examples, calls, a game, and what it cleared."""

from collections.abc import Sequence
from datetime import date
from random import Random

from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from games.leagues import FIERCE_STRENGTH, League
from lessons.accounts.models import Teacher
from lessons.answers.asking import Outcome, Verdict, ask, judge
from lessons.answers.mastery import mastery_of
from lessons.answers.models import Question, Source
from lessons.answers.replies import Reply
from lessons.classrooms.models import Pupil
from lessons.curriculum import drills
from lessons.curriculum.lessons import Example, Form, LeagueLesson, Lesson
from lessons.curriculum.mastery import Mastery
from lessons.curriculum.skills import Skill
from lessons.curriculum.tasks import Task
from lessons.journey.fitting import facts_for, fitted_lesson, lessons_for
from lessons.journey.models import Kind, Sitting
from lessons.journey.plans import Offer
from lessons.play.models import Seat
from lessons.play.starting import start_game

SOURCES = {
    Kind.LESSON: Source.LESSON,
    Kind.PRACTICE: Source.DRILL,
    Kind.PLACEMENT: Source.PLACEMENT,
}
MOST_CALLS = max(drills.LESSON_CALLS, drills.PRACTICE_CALLS) + drills.MOST_EXTRA_CALLS


@transaction.atomic
def begin(pupil: Pupil, offer: Offer) -> Sitting:
    """A sitting that was left unfinished goes on where it stopped."""
    which = _fields(offer)
    return pupil.sittings.filter(**which, ended_at=None).last() or pupil.sittings.create(**which)


@transaction.atomic
def begin_trial(teacher: Teacher, offer: Offer) -> Sitting:
    """It takes the place of the teacher's last one, so trials never pile up."""
    for earlier in Sitting.objects.filter(teacher=teacher):
        Question.objects.filter(occasion__in=_occasions(earlier)).delete()
        earlier.delete()
    return Sitting.objects.create(teacher=teacher, **_fields(offer))


def _fields(offer: Offer) -> dict[str, object]:
    slug = offer.lesson.slug if offer.lesson else ""
    return {
        "kind": offer.kind,
        "league": offer.league,
        "lesson": slug,
        "assignment": offer.assignment,
    }


def _occasions(sitting: Sitting) -> list[str]:
    return [sitting.occasion(number) for number in range(MOST_CALLS)]


def is_plain_beast(task: Task) -> bool:
    """The fact that a fierce beast hides, asked for its own sake."""
    return task.skill == Skill.FACT and task.creature.is_fierce


class Progress:
    """How far a sitting has come. Nothing of that is stored that its questions already tell."""

    def __init__(self, sitting: Sitting) -> None:
        self.sitting, self.pupil = sitting, sitting.pupil
        self.kind, self.league = Kind(sitting.kind), League(sitting.league)
        asked = Question.objects.filter(occasion__in=_occasions(sitting)).order_by("pk")
        # Two requests at once may have asked two things on one occasion. The later one stands.
        self.questions = list({question.occasion: question for question in asked}.values())
        for question in self.questions:
            question.pupil = self.pupil

    @cached_property
    def lesson(self) -> Lesson | None:
        slug = self.sitting.lesson
        return fitted_lesson(self.pupil, slug, self.sitting.assignment) if slug else None

    @property
    def mastery(self) -> Mastery:
        return mastery_of(self.pupil, self.league)

    @property
    def today(self) -> date:
        return self.pupil.classroom.today() if self.pupil else timezone.localdate()

    # Examples

    @property
    def example(self) -> Example | None:
        examples = self.lesson.examples if isinstance(self.lesson, LeagueLesson) else ()
        return next(iter(examples[self.sitting.examples_seen :]), None)

    def turn_page(self, seen: int | None) -> None:
        if self.example and seen == self.sitting.examples_seen:
            self.sitting.examples_seen += 1
            self.sitting.save(update_fields=["examples_seen"])

    # Calls

    @property
    def calls(self) -> list[drills.Call]:
        solved = (question for question in self.questions if question.is_solved)
        return [drills.Call(each.task, each.right_first_time, each.is_hinted) for each in solved]

    @cached_property
    def placed_lessons(self) -> list[LeagueLesson]:
        lessons = lessons_for(self.pupil, self.league, self.sitting.assignment)
        return [lesson for lesson in lessons if isinstance(lesson, LeagueLesson)]

    @cached_property
    def planned(self) -> int:
        match self.kind:
            case Kind.PLACEMENT:
                return len(drills.placement(self.placed_lessons))
            case Kind.PRACTICE:
                return drills.PRACTICE_CALLS
        return drills.LESSON_CALLS if isinstance(self.lesson, LeagueLesson) else 0

    @property
    def open_question(self) -> Question | None:
        return next((question for question in self.questions if not question.is_solved), None)

    @property
    def is_called_out(self) -> bool:
        is_over = drills.placement_is_over if self.kind == Kind.PLACEMENT else drills.is_over
        return not self.open_question and is_over(self.calls, self.planned)

    def question(self) -> Question:
        """The one that is open, or the next."""
        if question := self.open_question:
            return question
        occasion = self.sitting.occasion(len(self.questions))
        question = ask(
            self.pupil,
            occasion,
            self._next_task(Random(occasion)),
            SOURCES[self.kind],
            self.sitting.assignment_id,
            hinted=self.kind == Kind.LESSON and drills.is_guided(self.calls),
        )
        self.questions.append(question)
        return question

    def form_of(self, task: Task) -> Form:
        """A question of the placement is put as the lesson that it stands for would put it."""
        if self.kind == Kind.PLACEMENT:
            lessons = (each for each in self.placed_lessons if task in drills.placement([each]))
            return next((lesson.form for lesson in lessons), Form.CREATURE)
        return self.lesson.form if isinstance(self.lesson, LeagueLesson) else Form.CREATURE

    def _next_task(self, rng: Random) -> Task:
        if self.kind == Kind.PLACEMENT:
            return drills.placement(self.placed_lessons)[len(self.calls)]
        mastery = self.mastery
        if isinstance(self.lesson, LeagueLesson):
            return drills.lesson_task(self.lesson, mastery, self.calls, self.today, rng)
        allowed = facts_for(self.pupil, self.league, self.sitting.assignment)
        facts = drills.practice_facts(mastery, allowed)
        return drills.practice_task(facts, mastery, self.calls, self.today, rng)

    def answer(self, reply: Reply) -> Verdict:
        if not (question := self.open_question):
            return Verdict(Outcome.STALE)
        is_fierce_strength = reply.typed.strip() == str(FIERCE_STRENGTH[self.league])
        if is_plain_beast(question.task) and is_fierce_strength and not reply.wants_hint:
            # In a game this would be right, so it is no slip.
            complaint = _("Yes, as a fierce beast! Now just work out the numbers.")
            return Verdict(Outcome.UNREADABLE, complaint)
        return judge(question, reply)

    # The game, and the ending

    @property
    def awaits_game(self) -> bool:
        seat = self.sitting.seat
        return (
            self.lesson is not None
            and self.is_called_out
            and not self.sitting.ended_at
            and (seat is None or seat.score is None)
        )

    @transaction.atomic
    def seat(self, request: HttpRequest, lesson: Lesson) -> Seat:
        """At the lesson's game, which is dealt anew only if it was called off."""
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

    def end(self) -> None:
        if self.sitting.ended_at is None:
            self.sitting.cleared = " ".join(lesson.slug for lesson in self._cleared())
            self.sitting.ended_at = timezone.now()
            self.sitting.save(update_fields=["cleared", "ended_at"])

    def _cleared(self) -> Sequence[Lesson]:
        if self.kind == Kind.PLACEMENT:
            return drills.skipped(self.placed_lessons, self.calls)
        if isinstance(self.lesson, LeagueLesson):
            own_calls = [call.is_clean for call in self.calls]
            return [self.lesson] if self.lesson.is_passed(self.mastery, own_calls) else []
        return [self.lesson] if self.lesson else []
