"""Find and compile the translation catalogues, with no need of the system's gettext."""

import io
import os
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CATALOGUE = "locale/uk/LC_MESSAGES/django.po"


def packages() -> list[Path]:
    """The folders that may each have a catalogue."""
    apps = sorted(path.parent for path in ROOT.glob("lessons/*/__init__.py"))
    return [*apps, ROOT / "divozviri_site"]


def compile_changed() -> None:
    for package in packages():
        source = package / CATALOGUE
        compiled = source.with_suffix(".mo")
        if source.exists() and not _is_newer(compiled, source):
            _compile(source, compiled)


def _is_newer(compiled: Path, source: Path) -> bool:
    return compiled.exists() and compiled.stat().st_mtime_ns > source.stat().st_mtime_ns


def _compile(source: Path, compiled: Path) -> None:
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    output = io.BytesIO()
    with source.open("rb") as file:
        write_mo(output, read_po(file, abort_invalid=True))
    # Parallel test workers may compile at once, and none may read half a file.
    draft = compiled.with_name(f"{os.getpid()}.mo")
    draft.write_bytes(output.getvalue())
    draft.replace(compiled)
