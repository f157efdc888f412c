from collections.abc import Iterable, Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from lessons.accounts.models import Teacher
from lessons.classrooms import names
from lessons.classrooms.models import Classroom
from lessons.common.forms import Form
from lessons.schools.classes import Listed, by_name
from lessons.schools.record import signature


class SchoolForm(Form):
    name = forms.CharField(label=_("Name of the school"), max_length=120, required=False)

    def clean_name(self) -> str:
        return names.plain(self.cleaned_data["name"])


class HandOnForm(Form):
    def __init__(self, listed: Listed, staff: Iterable[Teacher], data: QueryDict | None) -> None:
        super().__init__(data)
        self.fields["to"] = _colleague_field(_("Who takes the class"), staff)
        present = {str(each.pk): each for each in listed.teachers}
        self.fields["staying"] = forms.TypedMultipleChoiceField(
            label=_("Who also stays with the class"),
            choices=[(key, signature(each)) for key, each in present.items()],
            coerce=present.get,
            required=False,
            widget=forms.CheckboxSelectMultiple({"class": "ticks"}),
        )


class HeirsForm(Form):
    """A colleague for each class that would be left with no teacher."""

    def __init__(
        self, classes: Sequence[Classroom], staff: Sequence[Teacher], data: QueryDict | None
    ) -> None:
        super().__init__(data)
        self.classes = {f"heir-{each.pk}": each for each in classes}
        for name, classroom in self.classes.items():
            label = _("Who takes the class %(name)s") % {"name": classroom.name}
            self.fields[name] = _colleague_field(label, staff)

    @property
    def heirs(self) -> dict[Classroom, Teacher]:
        return {each: self.cleaned_data[name] for name, each in self.classes.items()}


def _colleague_field(label: Any, staff: Iterable[Teacher]) -> forms.Field:
    teachers = {str(each.pk): each for each in by_name(staff)}
    choices = [("", "—"), *((key, signature(each)) for key, each in teachers.items())]
    unchosen = _("Choose one of the school’s teachers.")
    return forms.TypedChoiceField(
        label=label,
        choices=choices,
        coerce=teachers.get,
        error_messages={"required": unchosen, "invalid_choice": unchosen},
    )
