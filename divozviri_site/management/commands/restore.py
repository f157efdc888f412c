import os
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.db import connection
from django.utils.translation import gettext as _

from divozviri_site import locks
from divozviri_site.backups import contents, restoring
from divozviri_site.management.base import DataCommand, file_path


class Command(DataCommand):
    help = "Replace all data with a backup's, keeping a copy of what is replaced."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=file_path, metavar="FILE")
        parser.add_argument("--look", action="store_true", help="only show what the backup holds")

    def handle(self, *args: Any, file: Path, look: bool, **options: Any) -> None:
        with (
            file.open("rb") as opened,
            restoring.checked(opened) as backup,
            locks.for_restoring(),
            locks.one_host_at_a_time(),
        ):
            self.stdout.write(contents.compare(backup).as_text())
            if look:
                self.stdout.write(_("Nothing was changed."))
                return
            kept = restoring.restore(backup)
        place = connection.settings_dict["NAME"]
        self.stdout.write(_("The backup is restored to %(place)s.") % {"place": place})
        self.stdout.write(_("Start the site, and sign in as you did when the backup was made."))
        if kept:
            self.stdout.write(_("What it replaced is in %(place)s.") % {"place": kept})
        if kept and kept.suffix == ".zip":
            self.stdout.write(_("To undo this, restore that file."))
        if os.environ.get("DIVOZVIRI_SECRET_KEY", "") not in ("", backup.manifest.secret_key):
            self.stdout.write(
                _("Set DIVOZVIRI_SECRET_KEY to the restored key, from the file secret_key.")
            )
