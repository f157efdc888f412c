from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from lessons.answers.models import Answer
from lessons.classrooms.access import classroom_for, pupil_for, teacher_page
from lessons.common.jobs.store import Order, Queue
from lessons.common.jobs.views import deliver
from lessons.reports import files
from lessons.reports.exports.spreadsheets import separator_for
from lessons.reports.views.pages import Results

# More answers than a few seconds' work.
MANY_ANSWERS = 10_000


@teacher_page
def export(request: HttpRequest, classroom_id: int, table: str, extension: str) -> HttpResponseBase:
    results = Results(request, classroom_for(request, classroom_id))
    classroom, period = results.classroom, results.period
    overview = reverse("reports:overview", args=[classroom.pk])
    if results.form.errors:
        return redirect(f"{overview}?{request.GET.urlencode()}")
    titles = {"summary": _("Summary"), "operations": _("Operations"), "answers": _("Answers")}
    queue = Queue.SHORT
    if table == "answers":
        queue = _queue_for(pupil__in=classroom.pupils.all(), day__range=period.days)
    days = [day.isoformat() for day in period.days]
    arguments = classroom.pk, table, days, period.preset, extension, separator_for(request)
    order = Order(files.results, arguments, classroom.pk, queue)
    name = f"{titles[table]} {classroom} {period}"
    return deliver(request, order, name, extension, back=f"{overview}?{period.query}")


@teacher_page
def export_checks(
    request: HttpRequest, classroom_id: int, rows: str, extension: str
) -> HttpResponseBase:
    classroom = classroom_for(request, classroom_id)
    title = _("Checks by pupil") if rows == "pupils" else _("Checks by question")
    order = Order(
        files.checks, (classroom.pk, rows, extension, separator_for(request)), classroom.pk
    )
    back = reverse("checks:list", args=[classroom.pk])
    return deliver(request, order, f"{title} {classroom}", extension, back=back)


@teacher_page
def pupil_data(request: HttpRequest, pupil_id: int) -> HttpResponseBase:
    pupil = pupil_for(request, pupil_id)
    order = Order(files.pupil_data, (pupil.pk,), pupil.classroom_id, _queue_for(pupil=pupil))
    back = reverse("classrooms:pupil", args=[pupil.pk])
    return deliver(request, order, f"{_('All data')} {pupil}", "xlsx", back=back)


def _queue_for(**answers: object) -> Queue:
    are_many = Answer.objects.filter(**answers)[MANY_ANSWERS:].exists()
    return Queue.LONG if are_many else Queue.SHORT
