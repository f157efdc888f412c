"""The rest of the demo's school. It is made at the head's entrance, so a start takes no longer."""

from datetime import timedelta
from itertools import cycle
from typing import NamedTuple

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils import timezone

from divozviri_site.demo.cast import CAST, Learner
from divozviri_site.demo.checks import add_checks
from divozviri_site.demo.history import History, SchoolDay
from divozviri_site.demo.school import DAYS_OF_HISTORY, head_of
from games.leagues import League
from lessons.accounts.models import School, Teacher
from lessons.answers.models import DailyTotal
from lessons.classrooms.colleagues import lock_schools, school_of
from lessons.classrooms.enrolment import add_pupils
from lessons.classrooms.models import Classroom, Pupil
from lessons.classrooms.rosters import Name
from lessons.curriculum.slips import NEAR_MISS
from lessons.schools.classes import classes_in


class MadeUpClass(NamedTuple):
    grade: int
    letter: str
    teacher: str
    league: League
    size: int
    # When it practised, and how many of its pupils never did.
    days_ago: tuple[int, ...]
    absent: int = 0
    # In logits, between its two checks. With None it has had no checks.
    learnt: float | None = None

    @property
    def name(self) -> str:
        return f"{self.grade}-{self.letter} (вигаданий)"


CLASSES = (
    MadeUpClass(1, "А", "Ольга Казкова", League.SUM, 7, (9, 2), absent=1, learnt=1.8),
    MadeUpClass(2, "А", "Ірина Уявна", League.NUMBER, 7, (8, 1), learnt=0.2),
    MadeUpClass(2, "Б", "Петро Небувалий", League.SUM, 6, (45,)),
    MadeUpClass(4, "А", "Надія Намріяна", League.PRODUCT, 8, (12, 3), absent=2, learnt=2),
)
ABILITIES = (2.2, 1.2, 2.8, 1.8)
# A class that has practised this lately is not played on.
FRESH_FOR = timedelta(14)


@transaction.atomic
def fill_school(teacher: Teacher) -> Teacher:
    """Make whichever classes are missing round this teacher's, and return the school's head."""
    school = school_of(teacher)
    lock_schools(school)
    present = {each.name: each for each in classes_in(school)}
    for number, made_up in enumerate(CLASSES, 1):
        if classroom := present.get(made_up.name):
            if min(made_up.days_ago) < FRESH_FOR.days and not _has_practised_lately(classroom):
                _practise(classroom, made_up)
        else:
            _practise(_new_class(school, f"demo-{number}", made_up), made_up)
    return head_of(school)


def _new_class(school: School, username: str, made_up: MadeUpClass) -> Classroom:
    teacher, _is_new = Teacher.objects.update_or_create(
        {"school": school},
        {"school": school, "name": made_up.teacher, "password": make_password(None)},
        username=username,
    )
    began = timezone.now() - timedelta(max(DAYS_OF_HISTORY, *made_up.days_ago))
    classroom = teacher.classrooms.create(name=made_up.name, grade=made_up.grade, created_at=began)
    names = (each.name.split() for each in CAST[-made_up.size :])
    add_pupils(classroom, [Name(family, given) for given, family in names])
    if made_up.learnt is not None:
        add_checks(classroom, _learners(classroom, made_up), made_up.league, made_up.learnt)
    return classroom


def _learners(classroom: Classroom, made_up: MadeUpClass) -> dict[Pupil, Learner]:
    pupils = classroom.pupils.filter(is_archived=False).order_by("pk")[: made_up.size]
    return {
        pupil: Learner(
            f"{made_up.name} {at}", (made_up.grade, at), made_up.league, skill, NEAR_MISS
        )
        for at, (pupil, skill) in enumerate(zip(pupils, cycle(ABILITIES)))
    }


def _has_practised_lately(classroom: Classroom) -> bool:
    since = classroom.today() - FRESH_FOR
    return DailyTotal.objects.filter(pupil__classroom=classroom, day__gte=since).exists()


def _practise(classroom: Classroom, made_up: MadeUpClass) -> None:
    for pupil, learner in list(_learners(classroom, made_up).items())[made_up.absent :]:
        history = History(pupil, learner)
        for ago in made_up.days_ago:
            sitting = SchoolDay(history, history.today - timedelta(ago))
            sitting.take_lessons()
            sitting.practise()
        history.save()
