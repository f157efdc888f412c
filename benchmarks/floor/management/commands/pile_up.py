from typing import Any

from django.core.management.base import BaseCommand, CommandParser
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import Model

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
            _copy(Question, real, id=f"id + {shift}", turn=str(shift))
            _copy(Answer, real, id=f"id + {shift}", question_id=f"question_id + {shift}")
        with connection.cursor() as cursor:
            for statement in connection.ops.sequence_reset_sql(no_style(), [Question, Answer]):
                cursor.execute(statement)
            if connection.vendor == "postgresql":
                cursor.execute("ANALYZE")
        self.stdout.write(str(Answer.objects.count()))


def _copy(model: type[Model], rows: int, **changed: str) -> None:
    table, columns = model._meta.db_table, [field.column for field in model._meta.concrete_fields]
    values = ", ".join(changed.get(column, column) for column in columns)
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {table} ({', '.join(columns)}) "  # noqa: S608
            f"SELECT {values} FROM {table} WHERE id <= {rows}"
        )
