"""How a name is spelled, compared and put in order."""

import re
import unicodedata
from functools import lru_cache

APOSTROPHE = "’"
# The Russian letters stand where a Ukrainian reader looks for them.
ALPHABET = "абвгґдеёєжзиіїйклмнопрстуфхцчшщъыьэюя"
PARTICLES = frozenset(
    {"al", "bin", "da", "das", "de", "del", "della", "den", "der", "di", "dos", "du", "el"}
    | {"la", "le", "ten", "ter", "van", "von", "ван", "де", "дер", "фон"}
)

_LATIN_TWINS = "AaBCcEeHIiÏïKMOoPpTXxYy"
_CYRILLIC_TWINS = "АаВСсЕеНІіЇїКМОоРрТХхУу"
_TO_CYRILLIC = str.maketrans(_LATIN_TWINS, _CYRILLIC_TWINS)
_TO_LATIN = str.maketrans(_CYRILLIC_TWINS, _LATIN_TWINS)
_MARKS = str.maketrans(dict.fromkeys("'`´‘‛′ʹʻʼ＇", APOSTROPHE) | dict.fromkeys("‐‑‒–—−\x1e", "-"))
_UNDECOMPOSED = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_WORD = re.compile(r"[^\W\d_]+(?:’[^\W\d_]+)*")
_CYRILLIC = re.compile("[\u0400-\u04ff]")
_LATIN = re.compile("[A-Za-zÀ-ɏ]")
# A keyboard with no apostrophe makes people type a quotation mark or a star: Мар"яна.
_MAKESHIFT_APOSTROPHE = re.compile(r'(?<=[бвпмфркдз])(?:["”*]|’’| ’|’ )(?=[яюєї])', re.IGNORECASE)


def plain(text: str) -> str:
    """The text with one encoding of each letter, one kind of each mark, and single spaces."""
    text = unicodedata.normalize("NFC", text.translate(_MARKS))
    if not text.isprintable():
        text = "".join(char for char in text if char.isspace() or char.isprintable())
    # A stress mark is left over where NFC finds no letter that includes it.
    text = _MAKESHIFT_APOSTROPHE.sub(APOSTROPHE, " ".join(text.replace("\u0301", "").split()))
    return _WORD.sub(lambda word: _in_one_alphabet(word[0]), text)


@lru_cache(maxsize=1024)  # a log of answers has each name hundreds of times
def tidy(text: str) -> str:
    """The name as it is stored and shown. Capitals that look meant (MacLeod) are kept."""
    *leading, last = re.sub(r" ?- ?", "-", plain(text)).split(" ")
    words = [word.lower() if _is_particle(word) else _capitalised(word) for word in leading]
    return " ".join([*words, _capitalised(last)])


def same_key(text: str) -> str:
    """Equal for two spellings of one name, whatever their case, spacing and apostrophes."""
    return tidy(text).casefold().replace(APOSTROPHE, "").replace("-", " ")


def any_order_key(text: str) -> tuple[str, ...]:
    """Equal for a name's words in any order, since a list may have its two parts swapped."""
    return tuple(sorted(same_key(text).split()))


def sort_key(text: str) -> tuple[str, str]:
    """Ukrainian alphabetical order, and then Latin names with their accents ignored."""
    key = same_key(text)
    return "".join(map(_place, key)), key


def _place(char: str) -> str:
    if char in ALPHABET:
        return chr(0x100 + ALPHABET.index(char))
    if not char.isalpha():
        return char if char.isascii() else ""
    bare = unicodedata.normalize("NFD", char)[0].translate(_UNDECOMPOSED)
    return "".join(chr(min(0x200 + ord(letter), 0x10FFFF)) for letter in bare)


def _in_one_alphabet(word: str) -> str:
    """Mend a word typed with look-alikes from the other layout, as in Iван with a Latin I."""
    cyrillic, latin = len(_CYRILLIC.findall(word)), len(_LATIN.findall(word))
    if not (cyrillic and latin):
        return word
    # In a name that was put in lower case, the twins of В, Н, К, М and Т look different.
    as_cyrillic = word[0].upper().translate(_TO_CYRILLIC) + word[1:].translate(_TO_CYRILLIC)
    as_cyrillic = as_cyrillic.lower() if word.islower() else as_cyrillic
    as_latin = word.translate(_TO_LATIN)
    fits_cyrillic, fits_latin = not _LATIN.search(as_cyrillic), not _CYRILLIC.search(as_latin)
    if fits_cyrillic and (cyrillic >= latin or not fits_latin):
        return as_cyrillic
    return as_latin if fits_latin else word


def _is_particle(word: str) -> bool:
    return word.lower() in PARTICLES and not word.istitle()


def _capitalised(text: str) -> str:
    return _WORD.sub(lambda word: _with_capitals(word[0]), text)


def _with_capitals(word: str) -> str:
    if _CYRILLIC.search(word):
        return word.capitalize()
    looks_meant = word[0].isupper() and word[-1].islower() and not re.match("[A-Z]{2}", word)
    if looks_meant or re.match("d’[A-Z][a-z]", word):
        return word
    prefix = re.match("(mc|[odl]’)(?=..)", word, re.IGNORECASE)
    cut = prefix.end() if prefix else 0
    return word[:cut].capitalize() + word[cut:].capitalize()
