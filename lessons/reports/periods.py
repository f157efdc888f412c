"""The days that a report covers, in the class's time zone."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import Any, Self
from zoneinfo import ZoneInfo

from django import forms
from django.db.models import Max
from django.http import QueryDict
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from lessons.answers.models import Answer
from lessons.classrooms.models import Classroom

EARLIEST, LATEST = date(2000, 1, 1), date(2099, 12, 31)
# A clock with a flat battery starts again from 1970, which begins on this day in the west.
BEFORE_ANY_CLOCK, AFTER_ANY_CLOCK = date(1969, 12, 31), date(9999, 1, 1)
SEPTEMBER = 9

PRESETS = {
    "today": _("Today"),
    "week": _("Last 7 days"),
    "month": _("Last 30 days"),
    "year": _("This school year"),
    "all": _("All time"),
}


@dataclass(frozen=True)
class Period:
    """Both days are included."""

    first: date
    last: date
    preset: str = ""

    @classmethod
    def named(cls, preset: str, today: date, ahead: date | None = None) -> Self:
        """``ahead`` is the last day with answers, if that is after today."""
        if preset == "all":
            return cls(BEFORE_ANY_CLOCK, ahead or today, preset)
        first = {
            "today": today,
            "week": today - timedelta(6),
            "month": today - timedelta(29),
            "year": date(today.year - (today.month < SEPTEMBER), SEPTEMBER, 1),
        }[preset]
        return cls(first, today, preset)

    @property
    def days(self) -> tuple[date, date]:
        return self.first, self.last

    def moments(self, time_zone: str) -> tuple[datetime, datetime]:
        """The midnights at which it begins and ends. All time has no end."""
        midnight = time(tzinfo=ZoneInfo(time_zone))
        after = AFTER_ANY_CLOCK if self.preset == "all" else self.last + timedelta(1)
        return datetime.combine(self.first, midnight), datetime.combine(after, midnight)

    @property
    def query(self) -> str:
        """Keeps the period in a link."""
        return f"period={self.preset}" if self.preset else f"from={self.first}&to={self.last}"

    def __str__(self) -> str:
        first = date_format(self.first, "j E" if self.first.year == self.last.year else "j E Y")
        last = date_format(self.last, "j E Y")
        if self.first <= EARLIEST:
            return _("up to %(day)s") % {"day": last}
        return last if self.first == self.last else f"{first} – {last}"


def last_day_ahead(classroom: Classroom) -> date | None:
    """The last day after today on which the class's pupils have answers: a clock has been wrong."""
    answers = Answer.objects.filter(pupil__in=classroom.pupils.all(), day__gt=classroom.today())
    day: date | None = answers.aggregate(last=Max("day"))["last"]
    return day


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date", "min": EARLIEST, "max": LATEST}, "%Y-%m-%d")

    def __init__(self, label: Any) -> None:
        super().__init__(label=label, required=False)

    def validate(self, value: date | None) -> None:
        if value and not EARLIEST <= value <= LATEST:
            raise forms.ValidationError(_("Choose a day between the years 2000 and 2099."))


class PeriodForm(forms.Form):
    """A preset, or two days of which either may be left open. ``period`` is always usable."""

    def __init__(
        self, query: QueryDict, today: date, ahead: date | None = None, usual: str = "week"
    ) -> None:
        preset = query.get("period") or ""
        self.period = Period.named(preset if preset in PRESETS else usual, today, ahead)
        self.open_end = ahead or today
        is_chosen = bool(query.get("from") or query.get("to"))
        initial = {"from": max(self.period.first, EARLIEST), "to": self.period.last}
        super().__init__(query if is_chosen else None, initial=initial, label_suffix="")
        # "from" cannot be the name of an attribute.
        self.fields.update({"from": DayField(_("First day")), "to": DayField(_("Last day"))})
        if self.is_valid():
            self.period = Period(self.cleaned_data["from"], self.cleaned_data["to"])

    def clean(self) -> dict[str, Any]:
        first = self.cleaned_data.get("from") or EARLIEST
        last = self.cleaned_data.get("to") or max(first, self.open_end)
        if first > last:
            raise forms.ValidationError(_("The first day is after the last day."))
        return {"from": first, "to": last}
