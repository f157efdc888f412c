from datetime import timedelta
from itertools import cycle
from typing import Any

from django.core.management.base import BaseCommand, CommandParser
from django.db import transaction
from django.db.models import Max, Model
from django.utils import timezone

from benchmarks.floor.copying import copy_rows, finish_copying
from games.leagues import League
from lessons.answers.models import Answer, Question, Round, Source
from lessons.answers.rounds import Reply, ask, judge
from lessons.classrooms.models import Assignment, Classroom
from lessons.curriculum.facts import facts_of
from lessons.curriculum.kinds.fact import Arithmetic

ANSWERS_A_DAY = 40


class Command(BaseCommand):
    help = "Have a class answer for a day, and copy that day into the past. Print its answers."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("classroom", type=int)
        parser.add_argument("days", type=int)

    @transaction.atomic
    def handle(self, *args: Any, classroom: int, days: int, **options: Any) -> None:
        before = {model: _last_id(model) for model in (Round, Question, Answer)}
        _play_a_day(Classroom.objects.get(pk=classroom))
        day = {model: (first + 1, _last_id(model)) for model, first in before.items()}
        for ago in range(1, days):
            shift = {model: ago * (last - first + 1) for model, (first, last) in day.items()}
            then = timezone.now() - timedelta(days=days - ago)
            time = f"'{then:%Y-%m-%d %H:%M:%S}'"
            changes: dict[type[Model], dict[str, str]] = {
                Round: {"started_at": time},
                Question: {"round_id": f"round_id + {shift[Round]}", "open_in_id": "NULL"},
                Answer: {
                    "question_id": f"question_id + {shift[Question]}",
                    "answered_at": time,
                    "day": f"'{then.date()}'",
                },
            }
            for model, changed in changes.items():
                copy_rows(model, *day[model], id=f"id + {shift[model]}", **changed)
        finish_copying(*day)
        self.stdout.write(str(Answer.objects.filter(classroom=classroom).count()))


def _last_id(model: type[Model]) -> int:
    return model._base_manager.aggregate(last=Max("pk"))["last"] or 0


def _play_a_day(classroom: Classroom) -> None:
    """All answer in turn, so that their rows are mixed as they are after a lesson."""
    players = [
        (Round.objects.create(pupil=each.pupil), each, cycle(facts_of(League(each.league))))
        for each in Assignment.objects.filter(classroom=classroom)
    ]
    for turn in range(ANSWERS_A_DAY):
        for round_, assignment, facts in players:
            fact = next(facts)
            ask(round_, turn, Arithmetic.of(fact), Source.DRILL, assignment.pk)
            judge(round_, Reply(round_.question.pk, 1, str(fact.value)))
