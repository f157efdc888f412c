from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from lessons.accounts.models import School
from lessons.classrooms.access import teacher_of, teacher_page
from lessons.classrooms.colleagues import has_colleagues
from lessons.common.downloads import download
from lessons.reports.exports.spreadsheets import as_file, separator_for
from lessons.reports.periods import PRESETS, PeriodForm
from lessons.schools import tallies
from lessons.schools.access import school_for
from lessons.schools.classes import zone_of
from lessons.schools.exports import school_sheet
from lessons.schools.totals import FEWEST_PUPILS, USUAL_PERIOD, totals_for

# Of the whole server: about a day of six large schools. Reading them is far quicker than tallying
# them, and the hourly `tidy` leaves fewer, except just after an upgrade.
MOST_READ_FROM_THE_LOG = 250_000
PATIENCE_SECONDS = 10


@teacher_page
def school_page(request: HttpRequest) -> HttpResponse:
    school = school_for(request)
    if not _has_caught_up():
        return _still_counting(request, school)
    form = _period_form(request, school)
    totals = totals_for(teacher_of(request), request.GET)
    context = {
        "school": school,
        "totals": totals,
        "idle": [each.listed for each in totals if each.has_not_practised],
        "pupils": sum(each.size for each in totals),
        "practised": sum(each.practised for each in totals),
        "fewest": FEWEST_PUPILS,
        "has_colleagues": has_colleagues(teacher_of(request)),
        "period": form.period,
        "period_form": form,
        "presets": PRESETS,
    }
    return render(request, "schools/school.html", context)


@teacher_page
def export(request: HttpRequest, extension: str) -> HttpResponseBase:
    school = school_for(request)
    form = _period_form(request, school)
    if form.errors:
        return redirect(f"{reverse('schools:school')}?{request.GET.urlencode()}")
    if not _has_caught_up():
        return _still_counting(request, school)
    sheet = school_sheet(totals_for(teacher_of(request), request.GET))
    file = b"".join(as_file(sheet, extension, separator_for(request)))
    return download(file, f"{school.name or _('The school')} {form.period}", extension)


def _period_form(request: HttpRequest, school: School) -> PeriodForm:
    today = timezone.localdate(timezone=zone_of(school))
    return PeriodForm(request.GET, today, usual=USUAL_PERIOD)


def _has_caught_up() -> bool:
    return tallies.backlog() <= MOST_READ_FROM_THE_LOG or tallies.catch_up(PATIENCE_SECONDS)


def _still_counting(request: HttpRequest, school: School) -> HttpResponse:
    status = HTTPStatus.ACCEPTED
    response = render(request, "schools/counting.html", {"school": school}, status=status)
    response["Refresh"] = 2
    return response
