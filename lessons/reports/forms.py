from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.leagues import League
from lessons.classrooms.forms.fields import WhoField
from lessons.classrooms.models import Classroom, Pupil
from lessons.classrooms.pupils import pupils_of
from lessons.common.forms import Form
from lessons.common.wording import LEAGUE_NAMES
from lessons.curriculum.facts import Fact
from lessons.reports import worksheets


class WorksheetForm(Form):
    league = forms.ChoiceField(
        label=_("League"),
        choices=[("", _("The one assigned, or else the weakest")), *LEAGUE_NAMES.items()],
        required=False,
    )
    own = forms.BooleanField(label=_("A different sheet for each pupil"), required=False)
    # A head's and a tail's digit for each. The dashboard's buttons name the facts themselves.
    facts = forms.RegexField(
        rf"\A([1-9][1-9]){{1,{worksheets.MOST_FACTS}}}\Z", required=False, widget=forms.HiddenInput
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

    @property
    def sheets(self) -> list[worksheets.Worksheet]:
        pupils, digits = self.cleaned_data["who"], self.cleaned_data["facts"]
        league = League(name) if (name := self.cleaned_data["league"]) else None
        if league and digits:
            pairs = set(zip(map(int, digits[::2]), map(int, digits[1::2]), strict=True))
            return [worksheets.sheet_around([Fact(league, *pair) for pair in pairs])]
        if self.cleaned_data["own"] or len(pupils) == 1:
            return worksheets.own_sheets(pupils, league)
        return [worksheets.common_sheet(pupils, league)]
