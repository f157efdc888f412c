"""Tells a file's format from its content, since its extension is often wrong, and reads it."""

import pickle
import re
import subprocess
import sys
from pathlib import Path

from lessons.classrooms.rosters import text
from lessons.classrooms.rosters.sheets import MAX_BYTES, RosterError, Sheet

SECONDS_ALLOWED = 15
OFFICE = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# Windows-1250 and Mac Roman must be named: they are too like Windows-1252 to be told from it.
DETECTED = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
DETECTED += ["cp1251", "cp1252", "koi8-u", "cp866", "mac-cyrillic"]
_REFUSED = {
    rb"\s*\Z": ["empty"],
    rb"%PDF": ["format", "PDF"],
    rb"\{\\rtf": ["format", "RTF"],
    rb"<\?xml.{,500}<office:document ": ["format", "FODS, FODT"],
    rb"\x89PNG|\xff\xd8\xff|GIF8|RIFF....WEBP|....ftyp": ["picture"],
}
_MARKUP = re.compile(r"\ufeff?\s*<(\?xml|!doctype|!--|html|head|meta|body|table)", re.IGNORECASE)


def sheets_of(data: bytes, encoding: str = "") -> list[Sheet]:
    if len(data) > MAX_BYTES:
        raise RosterError("size")
    if causes := [cause for start, cause in _REFUSED.items() if re.match(start, data, re.DOTALL)]:
        raise RosterError(*causes[0])
    if data.startswith(OFFICE):
        return _in_a_child_process(data)
    encoding = encoding or _detected(data)
    try:
        content = data.decode(encoding)
    except (UnicodeError, LookupError):
        raise RosterError("encoding", encoding) from None
    is_a_page = _MARKUP.match(content)  # electronic registers export one, and call it .xls
    sheets = _in_a_child_process(content.encode()) if is_a_page else [text.sheet_of(content)]
    return [sheet._replace(encoding=encoding) for sheet in sheets]


def _detected(data: bytes) -> str:
    import chardet  # only a worker that reads a list pays for its tables

    detected = chardet.detect(data, max_bytes=MAX_BYTES, include_encodings=DETECTED)["encoding"]
    if not detected:
        raise RosterError("binary")
    return detected


def _in_a_child_process(data: bytes) -> list[Sheet]:
    """One stray cell, or one damaged length, can ask for gigabytes and end the whole process."""
    command, root = [sys.executable, "-m", f"{__package__}.office"], Path(__file__).parents[3]
    try:
        child = subprocess.run(  # noqa: S603
            command, input=data, capture_output=True, timeout=SECONDS_ALLOWED, cwd=root
        )
    except subprocess.TimeoutExpired:
        raise RosterError("memory") from None
    if child.returncode:
        is_greedy = re.search(rb"MemoryError|memory allocation|Cell limit", child.stderr)
        raise RosterError("memory" if is_greedy else "damaged")
    if isinstance(answer := pickle.loads(child.stdout), RosterError):  # noqa: S301
        raise answer
    return [text.in_shape(sheet) for sheet in answer]
