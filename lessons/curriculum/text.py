"""Sentences as data. The layer above translates them, so this one needs no Django."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias


def gettext_noop(message: str) -> str:
    """Mark an English sentence for the message catalogue."""
    return message


class Sentence(NamedTuple):
    """A marked message, and what goes into its ``%(name)s`` places."""

    message: str
    numbers: Mapping[str, Words] = {}


# A list is said as "a, b and c".
Words: TypeAlias = "Sentence | str | float | list[Words]"
