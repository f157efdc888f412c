"""What becomes of a row: it is taken, left out for a reason, or left to the teacher as doubtful."""

from collections.abc import Iterator
from enum import Enum

from django.utils.translation import gettext

from lessons.classrooms.rosters import people
from lessons.classrooms.rosters.columns import Place, Table
from lessons.classrooms.rosters.sheets import Row
from lessons.curriculum.text import gettext_noop


class Verdict(Enum):
    TAKEN = gettext_noop("A pupil")
    NAMESAKE = gettext_noop("A second child with the name in row %(row)d")
    REPEAT = gettext_noop("A repeat of row %(row)d")
    HEADER = gettext_noop("The header")
    NO_NAME = gettext_noop("No name in the marked columns")
    TEXT = gettext_noop("A title, a greeting, a total or a signature")
    SENDER = gettext_noop("Who sent the message")
    ADULT = gettext_noop("The role is not a pupil’s")
    OTHERS = gettext_noop("Under a heading of parents, teachers or leavers")
    OTHER_CLASS = gettext_noop("Of another class on the list")
    LEFT = gettext_noop("Noted as having left")
    STRUCK = gettext_noop("Struck out in the file")
    HIDDEN = gettext_noop("Hidden in the file")
    MAY_BE_TEXT = gettext_noop("It may be a name, or other words")
    MAY_BE_SEVERAL = gettext_noop("The row names more than one person")
    MAY_BE_ADULT = gettext_noop("It may be an adult")
    MAY_HAVE_LEFT = gettext_noop("The note may mean that the child has left")
    MAY_REPEAT = gettext_noop("It may repeat row %(row)d, or be a namesake")
    MAY_BE_GARBLED = gettext_noop("Letters are garbled. Choose another encoding, or retype them")
    MAY_BE_TOO_LONG = gettext_noop("The name is longer than 60 letters")


class Line:
    """One row, as it is read at one place."""

    def __init__(self, row: Row, table: Table, place: Place) -> None:
        self.row, self.table, self.place = row, table, place
        self.cells = [row.cell(column) for column in place.columns]
        self.parts = [people.name_in(cell) for cell in self.cells]
        self.text = " ".join(filter(None, self.parts))
        self.words = people.words_of(self.text)
        self.lead = row.cells[: min(place.columns, default=0)]  # what stands to the left
        self.is_numbered = any(map(people.is_numbered, [*self.lead, *self.cells[:1]]))
        self.is_sure = people.is_surely_a_name(self.text) and not people.is_label(self.text)
        self.verdict = Verdict.HEADER if row in table.header else Verdict.TAKEN
        self.name = people.Name("", "")
        self.earlier = 0  # the row that has the same name
        self.heading = ""  # the class under whose heading it stands
        self.school_class = ""  # the same, unless a column names another

    @property
    def labelled(self) -> list[tuple[str, str]]:
        """Each cell of the row that has a header, after that header's text."""
        return list(zip(self.table.labels.cells, self.row.cells, strict=False))

    @property
    def is_taken(self) -> bool:
        return self.verdict in {Verdict.TAKEN, Verdict.NAMESAKE}

    @property
    def is_doubtful(self) -> bool:
        return self.verdict.name.startswith("MAY_")

    @property
    def reason(self) -> str:
        return gettext(self.verdict.value) % {"row": self.earlier}


Verdicts = Iterator[tuple[Line, Verdict]]
