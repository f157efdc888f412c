"""A class list as it is given, and as it is shown back before anything is saved."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any, Self

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from lessons.classrooms import enrolment, names, rosters
from lessons.classrooms.models import Pupil
from lessons.classrooms.rosters import Name
from lessons.classrooms.rosters.limits import MAX_NAME_LENGTH
from lessons.common.forms import Form


class ListForm(Form):
    names = forms.CharField(
        label=_("Paste or type the names"),
        help_text=_("One pupil a line. You can copy them straight from Excel or Word."),
        required=False,
        widget=forms.Textarea({"rows": 8, "spellcheck": "false"}),
    )
    file = forms.FileField(
        label=_("Or choose a file"),
        help_text=_("XLSX, XLS, ODS, DOCX, CSV or TXT, up to 2 MB."),
        required=False,
        allow_empty_file=True,
    )

    def clean(self) -> dict[str, Any]:
        pasted, file = self.cleaned_data.get("names"), self.cleaned_data.get("file")
        if self.errors:
            return {}
        if bool(pasted) == (file is not None):
            both = _("There are both names and a file. Clear the names, or go on without the file.")
            raise forms.ValidationError(both if pasted else _("Paste the names or choose a file."))
        try:
            if file is None:
                return {"listed": rosters.read_pasted(pasted or "")}
            return {"listed": rosters.read_file(file.read(rosters.MAX_BYTES + 1))}
        except rosters.RosterError as cause:
            raise forms.ValidationError({"names" if pasted else "file": str(cause)}) from None


@dataclass(frozen=True)
class Line:
    name: Name
    is_new: bool
    is_chosen: bool

    @property
    def is_faulty(self) -> bool:
        return self.is_chosen and (not any(self.name) or max(map(len, self.name)) > MAX_NAME_LENGTH)


@dataclass(frozen=True)
class Preview:
    """A list shown for checking. It travels in the form, so no name is stored until agreed."""

    lines: list[Line]
    seen: str

    @classmethod
    def of(cls, listed: Sequence[Name], pupils: Sequence[Pupil]) -> Self:
        are_new = enrolment.which_are_new(listed, pupils)
        return cls(list(map(Line, listed, are_new, are_new)), enrolment.roll_mark(pupils))

    @classmethod
    def from_post(cls, data: QueryDict, pupils: Sequence[Pupil]) -> Self:
        parts = zip_longest(data.getlist("family"), data.getlist("given"), fillvalue="")
        listed = [Name(names.plain(family), names.plain(given)) for family, given in parts]
        ticked = set(data.getlist("add"))
        are_chosen = (str(number) in ticked for number in range(len(listed)))
        are_new = enrolment.which_are_new(listed, pupils)
        return cls(list(map(Line, listed, are_new, are_chosen)), data.get("seen", ""))

    def swapped(self) -> Self:
        """The list with family and given names exchanged, except where a line has only one."""
        lines = [
            replace(line, name=Name(*line.name[::-1])) if all(line.name) else line
            for line in self.lines
        ]
        return replace(self, lines=lines)

    @property
    def chosen(self) -> list[Name]:
        chosen = (line.name for line in self.lines if line.is_chosen)
        return [name if name.given else Name("", name.family) for name in chosen]

    @property
    def new_count(self) -> int:
        return sum(line.is_new for line in self.lines)

    @property
    def is_faulty(self) -> bool:
        return any(line.is_faulty for line in self.lines)
