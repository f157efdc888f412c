from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from lessons.accounts.forms import NewTeacherForm
from lessons.classrooms.forms.classes import ClassForm
from lessons.classrooms.forms.fields import NameField, number_field, time_zone_field
from lessons.classrooms.forms.pupils import SupportForm
from lessons.classrooms.models import Classroom, Pupil
from lessons.classrooms.models.classrooms import Sound
from lessons.common.forms import Form
from lessons.families import practice
from lessons.families.family import Child

YOUNGEST, OLDEST = 4, 17
ROWS, ROWS_IN_SIGHT = range(1, 7), 3
MINUTES = (5, 10, 15, 20)


def _age_field(oldest: int = OLDEST, **options: Any) -> forms.Field:
    advice = _("Give the age in whole years, from 4 to 17.")
    return forms.IntegerField(
        label=_("Age"),
        min_value=YOUNGEST,
        max_value=oldest,
        error_messages=dict.fromkeys(["invalid", "min_value", "max_value"], advice),
        widget=forms.NumberInput({"inputmode": "numeric"}),
        **options,
    )


class FirstParentForm(NewTeacherForm):
    """A parent's name is shown to nobody else, so the login serves as one."""

    def __init__(self, data: QueryDict | None) -> None:
        super().__init__(data)
        del self.fields["name"]
        self.fields["username"].widget.attrs["autofocus"] = not self.is_bound

    @property
    def account(self) -> tuple[str, str, str]:
        login = self.cleaned_data["username"]
        return login, login, self.cleaned_data["new_password1"]


class ChildrenForm(Form):
    """Rows of a name and an age. Empty ones are passed over."""

    time_zone = time_zone_field()

    def __init__(self, data: QueryDict | None) -> None:
        super().__init__(data)
        self.fields["time_zone"].required = False
        for row in ROWS:
            self.fields[f"child_{row}"] = NameField(label=_("Child’s name"), required=False)
            self.fields[f"age_{row}"] = _age_field(required=False)

    def clean_time_zone(self) -> str:
        return str(self.cleaned_data["time_zone"] or self.fields["time_zone"].initial)

    def clean(self) -> dict[str, Any]:
        for row in ROWS:
            name, age = f"child_{row}", f"age_{row}"
            if self.cleaned_data.get(name) and not self[age].value():
                self.add_error(age, _("Give this child’s age too."))
            elif self.cleaned_data.get(age) and self.cleaned_data.get(name) == "":
                self.add_error(name, _("Give this child’s name too."))
        if not (self.errors or self.children):
            self.add_error("child_1", _("Give at least one child’s name and age."))
        return self.cleaned_data

    @property
    def children(self) -> list[Child]:
        rows = ((self.cleaned_data[f"child_{n}"], self.cleaned_data[f"age_{n}"]) for n in ROWS)
        return [Child(name, age) for name, age in rows if name]

    @property
    def first_rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return self._rows(ROWS[:ROWS_IN_SIGHT])

    @property
    def more_rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return self._rows(ROWS[ROWS_IN_SIGHT:])

    @property
    def has_more(self) -> bool:
        return any(field.value() for row in self.more_rows for field in row)

    def _rows(self, rows: range) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"child_{row}"], self[f"age_{row}"]) for row in rows]


class PracticeForm(Form):
    minutes = number_field(
        _("Minutes a day"),
        MINUTES,
        help_text=_("The day’s steps fit this time, and after it the game suggests stopping."),
    )

    def __init__(self, child: Pupil, data: QueryDict | None) -> None:
        initial = {"minutes": child.daily_minutes, "practice": practice.chosen_for(child)}
        super().__init__(data, initial=initial)
        self.fields["practice"] = forms.ChoiceField(
            label=_("What to practise"),
            choices=practice.choices_for(child),
            required=False,
            help_text=_(
                "The game finds the child’s level and moves on by itself. "
                "A choice of yours holds until you change it."
            ),
        )


class ChildForm(SupportForm):
    given_name = NameField(label=_("Child’s name"))
    needs_pictures = forms.BooleanField(
        label=_("Ask for three pictures at the start"),
        help_text=_("Then a brother or a sister cannot play in this child’s name."),
        required=False,
    )

    field_order = ["given_name", "age", "needs_pictures"]

    def __init__(self, child: Pupil, data: QueryDict | None) -> None:
        super().__init__(data)
        self.fields["age"] = _age_field(
            oldest=max(OLDEST, child.age or 0),
            help_text=_("It goes up by itself a year after you set it. No birthday is kept."),
        )
        self.order_fields(self.field_order)
        self.initial = {name: getattr(child, name) for name in self.fields}
        self.fields["reads_aloud"].help_text = _(
            "With the device’s own voice. Many have no Ukrainian voice, and then nothing is read."
        )
        self.fields["highest_number"].help_text = _(
            "Lower it for a child who is only beginning to count. Below 6 there is no Horde."
        )


class FamilyForm(Form):
    """Those of a class's settings that all the children share."""

    time_zone = time_zone_field()
    sound = forms.ChoiceField(
        label=_("Sound"),
        choices=[
            (Sound.OFF.value, _("off")),
            (Sound.BY_CHOICE.value, _("off until a child turns it on")),
            (Sound.ON.value, _("on until a child turns it off")),
        ],
    )
    tables_to_twelve = ClassForm.base_fields["tables_to_twelve"]
    serpents_opened = ClassForm.base_fields["serpents_opened"]
    horde_opened = forms.BooleanField(
        label=_("Open Horde now"),
        help_text=_("Otherwise each child earns the serpents and Horde in the first week or two."),
        required=False,
    )

    def __init__(self, family: Classroom, data: QueryDict | None) -> None:
        super().__init__(data, initial={name: getattr(family, name) for name in self.base_fields})
