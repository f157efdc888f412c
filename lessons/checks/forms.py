from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.cards import NUMBERS
from games.leagues import League
from lessons.checks.models import Check, Copy
from lessons.classrooms.forms.fields import WhoField, number_field
from lessons.classrooms.models import Classroom, Pupil
from lessons.classrooms.pupils import pupils_of
from lessons.common.forms import Form
from lessons.common.wording import LEAGUE_NAMES
from lessons.curriculum.checks import SIZES, Terms

USUAL_SIZE = 20


class RepeatForm(Form):
    where = forms.ChoiceField(
        label=_("Where"),
        choices=[("screen", _("On screens, from now")), ("paper", _("On paper"))],
        initial="screen",
        widget=forms.RadioSelect({"class": "ticks"}),
    )
    name = forms.CharField(
        label=_("A name, if you wish"),
        max_length=60,
        required=False,
        widget=forms.TextInput({"autocomplete": "off"}),
    )

    @property
    def is_on_screens(self) -> bool:
        return bool(self.cleaned_data["where"] == "screen")


class CheckForm(RepeatForm):
    league = forms.ChoiceField(
        label=_("League"),
        choices=list(LEAGUE_NAMES.items()),
        widget=forms.RadioSelect({"class": "ticks"}),
    )
    size = forms.IntegerField(
        label=_("Number of questions"),
        help_text=_("From 10 to 25. The more there are, the smaller a gain can be seen."),
        min_value=min(SIZES),
        max_value=max(SIZES),
        initial=USUAL_SIZE,
    )
    tables = forms.MultipleChoiceField(
        label=_("Multiplication tables"),
        help_text=_("For the Product league. With none ticked, all are used."),
        choices=[(str(number), str(number)) for number in NUMBERS],
        required=False,
        widget=forms.CheckboxSelectMultiple({"class": "ticks short"}),
    )
    highest = number_field(
        _("Highest number on a card"), range(3, 10), initial=9, required=False, empty_value=9
    )

    field_order = ["who", "league", "size", "tables", "highest", "where", "name"]

    def __init__(self, classroom: Classroom, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.classroom = classroom
        self.fields["who"] = WhoField(classroom)
        self.order_fields(self.field_order)

    @property
    def pupils(self) -> list[Pupil]:
        who = self.cleaned_data["who"]
        return [who] if isinstance(who, Pupil) else pupils_of(who or self.classroom)

    @property
    def terms(self) -> Terms:
        given = self.cleaned_data
        tables = "".join(sorted(set(given["tables"])))
        return Terms(League(given["league"]), given["size"], tables, given["highest"])


class NewcomersForm(Form):
    """Offers the class's pupils who have no copy. Any of the class may be sent, twice too."""

    def __init__(self, check: Check, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        pupils = {str(pupil.pk): pupil for pupil in pupils_of(check.classroom)}
        given = set() if self.is_bound else set(check.copies.values_list("pupil", flat=True))
        self.offered = [(key, str(pupil)) for key, pupil in pupils.items() if pupil.pk not in given]
        self.fields["pupils"] = forms.TypedMultipleChoiceField(
            label=_("Pupils"),
            choices=self.offered,
            coerce=pupils.get,
            widget=forms.CheckboxSelectMultiple({"class": "ticks"}),
        )


class MissesForm(Form):
    seen = forms.CharField(required=False)

    def __init__(self, copy: Copy, *args: Any, **options: Any) -> None:
        super().__init__(*args, initial={"missed": copy.paper_misses}, **options)
        self.fields["missed"] = forms.TypedMultipleChoiceField(
            choices=[
                (number, f"{fact} = {fact.value}") for number, fact in enumerate(copy.facts, 1)
            ],
            coerce=int,
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )


class CompareForm(Form):
    def __init__(self, classroom: Classroom, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for name, label in (("before", _("Earlier check")), ("after", _("Later check"))):
            self.fields[name] = forms.ModelChoiceField(
                classroom.checks.reverse(), label=label, empty_label=None
            )

    def clean(self) -> None:
        before, after = self.cleaned_data.get("before"), self.cleaned_data.get("after")
        if before and before == after:
            raise forms.ValidationError(_("Choose two different checks."))
