"""The days that a report covers, in the class's time zone."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import Any, Self
from zoneinfo import ZoneInfo

from django import forms
from django.http import QueryDict
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

EARLIEST, LATEST = date(2000, 1, 1), date(2099, 12, 31)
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
    def named(cls, preset: str, today: date) -> Self:
        first = {
            "today": today,
            "week": today - timedelta(6),
            "month": today - timedelta(29),
            "year": date(today.year - (today.month < SEPTEMBER), SEPTEMBER, 1),
            "all": EARLIEST,
        }[preset]
        return cls(first, today, preset)

    @property
    def days(self) -> tuple[date, date]:
        return self.first, self.last

    def moments(self, time_zone: str) -> tuple[datetime, datetime]:
        """The midnights at which it begins and ends."""
        midnight = time(tzinfo=ZoneInfo(time_zone))
        after = self.last + timedelta(1)
        return datetime.combine(self.first, midnight), datetime.combine(after, midnight)

    @property
    def query(self) -> str:
        """Keeps the period in a link."""
        return f"period={self.preset}" if self.preset else f"from={self.first}&to={self.last}"

    def __str__(self) -> str:
        first = date_format(self.first, "j E" if self.first.year == self.last.year else "j E Y")
        last = date_format(self.last, "j E Y")
        if self.first == EARLIEST:
            return _("up to %(day)s") % {"day": last}
        return last if self.first == self.last else f"{first} – {last}"


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date", "min": EARLIEST, "max": LATEST}, "%Y-%m-%d")

    def __init__(self, label: Any) -> None:
        super().__init__(label=label, required=False)

    def validate(self, value: date | None) -> None:
        if value and not EARLIEST <= value <= LATEST:
            raise forms.ValidationError(_("Choose a day between the years 2000 and 2099."))


class PeriodForm(forms.Form):
    """A preset, or two days of which either may be left open. ``period`` is always usable."""

    def __init__(self, query: QueryDict, today: date) -> None:
        preset = query.get("period") or ""
        self.period = Period.named(preset if preset in PRESETS else "week", today)
        self.today = today
        is_chosen = bool(query.get("from") or query.get("to"))
        initial = {"from": self.period.first, "to": self.period.last}
        super().__init__(query if is_chosen else None, initial=initial, label_suffix="")
        # "from" cannot be the name of an attribute.
        self.fields.update({"from": DayField(_("First day")), "to": DayField(_("Last day"))})
        if self.is_valid():
            self.period = Period(self.cleaned_data["from"], self.cleaned_data["to"])

    def clean(self) -> dict[str, Any]:
        first = self.cleaned_data.get("from") or EARLIEST
        last = self.cleaned_data.get("to") or max(first, self.today)
        if first > last:
            raise forms.ValidationError(_("The first day is after the last day."))
        return {"from": first, "to": last}
