import re
from itertools import islice
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from games.leagues import League
from lessons.classrooms.forms.fields import WhoField
from lessons.classrooms.models import Classroom, Pupil
from lessons.classrooms.pupils import pupils_of
from lessons.common.forms import Form
from lessons.common.wording import LEAGUE_NAMES
from lessons.curriculum.items import by_slug
from lessons.reports.models import PrintedSheet, SheetMarks
from lessons.reports.worksheets import choosing
from lessons.reports.worksheets.handing_out import read_code, sheets_in


class WorksheetForm(Form):
    league = forms.ChoiceField(
        label=_("League"),
        choices=[("", _("The one assigned, or else the weakest")), *LEAGUE_NAMES.items()],
        required=False,
    )
    own = forms.BooleanField(label=_("A different sheet for each pupil"), required=False)
    # The dashboard's buttons name what to ask: slugs, with commas between them.
    items = forms.CharField(required=False, widget=forms.HiddenInput)
    # Links that teachers have kept name it by a head's and a tail's digit for each fact.
    facts = forms.RegexField(
        rf"\A([1-9][1-9]){{1,{choosing.MOST_FACTS}}}\Z", required=False, widget=forms.HiddenInput
    )

    def __init__(self, classroom: Classroom, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.classroom = classroom
        self.fields["who"] = WhoField(classroom)

    def clean_who(self) -> list[Pupil]:
        who = self.cleaned_data["who"]
        if isinstance(who, Pupil):
            return [who]
        chosen = pupils_of(who or self.classroom)
        if not chosen:
            raise forms.ValidationError(_("There are no pupils here yet."))
        return chosen

    def clean_items(self) -> list[str]:
        slugs = [slug for slug in self.cleaned_data["items"].split(",") if slug]
        known = by_slug(League(name)) if (name := self.cleaned_data.get("league")) else {}
        if not known.keys() >= set(slugs):
            raise forms.ValidationError(
                _("The link names facts that are not in its league. Choose the worksheet here.")
            )
        return slugs

    @property
    def sheets(self) -> list[choosing.Worksheet]:
        pupils, digits = self.cleaned_data["who"], self.cleaned_data["facts"]
        league = League(name) if (name := self.cleaned_data["league"]) else None
        slugs = {*self.cleaned_data["items"], *re.findall("..", digits)}
        if league and slugs:
            return [choosing.sheet_around([by_slug(league)[slug] for slug in slugs])]
        if self.cleaned_data["own"] or len(pupils) == 1:
            return choosing.own_sheets(pupils, league)
        return [choosing.common_sheet(pupils, league)]


class CodeForm(Form):
    code = forms.CharField(
        label=_("The code on the sheet"),
        help_text=_("It is at the top right, under the name."),
        max_length=40,
        widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off", "autofocus": True}),
    )

    def __init__(self, classroom: Classroom, data: QueryDict | None) -> None:
        super().__init__(data)
        self.classroom = classroom

    def clean_code(self) -> PrintedSheet:
        if (code := read_code(self.cleaned_data["code"])) is None:
            raise forms.ValidationError(_("A worksheet’s code has five digits."))
        if not (sheet := sheets_in(self.classroom).filter(code=code).first()):
            raise forms.ValidationError(
                _("No worksheet of this class has this code. Check the digits, and the class.")
            )
        return sheet


class MarksForm(Form):
    seen = forms.IntegerField(required=False)

    def __init__(
        self, sheet: PrintedSheet, marks: SheetMarks | None, data: QueryDict | None
    ) -> None:
        super().__init__(data)
        self.sheet = sheet
        for name in ("missed", "untried"):
            self.fields[name] = forms.TypedMultipleChoiceField(
                choices=list(enumerate(map(choosing.solved, sheet.tasks), 1)),
                initial=marks and getattr(marks, name),
                coerce=int,
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )

    @property
    def boxes(self) -> dict[str, dict[str, object]]:
        """Each field's boxes, in the sheet's own arrangement."""

        def arranged(field: forms.BoundField) -> dict[str, object]:
            boxes = iter(field)
            houses = [list(islice(boxes, len(floors))) for floors in self.sheet.houses]
            return {"houses": houses, "problems": list(boxes), "errors": field.errors}

        return {name: arranged(self[name]) for name in ("missed", "untried")}
