"""The shape that every format is read into."""

from typing import NamedTuple

Row = list[str]


class Sheet(NamedTuple):
    title: str
    rows: list[Row]
    is_aside: bool = False
    """True for the paragraphs round a document's tables, which count if no table holds a list."""
