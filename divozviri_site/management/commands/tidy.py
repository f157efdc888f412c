from typing import Any

from django.contrib.sessions.backends.db import SessionStore
from django.db import connection

from divozviri_site.backups import automatic, saving, waiting
from divozviri_site.management.base import DataCommand
from lessons.accounts.models import Teacher
from lessons.classrooms import erasure
from lessons.common.jobs import runners
from lessons.play.expiry import remove_guests_games
from lessons.reports.goals import count_past_days
from lessons.schools import repeats, tallies


class Command(DataCommand):
    help = "Delete what has expired, and make the day's backup. `serve` runs this every hour."

    def handle(self, *args: Any, **options: Any) -> None:
        waiting.remove_expired()
        runners.sweep(only_expired=True)
        if not saving.has_data():
            return
        erasure.finish_all()  # Before the backup, which must not keep what is being erased.
        SessionStore.clear_expired()
        remove_guests_games()
        if not Teacher.objects.exists():
            return  # A database that has been lost must not push out the backups of it.
        if connection.vendor == "sqlite":
            automatic.keep_daily()
        # After it, so that the old backups stay if a new one could not be made.
        automatic.remove_expired()
        count_past_days()
        tallies.catch_up()
        repeats.catch_up()
