"""Sentences as data. The layer above translates them, so this one needs no Django."""

from collections.abc import Mapping
from typing import NamedTuple


def gettext_noop(message: str) -> str:
    """Mark an English sentence for the message catalogue."""
    return message


class Sentence(NamedTuple):
    """A marked message, and the numbers for its ``%(name)s`` places."""

    message: str
    numbers: Mapping[str, int] = {}
