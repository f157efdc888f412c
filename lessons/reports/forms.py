from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.leagues import League
from lessons.classrooms.models import Classroom, Pupil
from lessons.common.forms import Form
from lessons.common.labels import LEAGUE_NAMES
from lessons.curriculum.facts import Fact
from lessons.reports import worksheets
from lessons.reports.figures import pupils_of


class WorksheetForm(Form):
    who = forms.ChoiceField(label=_("For whom"), required=False)
    league = forms.ChoiceField(
        label=_("League"),
        choices=[("", _("The one with the most weak facts")), *LEAGUE_NAMES.items()],
        required=False,
    )
    own = forms.BooleanField(label=_("A different sheet for each pupil"), required=False)
    # A head's and a tail's digit for each. The dashboard's buttons name the facts themselves.
    facts = forms.RegexField(
        rf"\A([1-9][1-9]){{1,{worksheets.MOST_FACTS}}}\Z", required=False, widget=forms.HiddenInput
    )

    def __init__(self, classroom: Classroom, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.active = pupils_of(classroom)
        self.groups = {f"group:{group.pk}": group for group in classroom.groups.order_by("pk")}
        self.pupils = {f"pupil:{pupil.pk}": pupil for pupil in self.active}
        headed = [(_("Groups"), [*self.groups.items()]), (_("Pupils"), [*self.pupils.items()])]
        choices = [("", _("The whole class")), *(pair for pair in headed if pair[1])]
        self.fields["who"].choices = choices  # type: ignore[attr-defined]

    def clean_who(self) -> list[Pupil]:
        who = self.cleaned_data["who"]
        if who in self.pupils:
            return [self.pupils[who]]
        chosen = self.active
        if who in self.groups:
            members = set(self.groups[who].pupils.values_list("pk", flat=True))
            chosen = [pupil for pupil in chosen if pupil.pk in members]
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
