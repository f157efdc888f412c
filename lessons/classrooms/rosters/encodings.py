"""Turns a text file's bytes into letters, whichever program saved it."""

import codecs
import re
from contextlib import suppress

from django.utils.translation import gettext as _

from lessons.classrooms.rosters import limits
from lessons.classrooms.rosters.limits import RosterError

# UTF-32 comes first, because its mark begins with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
# A tie goes to the earlier one.
_CODE_PAGES = ("cp1251", "cp1252", "cp1250", "koi8-u", "cp866", "mac-cyrillic", "mac-roman")
_SAMPLE = 8192
_CONTROL = re.compile("[\x00-\x08\x0e-\x19]")
_FOREIGN_WORD = re.compile(r"[A-Za-z]*(?:[^\x00-\x7f\xa0’‘–—«»“”№•…][A-Za-z]*)+")
_CYRILLIC_WORD = re.compile("[а-яіїєґёi]+")
_COMMON_LETTERS = frozenset("аоіиневрлкмсятй")


def decode(data: bytes) -> str:
    content = data.decode(_encoding(data), errors="replace").rstrip("\x00\x1a")
    if _CONTROL.search(content):
        raise RosterError(
            _("This file is not a list. Choose a CSV, TXT, XLSX, XLS, ODS or DOCX file.")
        )
    if "\ufffd" in content:
        raise limits.damaged()
    return _unscrambled(content)


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    sample = data[:_SAMPLE].rstrip(b"\0")
    # In UTF-16 every second byte of Latin or Cyrillic text is 0 or 4.
    for high_bytes, encoding in ((sample[1::2], "utf-16-le"), (sample[::2], "utf-16-be")):
        if high_bytes.count(0) + high_bytes.count(4) > len(high_bytes) / 2:
            return encoding
    as_utf8 = data.decode(errors="replace")
    faults = as_utf8.count("\ufffd")
    if faults <= (len(data) - len(as_utf8)) / 2:
        return "utf-8"
    sample = b"\n".join(line for line in data.splitlines() if not line.isascii())[:_SAMPLE]
    return max(_CODE_PAGES, key=lambda page: _likeness(sample.decode(page, errors="replace")))


def _likeness(content: str) -> float:
    """How much the words outside ASCII look like Ukrainian ones, or accented Latin ones."""
    return sum(map(_word_likeness, _FOREIGN_WORD.findall(content)))


def _word_likeness(word: str) -> float:
    letters = [letter for letter in word.lower() if not letter.isascii()]
    evenly_cased = word.islower() or word.isupper() or word.istitle()
    if not (word.isalpha() and evenly_cased):
        return -len(letters)
    if _CYRILLIC_WORD.fullmatch(word.lower()):
        return sum(1 if letter in _COMMON_LETTERS else 0.25 for letter in letters)
    accented = all(letter < "\u0250" for letter in letters) and len(letters) < len(word)
    return len(letters) if accented else -len(letters)


def _unscrambled(content: str) -> str:
    """Undo a round through Excel, which opens UTF-8 as a code page and saves what it shows."""
    for page in ("cp1251", "cp1252"):
        with suppress(UnicodeError):
            return content.encode(page).decode("utf-8-sig")
    return content
