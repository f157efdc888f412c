"""Right answers out of all answers. Every percentage on a page, on paper or in a file is this."""

from __future__ import annotations

from dataclasses import dataclass

ENOUGH_ANSWERS = 10


@dataclass(frozen=True, slots=True)
class Share:
    right: int = 0
    answers: int = 0

    def __add__(self, other: Share) -> Share:
        return Share(self.right + other.right, self.answers + other.answers)

    @property
    def percent(self) -> int | None:
        """Halves go up, as at school: 5 of 8 is 63. No answers is ``None``, never 0."""
        return (200 * self.right + self.answers) // (2 * self.answers) if self.answers else None

    @property
    def is_too_few(self) -> bool:
        return 0 < self.answers < ENOUGH_ANSWERS

    def __str__(self) -> str:
        return f"{self.percent}%" if self.answers else "—"
