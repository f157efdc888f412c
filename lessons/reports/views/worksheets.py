from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from lessons.classrooms.access import classroom_for, teacher_page
from lessons.classrooms.models import Classroom
from lessons.classrooms.pupils import pupils_of
from lessons.classrooms.views.confirming import say_too_late
from lessons.common.forms import posted, refusals_on
from lessons.common.jobs.store import Order
from lessons.common.jobs.views import deliver
from lessons.common.web import page_or_form
from lessons.reports import files
from lessons.reports.models import PrintedSheet
from lessons.reports.views.pages import Results
from lessons.reports.worksheets import marking
from lessons.reports.worksheets.forms import CodeForm, MarksForm, WorksheetForm
from lessons.reports.worksheets.handing_out import hand_out, sheets_in

# Two sheets for each pupil of a large class.
LATEST_SHOWN = 70


@teacher_page
def choose(request: HttpRequest, classroom_id: int) -> HttpResponse:
    results = Results(request, classroom_for(request, classroom_id))
    who = next((f"{kind}:{pk}" for kind in ("group", "pupil") if (pk := request.GET.get(kind))), "")
    return results.render("worksheet", form=WorksheetForm(results.classroom, initial={"who": who}))


@teacher_page
def print_out(request: HttpRequest, classroom_id: int) -> HttpResponseBase:
    results = Results(request, classroom_for(request, classroom_id))
    form = WorksheetForm(results.classroom, request.GET)
    if not form.is_valid():
        return results.render("worksheet", form=form)
    # Here and not in the job, whose starved process must never hold the database's lock.
    ids = [sheet.pk for sheet in hand_out(results.classroom, form.sheets)]
    order = Order(files.worksheets, (ids,), classroom_id)
    back = reverse("reports:worksheet", args=[classroom_id])
    return deliver(request, order, f"{_('Worksheet')} {results.classroom}", "pdf", back=back)


@teacher_page
def come_back(request: HttpRequest, classroom_id: int) -> HttpResponse:
    results = Results(request, classroom_for(request, classroom_id))
    form = CodeForm(results.classroom, request.GET if "code" in request.GET else None)
    if form.is_valid():
        return redirect("reports:sheet", classroom_id, form.cleaned_data["code"].pk)
    latest = sheets_in(results.classroom).prefetch_related("marks")[:LATEST_SHOWN]
    return results.render("worksheets_back", form=form, sheets=latest)


@teacher_page
def whose(request: HttpRequest, classroom_id: int, sheet_id: int) -> HttpResponse:
    results = Results(request, classroom_for(request, classroom_id))
    sheet = get_object_or_404(sheets_in(results.classroom), pk=sheet_id)
    if sheet.pupil_id:
        return redirect("reports:mark_sheet", classroom_id, sheet_id, sheet.pupil_id)
    marks = {each.pupil_id: each for each in sheet.marks.all()}
    rows = [(pupil, marks.get(pupil.pk)) for pupil in pupils_of(results.classroom)]
    return results.render("whose_sheet", sheet=sheet, rows=rows)


@login_required
@page_or_form
def mark(request: HttpRequest, classroom_id: int, sheet_id: int, pupil_id: int) -> HttpResponse:
    classroom = classroom_for(request, classroom_id)
    sheet = get_object_or_404(sheets_in(classroom), pk=sheet_id)
    pupil = get_object_or_404(classroom.pupils, pk=pupil_id, is_archived=False)
    if sheet.pupil_id not in (None, pupil.pk):
        raise Http404
    marks = marking.marks_of(sheet, pupil)
    form = MarksForm(sheet, marks, posted(request))
    if form.is_valid():
        with refusals_on(form):
            if "remove" not in request.POST:
                score = marking.enter(sheet, pupil, **form.cleaned_data).score
                messages.success(request, _("Saved: %(right)s of %(asked)s.") % score._asdict())
                if following := marking.next_after(sheet, pupil):
                    return redirect("reports:mark_sheet", classroom_id, sheet_id, following.pk)
            elif marking.remove(sheet, pupil, form.cleaned_data["seen"]):
                messages.success(request, _("This sheet’s answers are out of the record."))
            else:
                say_too_late(request)
            return redirect(_way_back(classroom, sheet))
    context = {"classroom": classroom, "sheet": sheet, "pupil": pupil, "marks": marks, "form": form}
    return render(
        request, "reports/mark_sheet.html", context | {"back": _way_back(classroom, sheet)}
    )


def _way_back(classroom: Classroom, sheet: PrintedSheet) -> str:
    if sheet.pupil_id:
        return reverse("reports:worksheets_back", args=[classroom.pk])
    return reverse("reports:sheet", args=[classroom.pk, sheet.pk])
