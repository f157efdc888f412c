"""What a killed server leaves in the data folder, with children's names in it."""

from contextlib import suppress

from django.conf import settings

from lessons.common.jobs import runners

# As Django names an upload that is too large for memory.
UPLOADS = "tmp*.upload*"


def sweep() -> None:
    """Call it when a server starts."""
    runners.sweep()
    for upload in settings.DATA_DIR.glob(UPLOADS):
        with suppress(OSError):  # Another worker may be receiving it.
            upload.unlink()
