"""Compile the Ukrainian catalogue with Babel, so that running needs no system gettext."""

from pathlib import Path

SOURCE = Path(__file__).resolve().parent.parent / "divozviri_site/locale/uk/LC_MESSAGES/django.po"
COMPILED = SOURCE.with_suffix(".mo")


def compile_changed() -> None:
    if COMPILED.exists() and COMPILED.stat().st_mtime_ns > SOURCE.stat().st_mtime_ns:
        return
    # Only the build and the dev extra have Babel.
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    with SOURCE.open("rb") as source:
        catalogue = read_po(source, abort_invalid=True)
    with COMPILED.open("wb") as compiled:
        write_mo(compiled, catalogue)
