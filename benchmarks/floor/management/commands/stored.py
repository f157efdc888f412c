import json
from typing import Any

from django.core.management.base import BaseCommand
from django.db import connection
from django.db.models import Sum

from lessons.answers.models import Answer, DailyTotal
from lessons.curriculum.tasks import TYPING
from lessons.play.models import Table

SIZE = {
    "sqlite": "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size",
    "postgresql": "SELECT pg_database_size(current_database())",
}


class Command(BaseCommand):
    help = "Print what the database holds, as JSON, to set beside what the pupils were told."

    def handle(self, *args: Any, **options: Any) -> None:
        with connection.cursor() as cursor:
            cursor.execute(SIZE[connection.vendor])
            [size] = cursor.fetchone()
        stored = {
            "bytes": size,
            "answers": list(Answer.objects.values_list("question", "attempt", "typed_value")),
            "first_tries": Answer.objects.first_tries().exclude(skill=TYPING.name).count(),
            "first_tries_in_totals": DailyTotal.objects.aggregate(all=Sum("answers"))["all"],
            "unfinished": Table.objects.filter(ended_at=None).exclude(piles="").count(),
        }
        self.stdout.write(json.dumps(stored))
