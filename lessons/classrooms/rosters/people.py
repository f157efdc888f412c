"""Finds a name in a cell, and tells its family name from its given name."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from lessons.classrooms import names
from lessons.classrooms.rosters import vocabulary
from lessons.classrooms.rosters.given_names import ALSO_FAMILY_NAMES, GIVEN_ENDING, GIVEN_NAMES

MAX_WORDS = 6
# A leaning this strong leaves no doubt.
PLAIN = 3

_LEADING = re.compile(r"(?:№|no\.|#)? ?\d{1,4}(?:\.0)?(?:[\W_]+|(?=[^\W\d_]{2}))|\w\)|[\W_]+", re.I)
# A record's number, a date or a class may stand before a whole name: 01.02.2019, 2-Б.
_PREFIX = re.compile(r"(?:\d[\d./-]{3,}|\d\d?-?[^\W\d_]) +(?=[^\W\d_]\S+ +[^\W\d_]{2})")
_NUMBER = re.compile(r"[\W_]*\d{1,4}(?:\.0)?(?:\W*$|[.)]| |(?=[^\W\d_]{2}))")
_REMARK = re.compile(
    r"\([^)]*\)?|\[[^\]]*\]?|<[^>]*>|\S*@\S*|\b(?:тел|tel|моб|д\.н|р\.н)\b.*", re.I
)
_NOTE = re.compile(
    r"(?<=[^\W\d_]{2} )(\S+) (?:впо|ооп|убд|мама|тато|пільг\w+|староста|eal|iep|fsm)\b.*", re.I
)
_NICKNAME = re.compile(r'(?<=[^\W\d_] )["“«]\w+["”»] (?=\w)')
_CODE = re.compile(r"[^\W\d_]{1,2}[-/ ]?\d{2,}\S*|(?:id|uid|stu)[-/ ]?\d+", re.I)
_LETTER = r"[^\W\d_]"
_WORD = rf"{_LETTER}+(?:[’-]{_LETTER}+)*(?:\d+(?![\d./-])|\.)?"
_WORDS = re.compile(rf"{_WORD}(?:(?:, ?| |(?<=\.)){_WORD})*")
# Windows-1251 has no ʼ, so Excel saves a question mark for it.
_LOST_APOSTROPHE = re.compile(r"(?<=[бвпмфр])\?(?=[яюєї])|(?<=\b[od])\?(?=[a-z])", re.I)
_LOST_LETTERS = re.compile(rf"\ufffd|\?{_LETTER}|\?\?+[ ?]*$|^\?\?")


class Name(NamedTuple):
    family: str
    given: str


def is_numbered(cell: str) -> bool:
    return bool(_NUMBER.match(cell))


def has_lost_letters(cell: str) -> bool:
    return bool(_LOST_LETTERS.search(_LOST_APOSTROPHE.sub("’", _REMARK.sub("", cell))))


def name_in(cell: str) -> str:
    """The name that a cell begins with, less its number and whatever follows. Empty if none."""
    cell = _REMARK.sub(" ", _LOST_APOSTROPHE.sub("’", cell)).replace("_", " ").strip()
    if cell.startswith("#") and not is_numbered(cell):  # a spreadsheet's error, or a comment
        return ""
    if _CODE.fullmatch(cell):
        return ""
    if leading := _PREFIX.match(cell) or _LEADING.match(cell):
        cell = cell[leading.end() :]
    cell = _NOTE.sub(r"\1", _NICKNAME.sub("", cell))
    found = _WORDS.match(_without_dashed_remark(" ".join(re.sub('["«»“”]', " ", cell).split())))
    if not found or sum(map(str.isalpha, found[0])) < 2:
        return ""
    name = ", ".join(found[0].replace(", ", ",").split(",")[:2])
    return re.sub(r"(?<=\w\w )(\S+\w) [MF]$", r"\1", name, flags=re.IGNORECASE)  # the sex


def words_of(name: str) -> list[str]:
    """A particle is one word with what follows it: van der Berg."""
    words: list[str] = []
    joins = False
    for word in re.findall(r"[^ ,.]+\.?", name):
        word = word if is_initial(word) else word.rstrip(".")
        words.append(f"{words.pop()} {word}" if joins else word)
        joins = word.lower() in names.PARTICLES
    return words


def is_initial(word: str) -> bool:
    return len(word.rstrip(".")) == 1


def is_given(word: str) -> bool:
    return any(part in GIVEN_NAMES or GIVEN_ENDING.search(part) for part in _key(word).split("-"))


def has_family_ending(word: str) -> bool:
    return bool(vocabulary.SURNAME_ENDING.search(_key(word)))


def is_a_phrase(text: str) -> bool:
    """Written as a sentence is, with one capital, and with no word that looks like a name."""
    words = words_of(text)
    has_a_name = any(is_given(word) or has_family_ending(word) for word in words)
    return len(words) > 1 and text[0].isupper() and text[1:].islower() and not has_a_name


def is_patronymic(word: str) -> bool:
    return bool(vocabulary.PATRONYMIC.match(_key(word)))


def is_surely_a_name(name: str) -> bool:
    words = words_of(name)
    return 1 < len(words) <= MAX_WORDS and any(map(is_given, words))


def leaning(parts: Sequence[str]) -> int:
    """Above zero if the family name seems to come first, and below zero if the given name does."""
    words = words_of(" ".join(parts))
    if (
        len(words) == 3
        and not is_initial(words[1])
        and is_patronymic(words[1]) != is_patronymic(words[2])
    ):
        return PLAIN if is_patronymic(words[2]) else -PLAIN
    words = _without_patronymic(words)
    if not words[1:]:
        return 0
    if is_given(words[0]) and is_initial(words[-1]):  # Максим К.
        return -1
    return _family_likeness(words[0]) - _family_likeness(words[-1])


def from_columns(family: str, given: str) -> Name:
    first, *rest = words_of(given) or [""]
    given_words = [first, *(word for word in rest if not is_patronymic(word))]
    return _name(words_of(family), _without_patronymic(given_words, keep=1))


def from_one_cell(name: str, *, family_first: bool) -> Name:
    """The list's own order decides, unless this name is plainly written the other way round."""
    before, _comma, after = name.partition(", ")
    if after and (len(words_of(before)) == 1 or not is_surely_a_name(before)):
        return from_columns(before, after)
    words = _without_patronymic(words_of(before))
    if len(words) == 1:
        return _name([], words)
    own = leaning([before])
    if (own > 0) if abs(own) >= PLAIN else family_first:
        return _family_then_given(words)
    *given, family = words
    if _key(family) in {"jr", "sr", "ii", "iii"} and given[1:]:
        family = f"{given.pop()} {family}"
    elif len(given) > 2 and not (is_given(given[-1]) or is_initial(given[-1])):
        family = f"{given.pop()} {family}"  # Juan Carlos García López
    return _name([family], given)


def _family_then_given(words: list[str]) -> Name:
    start = next((at for at in range(1, len(words)) if is_given(words[at])), None)
    if start is None:
        return _name(words[:1], words[1:])
    # After a known given name comes a second one, or else a remark.
    end = start + 1 + any(map(is_given, words[start + 1 : start + 2]))
    return _name(words[:start], words[start:end])


def _without_patronymic(words: list[str], keep: int = 2) -> list[str]:
    if len(words) > keep + 1 and _key(words[-1]) in vocabulary.PATRONYMIC_TAGS:
        return words[:-2]
    if len(words) <= keep or all(map(is_initial, words[:keep])):
        return words
    if is_patronymic(words[1]) and (is_given(words[0]) or not is_patronymic(words[2])):
        return [words[0], *words[2:]]
    ends = [at for at in range(keep, len(words)) if is_patronymic(words[at])]
    return words[: ends[0]] if ends else words


def _family_likeness(word: str) -> int:
    if is_given(word):
        return -1 if _key(word) in ALSO_FAMILY_NAMES else -2
    if is_initial(word):  # Коваль М., but Harper M.
        return 0 if word.isascii() else -1
    return int(" " in word or has_family_ending(word))


def _without_dashed_remark(cell: str) -> str:
    """Анна - Софія is one name, but in Коваль Максим - староста the dash ends it."""
    before, dash, after = cell.partition(" - ")
    if dash and " " in before and not is_given(after.split()[0]):
        return before
    return re.sub(r" ?- ?", "-", cell)


def _name(family: list[str], given: list[str]) -> Name:
    given = given[:1] + [word for word in given[1:] if not is_initial(word)]
    return Name(names.tidy(" ".join(family)), names.tidy(" ".join(given)))


def _key(word: str) -> str:
    return word.casefold().replace(names.APOSTROPHE, "").rstrip(".")
