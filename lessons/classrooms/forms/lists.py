"""A class list as it is given. It travels in the form, so nothing of it is stored until agreed."""

import codecs
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.http import urlencode, urlsafe_base64_decode
from django.utils.translation import gettext_lazy as _

from lessons.classrooms import rosters
from lessons.classrooms.rosters import Choice, Reading, people, text
from lessons.classrooms.rosters.files import sheets_of
from lessons.classrooms.rosters.sheets import MAX_BYTES, MAX_COLUMNS, RosterError, Sheet
from lessons.common.forms import Form

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "utf-32": "UTF-32",
    "cp1251": "Windows-1251",
    "cp1252": "Windows-1252",
    "cp1250": "Windows-1250",
    "koi8-u": "KOI8-U",
    "cp866": "CP866",
    "mac-cyrillic": "Mac Cyrillic",
    "mac-roman": "Mac Roman",
}


class ChoiceForm(Form):
    """What the teacher has settled. Each button of the preview sends all of it, as one query."""

    sheet = forms.IntegerField(required=False, min_value=0)
    columns = forms.TypedMultipleChoiceField(
        required=False, coerce=int, choices=[(at, at) for at in range(MAX_COLUMNS)]
    )
    school_class = forms.CharField(required=False)
    encoding = forms.ChoiceField(required=False, choices=ENCODINGS.items())


def as_query(choice: Choice, encoding: str) -> str:
    sheet = "" if choice.sheet is None else choice.sheet
    settled = {"sheet": sheet, "columns": choice.columns, "school_class": choice.school_class}
    return urlencode({**settled, "encoding": encoding}, doseq=True)


@dataclass(frozen=True)
class GivenList:
    pasted: str
    data: bytes | None
    sheets: list[Sheet]
    choice: Choice
    reading: Reading
    encoding: str  # as the teacher named it
    refusal: str  # why a named encoding was not used

    @property
    def read_as(self) -> str:
        """The key in `ENCODINGS` of a text file's encoding, whatever its byte order."""
        name = self.sheets[0].encoding
        return next((k for k in ENCODINGS if name and codecs.lookup(name).name.startswith(k)), "")


class ListForm(Form):
    names = forms.CharField(
        label=_("Paste or type the names"),
        help_text=_("One pupil a line. You can copy them straight from Excel, Word or a chat."),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 8, "spellcheck": "false"}),
    )
    file = forms.FileField(
        label=_("Or choose a file"),
        help_text=_("XLSX, XLS, ODS, DOCX, CSV or TXT, up to 2 MB."),
        required=False,
        allow_empty_file=True,
    )

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return {}
        pasted, data = self.cleaned_data["names"].replace("\r\n", "\n").rstrip(), self._file()
        if bool(pasted) == (data is not None):
            both = _("There are both names and a file. Clear the names, or go on without the file.")
            raise forms.ValidationError(both if pasted else _("Paste the names or choose a file."))
        try:
            return {"given": self._read(pasted, data)}
        except RosterError as cause:
            raise forms.ValidationError({"names" if pasted else "file": str(cause)}) from None

    def _file(self) -> bytes | None:
        if file := self.cleaned_data["file"]:
            return bytes(file.read(MAX_BYTES + 1))
        try:
            return urlsafe_base64_decode(self.data["carried"]) if "carried" in self.data else None
        except ValueError:
            return None

    def _read(self, pasted: str, data: bytes | None) -> GivenList:
        form = ChoiceForm(QueryDict(self.data.get("choice", "")[:500]))
        settled = form.cleaned_data if form.is_valid() else {}
        encoding, refusal = settled.get("encoding", ""), ""
        try:
            sheets = _sheets(pasted, data, encoding)
        except RosterError as cause:
            if not encoding:
                raise
            # A wrong tap on an encoding must not cost the teacher the file.
            sheets, encoding, refusal = _sheets(pasted, data, ""), "", str(cause)
        choice = Choice(
            sheet=settled["sheet"] if settled.get("sheet") in range(len(sheets)) else None,
            columns=tuple(settled.get("columns", ())[:2]),
            school_class=settled.get("school_class", ""),
        )
        cells = (cell for sheet in sheets for row in sheet.rows for cell in row.cells)
        if not any(map(may_be_a_name, cells)):
            raise RosterError("nobody")
        return GivenList(
            pasted, data, sheets, choice, rosters.read(sheets, choice), encoding, refusal
        )


def may_be_a_name(cell: str) -> bool:
    name = people.name_in(cell)
    return people.is_garbled(cell) or bool(
        name and (people.has_a_sign(cell) or not people.is_label(name))
    )


def _sheets(pasted: str, data: bytes | None, encoding: str) -> list[Sheet]:
    if len(pasted.encode(errors="replace")) > MAX_BYTES:
        raise RosterError("size")
    return [text.sheet_of(pasted)] if data is None else sheets_of(data, encoding)
