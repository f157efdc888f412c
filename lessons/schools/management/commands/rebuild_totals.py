from typing import Any

from django.core.management.base import BaseCommand

from lessons.schools import repeats, tallies
from lessons.schools.models import Repeat, Tally


class Command(BaseCommand):
    help = "Rebuild the totals of the schools' pages from the answer log and the checks."

    def handle(self, *args: Any, **options: Any) -> None:
        tallies.rebuild()
        Repeat.objects.all().delete()
        repeats.catch_up()
        self.stdout.write(f"Totals rebuilt: {Tally.objects.count() + Repeat.objects.count()}")
