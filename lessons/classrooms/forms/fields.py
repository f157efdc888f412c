"""Fields that several of the class's forms share."""

from collections.abc import Iterable
from typing import Any

from django import forms

from games.cards import NUMBERS
from lessons.classrooms import names
from lessons.classrooms.models import Classroom, Pupil
from lessons.classrooms.models.pupils import in_register_order
from lessons.classrooms.rosters.limits import MAX_NAME_LENGTH


class NameField(forms.CharField):
    """Keeps the capitals as typed: this is how a teacher corrects the reader's guess."""

    def __init__(self, **options: Any) -> None:
        widget = forms.TextInput({"autocomplete": "off"})
        super().__init__(max_length=MAX_NAME_LENGTH, widget=widget, **options)

    def to_python(self, value: Any) -> str:
        return names.plain(super().to_python(value) or "")


def number_field(label: Any, numbers: Iterable[int] = NUMBERS, **options: Any) -> forms.Field:
    choices = [(number, str(number)) for number in numbers]
    return forms.TypedChoiceField(label=label, choices=choices, coerce=int, **options)


def pupils_field(classroom: Classroom, label: Any = None) -> forms.Field:
    """The class's pupils in the register's order, which a queryset cannot give."""
    pupils = {str(pupil.pk): pupil for pupil in active_pupils(classroom)}
    return forms.TypedMultipleChoiceField(
        label=label,
        choices=[(key, str(pupil)) for key, pupil in pupils.items()],
        coerce=pupils.get,
        required=False,
        widget=forms.CheckboxSelectMultiple({"class": "ticks"}),
    )


def active_pupils(classroom: Classroom) -> list[Pupil]:
    return in_register_order(classroom.pupils.filter(is_archived=False))
