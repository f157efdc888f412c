from typing import Any

from django.core.management.base import BaseCommand, CommandParser
from django.db import transaction

from benchmarks.floor.copying import copy_rows, finish_copying
from games.leagues import League
from lessons.answers.models import Answer, Question, Round, Source
from lessons.answers.rounds import Reply, ask, judge
from lessons.classrooms.models import Assignment
from lessons.curriculum.facts import facts_of
from lessons.curriculum.kinds.fact import Arithmetic


class Command(BaseCommand):
    help = (
        "Have every pupil answer every fact of their league, then copy that up to so many answers."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("answers", type=int)

    @transaction.atomic
    def handle(self, *args: Any, answers: int, **options: Any) -> None:
        for assignment in Assignment.objects.select_related("pupil__classroom"):
            round_ = Round.objects.create(pupil=assignment.pupil)
            for fact in facts_of(League(assignment.league)):
                ask(round_, 0, Arithmetic.of(fact), Source.DRILL, assignment.pk)
                judge(round_, Reply(round_.question.pk, 1, str(fact.value)))
        real = Answer.objects.count()
        for shift in range(real, answers, real):
            copy_rows(Question, 1, real, id=f"id + {shift}", turn=str(shift))
            copy_rows(Answer, 1, real, id=f"id + {shift}", question_id=f"question_id + {shift}")
        finish_copying(Question, Answer)
        self.stdout.write(str(Answer.objects.count()))
