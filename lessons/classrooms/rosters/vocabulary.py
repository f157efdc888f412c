"""Knows headers, headings and notes by their words, which are in `words.toml`."""

import re
import tomllib
from functools import lru_cache
from importlib.resources import files
from unicodedata import normalize

_LISTS = tomllib.loads(files(__package__).joinpath("words.toml").read_text("utf-8"))
WORDS = {kind: frozenset(listed.split()) for kind, listed in _LISTS.items()}
WORDS["adult"] = WORDS["kin"] | WORDS["staff"]
_HEADING = WORDS["family"] | WORDS["given"] | WORDS["full"] | WORDS["pupil"]
WORDS["plain"] = _HEADING.union(*map(WORDS.__getitem__, ["filler", "other_spelling", "your"]))
WORDS["label"] = _HEADING.union(
    *map(WORDS.__getitem__, ["adult", "others", "greeting", "total", "title"])
)

_SPELLINGS = {
    r"\bдобр\w+ (?:ран|де?н|веч)\w+|\bgood (?:morning|afternoon|evening)": "hello",
    r"\b(?:п\W*[іi]\W*[бп]|ф\W*и\W*о)\b": "піб",
    r"\bпо\W*батькові|\bmiddle[\W_]*(?:names?|initial)\b": "patronymic",
    r"\b(?:last|family|second)[\W_]*names?\b": "surname",
    r"\b(?:first|given|christian)[\W_]*names?\b|\bім\W+я\b": "forename",
}
_CLASS = re.compile(
    r"(?:(?:список|учнів|учні|клас|class|list|of|pupils) )*([1-9]|1[01]) ?([^\W\d])"
    r"(?: (?:клас|класу|class|list|на|н|р|навчальний|рік|(?:20)?\d\d))*"
)


@lru_cache(maxsize=1024)
def words(text: str) -> tuple[str, ...]:
    """The words of a label, spelled as the lists spell them: П.І.Б. gives піб."""
    text = (
        re.sub(r"(?<=[a-z])(?=Name|I[dD])", " ", normalize("NFKC", text.replace("№", " ")))
        .casefold()
        .replace("’", "")
    )
    for pattern, spelling in _SPELLINGS.items():
        text = re.sub(pattern, spelling, text)
    return tuple(re.findall(r"[^\W_]+", text))


@lru_cache(maxsize=1024)
def says(text: str, *kinds: str) -> bool:
    return any(not WORDS[kind].isdisjoint(words(text)) for kind in kinds)


def class_named(text: str) -> str:
    """The class that a heading names, as 2-А. The letter may be typed on either keyboard."""
    heading = _CLASS.fullmatch(" ".join(words(text)).replace(" a", " а"))
    return f"{heading[1]}-{heading[2].upper()}" if heading else ""


def heads_others(heading: str) -> bool:
    """Whether a heading, or a sheet's name, says that those under it are not the class."""
    return len(words(heading)) <= 3 and says(heading, "others") and not heading[-1].isdigit()
