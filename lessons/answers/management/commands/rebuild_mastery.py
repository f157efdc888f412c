from typing import Any

from django.core.management.base import BaseCommand

from lessons.answers.log import rebuild_caches
from lessons.classrooms.models import Pupil


class Command(BaseCommand):
    help = "Rebuild every pupil's mastery and daily totals from the answer log."

    def handle(self, *args: Any, **options: Any) -> None:
        pupils = list(Pupil.objects.only("pk"))
        for pupil in pupils:
            rebuild_caches(pupil)
        self.stdout.write(f"Pupils rebuilt: {len(pupils)}")
