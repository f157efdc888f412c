"""What a pupil sent from the call panel."""

import math
import re
import unicodedata
from dataclasses import dataclass

from django.http import QueryDict
from django.utils.translation import gettext as _

from games.leagues import Strength
from lessons.common.templatetags.teaching import INFINITY
from lessons.common.web import whole_number

# The largest horde is worth 1800.
MAX_DIGITS = 4


@dataclass(frozen=True)
class Reply:
    question_id: int | None
    attempt: int | None
    typed: str
    milliseconds: int | None = None
    wants_hint: bool = False

    @classmethod
    def from_form(cls, form: QueryDict) -> "Reply":
        return cls(
            question_id=whole_number(form.get("question")),
            attempt=whole_number(form.get("attempt")),
            # With no JavaScript, the ∞ key sends the form.
            typed=form.get("key") or form.get("typed") or "",
            milliseconds=whole_number(form.get("ms")),
            wants_hint="hint" in form,
        )


class NotAStrength(ValueError):
    """``str()`` is a kind sentence for the pupil."""


def read_strength(typed: str) -> Strength:
    text = unicodedata.normalize("NFKC", typed).strip()
    if not text:
        raise NotAStrength(_("Type a number first."))
    if text == INFINITY:
        return math.inf
    if not re.fullmatch("[0-9]+", text):
        raise NotAStrength(_("Use only the number keys."))
    if len(text) > MAX_DIGITS:
        raise NotAStrength(_("That number is too long."))
    return int(text)
