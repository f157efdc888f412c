"""All that must be true before the first request."""

import tempfile

from django.conf import settings
from django.db import connection
from django.utils.translation import gettext as _

from divozviri_site import bundles, demo, locks
from divozviri_site.backups import automatic
from divozviri_site.failures import Refusal
from divozviri_site.schema import Schema
from lessons.accounts.setup import setup_path

ROOM_TO_START = 1_000_000


def prepare() -> str | None:
    """Return the path that makes the first teacher, while there is none."""
    _check_folder_takes_writes()
    with locks.one_host_at_a_time():
        _migrate()
        bundles.collect_if_changed()
        if not settings.DEMO:
            return setup_path()
        demo.fill()
        return None


def _check_folder_takes_writes() -> None:
    try:
        with tempfile.TemporaryFile(dir=settings.DATA_DIR) as probe:
            probe.write(bytes(ROOM_TO_START))
    except OSError as error:
        error.filename = settings.DATA_DIR
        raise


def _migrate() -> None:
    schema = Schema(connection)
    if schema.is_from_newer_version:
        raise Refusal(_("This data is from a newer version of Divozviri. Upgrade the program."))
    if schema.is_behind:
        automatic.keep_before_migrating(schema)
        schema.migrate()
