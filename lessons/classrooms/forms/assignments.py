from datetime import date
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.cards import NUMBERS
from lessons.classrooms.forms.fields import WhoField, number_field, pupils_field
from lessons.classrooms.models import Assignment, Classroom, Group, Pupil
from lessons.common.forms import Form
from lessons.common.wording import GAME_NAMES, LEAGUE_NAMES
from lessons.curriculum.path import LESSONS

MAX_GOAL = 1000
Choices = list[tuple[Any, Any]]


def _lessons() -> Choices:
    by_league: dict[Any, Choices] = {}
    for slug, lesson in LESSONS.items():
        heading = LEAGUE_NAMES[lesson.league] if lesson.league else gettext("Rules")
        by_league.setdefault(str(heading), []).append((slug, gettext(lesson.title)))
    return [("", gettext("Each pupil’s next lesson")), *by_league.items()]


class TargetForm(Form):
    goal = forms.IntegerField(
        label=_("Goal, in answers"),
        help_text=_("At four answers a minute, 40 take ten minutes."),
        min_value=1,
        max_value=MAX_GOAL,
        required=False,
    )
    due = forms.DateField(
        label=_("Due date"), required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )

    def __init__(self, classroom: Classroom, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.classroom = classroom

    def clean_due(self) -> date | None:
        due: date | None = self.cleaned_data["due"]
        if due and due < self.classroom.today() and "due" in self.changed_data:
            raise forms.ValidationError(_("This day has passed."))
        return due


class AssignmentForm(TargetForm):
    league = forms.ChoiceField(
        label=_("League"),
        choices=list(LEAGUE_NAMES.items()),
        widget=forms.RadioSelect,
    )
    game = forms.ChoiceField(
        label=_("Game"), choices=[("", _("The pupil chooses")), *GAME_NAMES.items()], required=False
    )
    lesson = forms.ChoiceField(label=_("Lesson"), choices=_lessons, required=False)
    tables = forms.MultipleChoiceField(
        label=_("Multiplication tables"),
        help_text=_("For the Product league. With none ticked, all are used."),
        choices=[(str(number), str(number)) for number in NUMBERS],
        required=False,
        widget=forms.CheckboxSelectMultiple({"class": "ticks short"}),
    )
    lowest = number_field(_("Lowest number on a card"), initial=1, required=False, empty_value=1)
    highest = number_field(_("Highest number on a card"), initial=9, required=False, empty_value=9)
    no_serpents = forms.BooleanField(label=_("Leave out the serpents"), required=False)

    def __init__(self, classroom: Classroom, *args: Any, **options: Any) -> None:
        super().__init__(classroom, *args, **options)
        self.fields["who"] = WhoField(classroom)

    @property
    def is_narrowed(self) -> bool:
        """Whether any field but the pupils and the league is set, so that the page unfolds them."""
        return any(
            field.errors or (field.value() and str(field.value()) != str(field.field.initial))
            for field in self
            if field.name not in {"who", "league"}
        )

    @property
    def assignment(self) -> Assignment:
        terms = dict(self.cleaned_data)
        who, tables, no_serpents = terms.pop("who"), terms.pop("tables"), terms.pop("no_serpents")
        return Assignment(
            classroom=self.classroom,
            group=who if isinstance(who, Group) else None,
            pupil=who if isinstance(who, Pupil) else None,
            tables="".join(sorted(set(tables))),
            serpents=not no_serpents,
            **terms,
        )


class QuickForm(Form):
    """What a report's button sends: one league or lesson, for some pupils or else for all."""

    league = forms.ChoiceField(choices=list(LEAGUE_NAMES.items()))
    lesson = forms.ChoiceField(choices=_lessons, required=False)

    def __init__(self, classroom: Classroom, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.classroom = classroom
        self.fields["pupil"] = pupils_field(classroom)
        self.fields["instead_of"] = forms.ModelMultipleChoiceField(
            classroom.assignments.all(), required=False
        )

    @property
    def assignments(self) -> list[Assignment]:
        terms = {name: self.cleaned_data[name] for name in ("league", "lesson")}
        pupils = self.cleaned_data["pupil"] or [None]
        return [Assignment(classroom=self.classroom, pupil=pupil, **terms) for pupil in pupils]
