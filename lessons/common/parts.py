"""Parts of a page that are plain values, so that the markup of each is made only once."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

PartType = TypeVar("PartType", bound=type[Hashable])

PARTS_KEPT = 8192

_templates: dict[type, str] = {}


def drawn_by(template: str) -> Callable[[PartType], PartType]:
    """Name a part's template. It gets `part` alone, so no request's data can reach another."""

    def register(kind: PartType) -> PartType:
        _templates[kind] = template
        return kind

    return register


def drawn(parts: Any) -> SafeString:
    """The markup of one part, of a sequence of them, or of None."""
    language = get_language()
    several = [parts] if type(parts) in _templates else parts or ()
    return SafeString("".join([_drawn(part, language) for part in several]))


@lru_cache(maxsize=PARTS_KEPT, typed=True)
def _drawn(part: Hashable, language: str) -> str:
    return render_to_string(_templates[type(part)], {"part": part}).strip()


@drawn_by("common/prompt_part.html")
class Prompt(NamedTuple):
    """The one thing to do now."""

    sentence: str
    icon: str
