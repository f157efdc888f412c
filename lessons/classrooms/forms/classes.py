from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from lessons.accounts.forms import LoginField
from lessons.classrooms import classes, names
from lessons.classrooms.forms.fields import (
    NameField,
    number_field,
    pupils_field,
    ticks_field,
    time_zone_field,
)
from lessons.classrooms.models import Classroom, Pupil
from lessons.classrooms.models.classrooms import Sound
from lessons.classrooms.pupils import pupils_of
from lessons.common.forms import Form

GRADES = range(1, 7)
DAILY_MINUTES = (10, 15)


class _NameAndGrade(Form):
    name = NameField(label=_("Name of the class"))
    grade = number_field(_("Grade"), GRADES, initial=2)


class NewClassForm(_NameAndGrade):
    time_zone = time_zone_field()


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
    tables_to_twelve = forms.BooleanField(
        label=_("Teach the tables of 11 and 12 too"), required=False
    )
    sound = forms.ChoiceField(
        label=_("Sound"),
        choices=Sound.choices,
        required=False,
        help_text=_(
            "With sound off there are no tunes and no reading aloud, "
            "except for a pupil whose prompts you have set to be read aloud."
        ),
    )

    def clean_sound(self) -> str:
        """A form from before this setting leaves it as it is."""
        return str(self.cleaned_data["sound"] or self.initial["sound"])


class NextYearForm(_NameAndGrade):
    """Only a pupil whom the teacher saw and unticked leaves. The page says whom it listed."""

    def __init__(self, classroom: Classroom, data: QueryDict | None) -> None:
        self.pupils = {str(pupil.pk): pupil for pupil in pupils_of(classroom)}
        if data is not None:
            unticked = {key for key in self.pupils if f"listed-{key}" in data} - {
                *data.getlist("staying")
            }
            data = data.copy()
            data.setlist("staying", [key for key in self.pupils if key not in unticked])
        grade = min(classroom.grade + 1, GRADES[-1])
        super().__init__(data, initial={"name": classes.next_years_name(classroom), "grade": grade})
        staying = ticks_field(self.pupils, _("Who goes on with the class"))
        staying.initial = list(self.pupils)
        staying.help_text = _("The others go to the archive.")
        self.fields["staying"] = staying
        if classes.year_is_new(classroom):
            label = _("Yes, move the class on by one more year")
            self.fields["once_more"] = forms.BooleanField(label=label)
            self.order_fields(["once_more"])

    @property
    def leaving(self) -> list[Pupil]:
        return [each for each in self.pupils.values() if each not in self.cleaned_data["staying"]]


class EraseClassForm(Form):
    name = NameField(label=_("To confirm, type the name of the class"))

    def __init__(self, classroom: Classroom, data: QueryDict | None) -> None:
        super().__init__(data)
        self.classroom = classroom

    def clean_name(self) -> str:
        typed: str = self.cleaned_data["name"]
        if names.same_key(typed) != names.same_key(self.classroom.name):
            raise forms.ValidationError(
                _("That is not this class’s name. Check the keyboard’s language.")
            )
        return typed


class CoTeacherForm(Form):
    username = LoginField(label=_("A colleague’s login"))


class GroupForm(Form):
    name = NameField(label=_("Name of the group"))

    def __init__(self, classroom: Classroom, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["pupils"] = pupils_field(classroom, _("Pupils"))
