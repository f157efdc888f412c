"""Finds a name in a cell, and tells its family name from its given name."""

import re
from collections.abc import Set
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from lessons.classrooms import names
from lessons.classrooms.rosters.vocabulary import WORDS, words

MAX_WORDS = 6
PLAIN = 3  # a leaning this strong leaves no doubt

_A = r"[^\W\d_]"  # a letter
_WORD = rf"{_A}+(?:[’-]{_A}+)*(?:\d+(?![\d./-])|\.)?"
_NAME = re.compile(rf"{_WORD}(?:(?:, ?| |(?<=\.)){_WORD})*")
# A Ukrainian keyboard has look-alikes of I and X. Before one word alone, I is an initial.
_ROMAN = rf"(?-i:[IVXІХ]{{1,6}})(?:[.)] ?(?={_A}\S+ {_A}{{2}})|[.)]?$)"
_NUMBER = re.compile(rf"[\W_]*\d{{1,3}}(?:\W*$|[.)](?!\d\d)| |(?={_A}{{2}}))|{_ROMAN}")
_ROUND_A_NAME = {
    r"(?<=[бвпмфр])\?(?=[яюєї])|(?<=\b[od])\?(?=[a-z])": "’",  # Windows-1251 has no ʼ
    r"\([^)]*\)?|\[[^\]]*\]?|<[^>]*>|\S*@\S*|\b(?:тел|tel|моб|д\.н|р\.н)\b.*|_": " ",
    rf"^#(?! ?\d).*|^(?:{_A}{{1,2}}[-/ ]?\d{{2,}}\S*|(?:id|uid|stu)[-/ ]?\d+)$": "",  # a code
    rf"^(?:\d[\d./-]{{3,}}|\d\d?-?{_A}) +(?={_A}\S+ +{_A}{{2}})": "",  # a date or a class
    rf"^(?:(?:№|no\.|#)? ?\d{{1,4}}(?:[\W_]+|(?={_A}{{2}}))|{_ROMAN}|\w\)|[^\w?£¥¯]+)": "",
    rf'(?<={_A} )["“«]\w+["”»] (?=\w)|["«»“”]': "",  # a nickname, and quotation marks
    rf"(?<={_A}{{2}} )(\S+) (?:впо|ооп|убд|мама|тато|пільг|староста|вибу|eal\b|iep|fsm).*": r"\1",
    r"(?<=\w\w )(\S+\w) [MF]$": r"\1",  # the sex
}
# Letters that were lost in saving, or read in the wrong encoding: Ол?на, Wa³êsa, Р‘РѕРЅ, MŸller.
_GARBLED = re.compile(
    rf"\?{_A}|\?\?+[ ?]*$|^\?\?|[\ufffd¡-ª¬¯±-³¹¿ŸƒђѓЂЃѕЅјЈљњћќџўЎ─-◿]|Ã\W"
    r"|[a-z][A-Z]\b|[A-Za-z][А-я]|[А-я][A-Za-z]"
)
_FAMILY_ENDING = re.compile(
    r"..(?:[ео]нко|[чшщнл][ую]к|[сцз]ьк(?:ий|а)|[ск]кий|ская|[оеє]ва?|ишин|ович|евич|ко|ець"
    r"|enko|chuk|[cs]k(?:yi|iy|y|i|a)|ova?|son|ez)$"
)
_PATRONYMIC = re.compile(
    r".{2,}(?:[оеє]вич|[іїое]вна|ічна|i[vw]na|ovna|ov[iy]ch|[ -](?:огл|киз|кыз)[иы])"
    r"|ілліч|ильич|ильинична|лукич|кузьмич|савич|хомич"
)


class Name(NamedTuple):
    family: str
    given: str


def is_numbered(cell: str) -> bool:
    return bool(_NUMBER.match(cell))


def is_garbled(cell: str) -> bool:
    return bool(_GARBLED.search(_bare(cell)))


@lru_cache(maxsize=1024)
def _bare(cell: str) -> str:
    for pattern, replacement in _ROUND_A_NAME.items():
        cell = " ".join(re.sub(pattern, replacement, cell, flags=re.IGNORECASE).split())
    before, dash, after = cell.partition(" - ")  # Анна - Софія, but Коваль Максим - староста
    is_a_remark = dash and " " in before and not is_given(after.split()[0])
    return before if is_a_remark else re.sub(r" ?- ?", "-", cell)


def name_in(cell: str) -> str:
    """The name that a cell begins with, less its number and whatever follows. Empty if none."""
    found = _NAME.match(_bare(cell))
    name = ", ".join(re.split(", ?", found[0])[:2]) if found else ""
    return name if sum(map(str.isalpha, name)) > 1 else ""


def words_of(name: str) -> list[str]:
    """A particle is one word with its neighbour: van der Berg, Рашид огли."""
    found: list[str] = []
    joins = False
    for word in re.findall(r"[^ ,.]+\.?", re.sub(r" (?=(?:огл|киз|кыз)[иы]$)", "-", name)):
        word = word if is_initial(word) else word.rstrip(".")
        found.append(f"{found.pop()} {word}" if joins else word)
        joins = word.lower() in names.PARTICLES
    return found


def is_initial(word: str) -> bool:
    return len(word.rstrip(".")) == 1


@lru_cache(maxsize=1024)
def is_given(word: str) -> bool:
    return any(
        p in WORDS["given_names"] or re.search("...(?:слав|мир)а?$", p)
        for p in _key(word).split("-")
    )


def has_family_ending(word: str) -> bool:
    return bool(_FAMILY_ENDING.search(_key(word)))


def is_patronymic(word: str) -> bool:
    return bool(_PATRONYMIC.fullmatch(_key(word)))


def has_a_sign(text: str) -> bool:
    return any(is_given(word) or has_family_ending(word) for word in words_of(text))


def is_a_phrase(text: str) -> bool:
    """Written as a sentence is, with one capital, and with no word that looks like a name."""
    return " " in text and text == text.capitalize() != text.lower() and not has_a_sign(text)


def is_surely_a_name(name: str) -> bool:
    return 1 < len(found := words_of(name)) <= MAX_WORDS and any(map(is_given, found))


def is_label(text: str) -> bool:
    """Some children are called Школа or Page, so a known given name outweighs a title's word."""
    found = [word for word in words(text) if not is_patronymic(word)]
    labels = [word for word in found if word in WORDS["label"]]
    if len(found) == 2 and len(labels) == 1 and is_surely_a_name(text):
        return labels[0] in (WORDS["adult"] | WORDS["greeting"]) - WORDS["also_surnames"]
    return bool(labels) or any(word.endswith(("ської", "цької", "ського")) for word in found)


def is_only_a_name(text: str, families: Set[str] = frozenset()) -> bool:
    """A family and a given name, with no more round them than a number or a tick.

    A rare name passes if it has one of these family names.
    """
    found = without_patronymic(words_of(name := name_in(text)), keep=1)
    is_all = len(words(re.sub(r"\d", "", text))) == len(words(name)) and 1 < len(found) < 4
    is_even = text.islower() or all(word[0].isupper() or " " in word for word in found)
    is_likely = has_a_sign(name) or (len(found) == 2 and not families.isdisjoint(words(name)))
    return is_all and is_even and is_likely and not is_label(name)


def name_among(text: str) -> str:
    """The first run of capitalised words that looks like a name."""
    runs = groupby(re.findall(rf"{_WORD}|\S", text), lambda w: w[0].isupper() and not is_label(w))
    return next((name for _, run in runs if is_only_a_name(name := " ".join(run))), "")


def leaning(name: str) -> int:
    """Above zero if the family name seems to come first, and below zero if the given name does."""

    def family_likeness(word: str) -> int:
        if is_given(word):
            return -1 if _key(word) in WORDS["also_family_names"] else -2
        is_short = is_initial(word) and not word.isascii()  # Коваль М., but Harper M.
        return -1 if is_short else int(" " in word or has_family_ending(word))

    has_three_parts = len(found := words_of(name)) == 3 and not is_initial(found[1])
    if has_three_parts and is_patronymic(found[1]) != is_patronymic(found[2]):
        return PLAIN if is_patronymic(found[2]) else -PLAIN
    if len(found := without_patronymic(found)) < 2 or "," in name:
        return 0
    is_abridged = is_given(found[0]) and is_initial(found[-1])  # Максим К.
    return -1 if is_abridged else family_likeness(found[0]) - family_likeness(found[-1])


def split(parts: list[str], *, family_first: bool) -> Name:
    """The list's own order decides, unless this name is plainly written the other way round."""
    if len(filled := [part for part in parts if part]) == 2:
        family, given = map(words_of, filled if family_first else filled[::-1])
        return _name(family, without_patronymic(given, keep=1))
    before, _comma, after = filled[0].partition(", ")
    if after and not is_surely_a_name(before):
        return split([before, after], family_first=True)
    found, own = without_patronymic(words_of(before)), leaning(before)
    if found[1:] and ((own > 0) if abs(own) >= PLAIN else family_first):
        start = next((at for at in range(1, len(found)) if is_given(found[at])), 0)
        # After a known given name comes a second one, or else a remark.
        end = start + 1 + any(map(is_given, found[start + 1 : start + 2])) if start else None
        return _name(found[: start or 1], found[start or 1 : end])
    is_double = len(found) > 3 and not (
        is_given(found[-2]) or is_initial(found[-2])
    )  # García López
    cut = -2 if is_double or (found[2:] and _key(found[-1]) in {"jr", "sr", "ii", "iii"}) else -1
    return _name(found[cut:], found[:cut]) if found[1:] else _name([], found)


def without_patronymic(found: list[str], keep: int = 2) -> list[str]:
    if len(found) <= keep or all(map(is_initial, found[:keep])):
        return found
    if is_patronymic(found[1]) and (is_given(found[0]) or not any(map(is_patronymic, found[2:]))):
        return [found[0], *found[2:]]
    return found[: next((at for at in range(keep, len(found)) if is_patronymic(found[at])), None)]


def _name(family: list[str], given: list[str]) -> Name:
    given = given[:1] + [word for word in given[1:] if not is_initial(word)]
    return Name(names.tidy(" ".join(family)), names.tidy(" ".join(given)))


def _key(word: str) -> str:
    return word.casefold().replace(names.APOSTROPHE, "").rstrip(".")
