from typing import Any

from django.core.management.base import BaseCommand

from lessons.answers.mastery import rebuild_mastery
from lessons.answers.totals import rebuild_totals
from lessons.classrooms.models import Pupil


class Command(BaseCommand):
    help = "Rebuild every pupil's mastery and daily totals from the answer log."

    def handle(self, *args: Any, **options: Any) -> None:
        pupils = list(Pupil.objects.only("pk"))
        for pupil in pupils:
            rebuild_mastery(pupil)
            rebuild_totals(pupil)
        self.stdout.write(f"Pupils rebuilt: {len(pupils)}")
