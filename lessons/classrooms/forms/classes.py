from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.utils.translation import gettext_lazy as _

from lessons.accounts.forms import LoginField
from lessons.classrooms.forms.fields import NameField, number_field, pupils_field
from lessons.classrooms.models import Classroom
from lessons.common.forms import Form

GRADES = range(1, 7)
DAILY_MINUTES = (10, 15)
_REGIONS = ("Africa", "America", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific")


@cache
def _time_zones() -> list[tuple[str, str]]:
    zones = {zone for zone in available_timezones() if zone.startswith(_REGIONS)} - {"Europe/Kiev"}
    return [(zone, zone.replace("_", " ")) for zone in [*sorted(zones), "UTC"]]


class _NameAndGrade(Form):
    name = NameField(label=_("Name of the class"))
    grade = number_field(_("Grade"), GRADES, initial=2)


class NewClassForm(_NameAndGrade):
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=_time_zones, initial="Europe/Kyiv")


class ClassForm(NewClassForm):
    daily_minutes = number_field(
        _("Minutes a day"),
        DAILY_MINUTES,
        help_text=_(
            "Each pupil’s daily steps fit this time, and after it the site suggests stopping."
        ),
    )
    serpents_opened = forms.BooleanField(label=_("Open the serpents now"), required=False)
    horde_opened = forms.BooleanField(
        label=_("Open Horde now"),
        help_text=_("Otherwise each pupil earns the serpents and Horde in the first week or two."),
        required=False,
    )


class NextYearForm(_NameAndGrade):
    def __init__(self, classroom: Classroom, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        staying = self.fields["staying"] = pupils_field(classroom, _("Who goes on with the class"))
        staying.initial = list(classroom.pupils.values_list("pk", flat=True))
        staying.help_text = _("The others go to the archive.")


class CoTeacherForm(Form):
    username = LoginField(label=_("A colleague’s login"))


class GroupForm(Form):
    name = NameField(label=_("Name of the group"))

    def __init__(self, classroom: Classroom, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["pupils"] = pupils_field(classroom, _("Pupils"))
