"""How a database's tables stand against this version's migrations."""

from django.conf import settings
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor

from lessons.answers.log import rebuild_missing_caches


class Schema:
    def __init__(self, connection: BaseDatabaseWrapper) -> None:
        self._connection = connection
        self._executor = MigrationExecutor(connection)
        self._latest = self._executor.loader.graph.leaf_nodes()

    @property
    def is_empty(self) -> bool:
        return not self._executor.loader.applied_migrations

    @property
    def is_behind(self) -> bool:
        return bool(self._executor.migration_plan(self._latest))

    @property
    def is_from_newer_version(self) -> bool:
        loader = self._executor.loader
        known = set(loader.disk_migrations)
        known.update(old for new in loader.disk_migrations.values() for old in new.replaces)
        return not known.issuperset(loader.applied_migrations)

    def make_room(self) -> None:
        """On PostgreSQL, the demo's tables are kept apart in a schema of their own."""
        if settings.DEMO and self._connection.vendor == "postgresql":
            with self._connection.cursor() as cursor:
                cursor.execute(f"CREATE SCHEMA IF NOT EXISTS {settings.DEMO_SCHEMA}")

    def migrate(self) -> None:
        self.make_room()
        self._executor.migrate(self._latest)
        rebuild_missing_caches(self._connection.alias)
