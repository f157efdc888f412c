from typing import Any

from django.core.management.commands import migrate
from django.db import connection

from divozviri_site.backups import automatic
from divozviri_site.schema import Schema
from lessons.answers.log import rebuild_missing_caches


class Command(migrate.Command):
    """Django's migrate, after the backup that `serve` would make."""

    def handle(self, *args: Any, **options: Any) -> None:
        if not options["plan"] and not options["check_unapplied"]:
            schema = Schema(connection)
            automatic.keep_before_migrating(schema)
            schema.make_room()
        super().handle(*args, **options)
        if not Schema(connection).is_behind:
            rebuild_missing_caches()
