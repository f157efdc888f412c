"""A class list shown back as a grid, with what the teacher has ticked and corrected on it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from django.http import QueryDict
from django.utils.functional import cached_property
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext as _

from lessons.accounts.models import Teacher
from lessons.classrooms import enrolment, names
from lessons.classrooms.forms.lists import ENCODINGS, GivenList, as_query, may_be_a_name
from lessons.classrooms.models import Classroom, Pupil
from lessons.classrooms.models.pupils import in_register_order
from lessons.classrooms.recognising import Kinship, Known, recognise
from lessons.classrooms.rosters import Choice, Name
from lessons.classrooms.rosters.lines import Line, Verdict
from lessons.classrooms.rosters.sheets import MAX_NAME_LENGTH, letter_of
from lessons.common.web import stamp_of

# In a longer list a child's repeats are counted beside the first row, and not drawn.
MOST_DRAWN = 300


@dataclass
class Entry:
    """A line of the grid."""

    line: Line
    name: Name
    repeats: int
    number: int | None = None  # among the entries that can be ticked
    known: Known | None = None
    is_chosen: bool = False
    is_same: bool = False

    @property
    def key(self) -> str:
        """The same while the row reads the same, wherever an edit of the text has moved it."""
        return stamp_of((self.line.cells, self.line.verdict.name))

    @property
    def can_be_ticked(self) -> bool:
        return self.line.is_doubtful or (any(self.name) and self.line.verdict != Verdict.HEADER)

    @property
    def is_new(self) -> bool:
        return self.known is None or self.known.how == Kinship.SHARED

    @property
    def may_be_the_same(self) -> bool:
        return self.known is not None and self.known.how in {Kinship.ALIKE, Kinship.ARCHIVED}

    @property
    def state(self) -> str:
        if self.known and not self.is_new:
            is_open = self.may_be_the_same or self.known.how == Kinship.ELSEWHERE
            return "doubtful" if is_open else "known"
        if self.line.is_taken or self.line.is_doubtful:
            return "new" if self.line.is_taken else "doubtful"
        return "repeat" if self.line.verdict == Verdict.REPEAT else "out"

    @property
    def fault(self) -> str:
        if self.is_chosen and self.is_same:
            return _("Tick only one: a new pupil, or the same child.")
        is_sound = any(self.name) and max(map(len, self.name)) <= MAX_NAME_LENGTH
        if (self.is_chosen or self.is_same) and not is_sound:
            return _("A name needs from 1 to 60 letters.")
        return ""

    @property
    def as_stored(self) -> Name:
        return self.name if self.name.given else Name("", self.name.family)


class Button(NamedTuple):
    label: str
    choice: str
    is_pressed: bool


class Preview:
    def __init__(
        self, given: GivenList, classroom: Classroom, teacher: Teacher, sent: QueryDict
    ) -> None:
        self.given, self.reading, self.pupils = given, given.reading, list(classroom.pupils.all())
        self.choice = as_query(given.choice, given.encoding)
        self.carried = urlsafe_base64_encode(given.data or b"")
        self.entries = _entries(self.reading.lines)
        self.named = [entry for entry in self.entries if entry.can_be_ticked]
        self.seen = enrolment.roll_mark(self.pupils)
        self.basis = stamp_of((self.choice, self.carried, given.pasted))
        self.is_as_sent = sent.get("basis") == self.basis
        self.has_class_changed = sent.get("seen", self.seen) != self.seen
        # A tap on a column, a sheet, a class or an encoding sends a second choice, and starts anew.
        places = self._places_in(sent) if len(set(sent.getlist("choice"))) == 1 else {}
        self.has_lost_a_tick = False
        self._correct(places, sent)
        self._recognise(classroom, teacher)
        self._tick(places, sent)

    def _places_in(self, sent: QueryDict) -> dict[int, int]:
        """For each entry that the sent form had too: its number now, and its number there."""
        earlier = defaultdict(list)
        for number, key in enumerate(sent.getlist("row")):
            earlier[key].append(number)
        return {at: earlier[e.key].pop(0) for at, e in enumerate(self.named) if earlier[e.key]}

    def _correct(self, places: dict[int, int], sent: QueryDict) -> None:
        typed = dict(enumerate(zip(sent.getlist("family"), sent.getlist("given"), strict=False)))
        for number, entry in enumerate(self.named):
            entry.number = number
            entry.name = Name(*map(names.plain, typed.get(places.get(number, -1), entry.name)))
            if "swap" in sent and all(entry.name):
                entry.name = Name(entry.name.given, entry.name.family)

    def _recognise(self, classroom: Classroom, teacher: Teacher) -> None:
        likely = [entry for entry in self.named if entry.line.is_taken or entry.line.is_doubtful]
        likely.sort(key=lambda entry: entry.line.is_doubtful)
        left_out = [entry for entry in self.named if entry.state == "out"]
        found = recognise([e.name for e in likely], [e.name for e in left_out], classroom, teacher)
        for entry, known in zip([*likely, *left_out], found, strict=True):
            entry.known = known

    def _tick(self, places: dict[int, int], sent: QueryDict) -> None:
        added, same = set(sent.getlist("add")), set(sent.getlist("same"))
        for number, entry in enumerate(self.named):
            if (earlier := places.get(number)) is None:
                entry.is_chosen = entry.state == "new" and not self.reading.question
                continue
            is_swept_in = "take_doubtful" in sent and entry.line.is_doubtful and entry.is_new
            # Someone may have added this very child since the tick was made.
            is_outdated = self.has_class_changed and not entry.is_new
            entry.is_chosen = (str(earlier) in added or is_swept_in) and not is_outdated
            self.has_lost_a_tick |= is_outdated and str(earlier) in added
            if entry.known and entry.may_be_the_same:
                entry.is_same = f"{earlier}:{entry.known.pupil.pk}" in same

    @cached_property
    def counts(self) -> Counter[str]:
        counts = Counter(entry.state for entry in self.entries)
        return counts + Counter(repeat=sum(entry.repeats for entry in self.entries))

    @cached_property
    def first_doubt(self) -> Entry | None:
        return next((entry for entry in self.entries if entry.state == "doubtful"), None)

    @property
    def has_doubtful_names(self) -> bool:
        return sum(e.line.is_doubtful and e.is_new and not e.is_chosen for e in self.named) > 1

    @property
    def is_garbled(self) -> bool:
        return any(line.verdict == Verdict.MAY_BE_GARBLED for line in self.reading.lines)

    @property
    def unlisted(self) -> list[Pupil]:
        """The pupils whom a list of most of the class does not have."""
        listed = {entry.known.pupil for entry in self.named if entry.known}
        present = [pupil for pupil in self.pupils if not pupil.is_archived]
        missing = [pupil for pupil in present if pupil not in listed]
        return in_register_order(missing) if len(missing) < len(present) / 2 else []

    @cached_property
    def filled(self) -> list[int]:
        rows = (entry.line.row for entry in self.entries)
        return sorted({at for row in rows for at, cell in enumerate(row.cells) if cell})

    @property
    def rows(self) -> Iterator[tuple[Entry, list[tuple[str, bool, bool]]]]:
        """With each cell's text, whether the name is read from it, and whether it is struck."""
        for entry in self.entries:
            row, marked = entry.line.row, entry.line.place.columns
            yield entry, [(row.cell(at), at in marked, at in row.struck) for at in self.filled]

    @cached_property
    def marked(self) -> tuple[int, ...]:
        """The column of the whole name, or those of the family and the given name."""
        lines = sorted(self.reading.lines, key=lambda line: not (line.is_taken and all(line.parts)))
        line = next((line for line in lines if line.place.columns), None)
        if line is None:
            return ()
        is_reversed = line.parts[1:] and names.tidy(line.parts[1]) == line.name.family
        return (
            line.place.columns[::-1]
            if is_reversed and not line.place.family_first
            else line.place.columns
        )

    @property
    def marked_letters(self) -> list[str]:
        return [letter_of(at) for at in sorted(self.marked)]

    @cached_property
    def columns(self) -> list[tuple[str, list[Button]]]:
        """Each column's letter, and the taps that make it one of the name's."""
        rows = [e.line.row for e in self.entries if e.line.verdict != Verdict.HEADER]
        named = [at for at in self.filled if any(may_be_a_name(row.cell(at)) for row in rows)]
        return [(letter_of(at), self._taps(at, named) if at in named else []) for at in self.filled]

    def _taps(self, at: int, named: list[int]) -> list[Button]:
        """A tap on one half of the name keeps the other half's column, or takes the neighbour."""
        ways: dict[str, tuple[int, ...]] = {_("Whole name"): (at,)}
        if others := [column for column in named if column != at]:
            after = next((column for column in others if column > at), others[-1])
            before = next((column for column in others[::-1] if column < at), others[0])
            family, given = self.marked if self.marked[1:] else (before, after)
            ways[_("Family name")] = (at, family if given == at else given)
            ways[_("Given name")] = (given if family == at else family, at)
        choice = self.given.choice._replace(sheet=self.reading.sheet)
        return [
            self._button(label, choice._replace(columns=columns), columns == self.marked)
            for label, columns in ways.items()
        ]

    @property
    def sheets(self) -> list[Button]:
        is_settled = self.given.choice.sheet is not None or not self.reading.question
        return [
            self._button(sheet.title, Choice(at), is_settled and at == self.reading.sheet)
            for at, sheet in enumerate(self.given.sheets)
            if sheet.rows
        ]

    @property
    def classes(self) -> list[Button]:
        """A second tap on the chosen class brings all of them back."""
        choice, chosen = self.given.choice, self.given.choice.school_class
        return [
            self._button(
                name, choice._replace(school_class="" if name == chosen else name), name == chosen
            )
            for name in self.reading.classes
        ]

    @property
    def encodings(self) -> list[Button]:
        return [
            Button(label, as_query(Choice(), key), key == self.given.read_as)
            for key, label in (ENCODINGS.items() if self.given.read_as else ())
        ]

    def _button(self, label: str, choice: Choice, is_pressed: bool) -> Button:
        return Button(label, as_query(choice, self.given.encoding), is_pressed)


def _entries(lines: list[Line]) -> list[Entry]:
    is_long = len(lines) > MOST_DRAWN
    folded = {line for line in lines if is_long and line.verdict == Verdict.REPEAT}
    repeats = Counter(line.earlier for line in folded)
    return [
        Entry(line, line.name, repeats.pop(line.row.number, 0))
        for line in lines
        if line not in folded
    ]
