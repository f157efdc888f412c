from typing import Any

from django.contrib.sessions.backends.db import SessionStore

from divozviri_site.backups import automatic, saving, waiting
from divozviri_site.management.base import DataCommand
from lessons.accounts.guests import forget_old_games
from lessons.accounts.teachers import has_ever_had_a_teacher
from lessons.accounts.throttle import forget_old_tries
from lessons.classrooms import erasure
from lessons.classrooms.signin.codes import forget_wrong_codes
from lessons.common.jobs import runners
from lessons.joining import allowance, links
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
        forget_wrong_codes()
        forget_old_tries()
        forget_old_games()
        remove_guests_games()
        links.remove_expired()
        allowance.remove_expired()
        if not has_ever_had_a_teacher():
            return  # A database that has been lost must not push out the backups of it.
        automatic.keep_daily()
        # After it, so that the old backups stay if a new one could not be made.
        automatic.remove_expired()
        count_past_days()
        tallies.catch_up()
        repeats.catch_up()
