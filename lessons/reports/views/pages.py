"""What every page of results shares."""

from typing import Any
from zoneinfo import ZoneInfo

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from games.leagues import League
from lessons.classrooms.models import Classroom
from lessons.reports.periods import PRESETS, PeriodForm, last_day_ahead


class Results:
    """A class, and the period that the address asks for."""

    def __init__(self, request: HttpRequest, classroom: Classroom) -> None:
        self.request, self.classroom = request, classroom
        self.day_ahead = last_day_ahead(classroom)
        self.form = PeriodForm(request.GET, classroom.today(), self.day_ahead)
        self.period = self.form.period

    def render(self, name: str, **context: Any) -> HttpResponse:
        context.setdefault("tab", "reports:overview")
        context |= {
            "classroom": self.classroom,
            "leagues": list(League),
            "period": self.period,
            "period_form": self.form,
            "presets": PRESETS,
            "day_ahead": self.day_ahead,
        }
        with timezone.override(ZoneInfo(self.classroom.time_zone)):
            return render(self.request, f"reports/{name}.html", context)
