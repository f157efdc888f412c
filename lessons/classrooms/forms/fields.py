"""Fields that several of the class's forms share."""

from collections.abc import Iterable
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.utils.translation import gettext_lazy as _

from games.cards import NUMBERS
from lessons.classrooms import names
from lessons.classrooms.models import Classroom, Group, Pupil
from lessons.classrooms.pupils import pupils_of
from lessons.classrooms.rosters.sheets import MAX_NAME_LENGTH

_REGIONS = ("Africa", "America", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific")


@cache
def _time_zones() -> list[tuple[str, str]]:
    zones = {zone for zone in available_timezones() if zone.startswith(_REGIONS)} - {"Europe/Kiev"}
    return [(zone, zone.replace("_", " ")) for zone in [*sorted(zones), "UTC"]]


def time_zone_field() -> forms.Field:
    """In a form marked ``data-own-time-zone``, the browser picks its own."""
    return forms.ChoiceField(label=_("Time zone"), choices=_time_zones, initial="Europe/Kyiv")


class NameField(forms.CharField):
    """A name with its capitals as typed, so that a teacher can correct the list reader's guess."""

    def __init__(self, **options: Any) -> None:
        widget = forms.TextInput({"autocomplete": "off"})
        super().__init__(max_length=MAX_NAME_LENGTH, widget=widget, **options)

    def to_python(self, value: Any) -> str:
        return names.plain(super().to_python(value) or "")


class LinesField(forms.CharField):
    """A browser counts a line break as one character toward the limit, and then sends two."""

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


def number_field(label: Any, numbers: Iterable[int] = NUMBERS, **options: Any) -> forms.Field:
    choices = [(number, str(number)) for number in numbers]
    return forms.TypedChoiceField(label=label, choices=choices, coerce=int, **options)


def pupils_field(classroom: Classroom, label: Any = None) -> forms.Field:
    """The class's pupils in the register's order, which a queryset cannot give."""
    return ticks_field({str(pupil.pk): pupil for pupil in pupils_of(classroom)}, label)


def ticks_field(pupils: dict[str, Pupil], label: Any) -> forms.Field:
    return forms.TypedMultipleChoiceField(
        label=label,
        choices=[(key, str(pupil)) for key, pupil in pupils.items()],
        coerce=pupils.get,
        required=False,
        widget=forms.CheckboxSelectMultiple({"class": "ticks"}),
    )


class WhoField(forms.ChoiceField):
    """Cleans to a group, to a pupil, or to None for the whole class."""

    def __init__(self, classroom: Classroom) -> None:
        groups = {f"group:{group.pk}": group for group in classroom.groups.order_by("pk")}
        pupils = {f"pupil:{pupil.pk}": pupil for pupil in pupils_of(classroom)}
        self.named: dict[str, Group | Pupil] = {**groups, **pupils}
        headed = [(_("Groups"), [*groups.items()]), (_("Pupils"), [*pupils.items()])]
        choices: list[Any] = [("", _("The whole class")), *(pair for pair in headed if pair[1])]
        super().__init__(label=_("For whom"), choices=choices, required=False)

    def clean(self, value: Any) -> Group | Pupil | None:
        return self.named.get(super().clean(value))
