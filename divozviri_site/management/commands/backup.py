from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser
from django.utils.translation import gettext as _

from divozviri_site.backups import saving
from divozviri_site.failures import Refusal
from divozviri_site.management.base import DataCommand, file_path


class Command(DataCommand):
    help = "Write all of a school's data to one file. The server may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=file_path, metavar="FILE")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if not saving.has_data():
            message = _("There is nothing to back up in %(place)s. Check --data-dir and --demo.")
            raise Refusal(message % {"place": settings.DATA_DIR})
        saving.save(file)
        self.stdout.write(_("The backup is in %(place)s. Keep it private.") % {"place": file})
