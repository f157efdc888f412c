import json
from itertools import cycle
from typing import Any

from django.core.management.base import BaseCommand, CommandParser
from django.db import transaction

from games.leagues import League
from lessons.accounts.teachers import register
from lessons.classrooms.models import Assignment, Classroom, ParentLink, Pupil

CLASS_SIZE = 30
USERNAME, PASSWORD = "teacher", "only for benchmarks"


class Command(BaseCommand):
    help = "Make up a school, and print its pupils' login cards as JSON."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("pupils", type=int)

    @transaction.atomic
    def handle(self, *args: Any, pupils: int, **options: Any) -> None:
        teacher = register("Made up", USERNAME, PASSWORD, is_first=True)
        cards = []
        for number, league in zip(range(pupils), cycle(League)):
            if number % CLASS_SIZE == 0:
                classroom = Classroom(name=f"Class {number // CLASS_SIZE}")
                # The whole deck, as in the first release.
                classroom.serpents_opened = classroom.horde_opened = True
                classroom.save()
                classroom.teachers.add(teacher)
            pupil = Pupil.objects.create(classroom=classroom, given_name=f"Made up {number}")
            Assignment.objects.create(classroom=classroom, pupil=pupil, league=league)
            card: dict[str, Any] = {
                "id": pupil.pk,
                "classroom": classroom.pk,
                "code": classroom.code,
            }
            card["parent"] = ParentLink.objects.create(pupil=pupil).token
            cards.append(card | {"pictures": pupil.pictures.split(), "league": league})
        school = {"teacher": [USERNAME, PASSWORD], "pupils": cards}
        self.stdout.write(json.dumps(school))
