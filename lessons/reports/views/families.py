from functools import wraps
from http import HTTPStatus

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from lessons.classrooms.access import classroom_for, pupil_for, teacher_page
from lessons.classrooms.models import Pupil
from lessons.classrooms.pupils import pupils_of
from lessons.common.jobs.store import Order
from lessons.common.jobs.views import deliver
from lessons.common.web import View
from lessons.creatures.book import book_of
from lessons.reports import files
from lessons.reports.parents.report import family_reports
from lessons.reports.weeks import known_by_week

PRIVATE = {"Referrer-Policy": "no-referrer", "X-Robots-Tag": "noindex, nofollow, noarchive"}


def by_private_link(view: View) -> View:
    """Call the view with the link's child, and keep the link from going any further."""

    @wraps(view)
    def guarded(request: HttpRequest, token: str) -> HttpResponseBase:
        # With no referrer a form fails the CSRF check, so here a link switches the language.
        if (language := request.GET.get("language")) in dict(settings.LANGUAGES):
            translation.activate(str(language))
        children = Pupil.objects.select_related("classroom").filter(is_archived=False)
        if pupil := children.filter(parent_link__token=token).first():
            response = view(request, pupil)
        else:
            response = render(request, "reports/parent_gone.html", status=HTTPStatus.NOT_FOUND)
        for header, value in PRIVATE.items():
            response[header] = value
        return response

    return guarded


@require_safe
@by_private_link
def parent(request: HttpRequest, pupil: Pupil) -> HttpResponseBase:
    return report_page(request, pupil, "reports/parent.html")


@require_safe
@by_private_link
def own_pdf(request: HttpRequest, pupil: Pupil) -> HttpResponseBase:
    return report_pdf_of(request, pupil, pupil.full_name, back="./")


@teacher_page
def preview(request: HttpRequest, pupil_id: int) -> HttpResponse:
    return report_page(request, pupil_for(request, pupil_id), "reports/parent_preview.html")


@teacher_page
def parent_pdf(request: HttpRequest, pupil_id: int) -> HttpResponseBase:
    pupil = pupil_for(request, pupil_id)
    return report_pdf_of(
        request, pupil, str(pupil), back=reverse("reports:parent_preview", args=[pupil.pk])
    )


@teacher_page
def parents(request: HttpRequest, classroom_id: int) -> HttpResponse:
    classroom = classroom_for(request, classroom_id)
    reports = family_reports(classroom, pupils_of(classroom))
    context = {
        "classroom": classroom,
        "reports": reports,
        "lacks_links": not all(each.address for each in reports),
    }
    return render(request, "reports/parents.html", context)


@teacher_page
def parents_pdf(request: HttpRequest, classroom_id: int) -> HttpResponseBase:
    classroom = classroom_for(request, classroom_id)
    back = reverse("reports:parents", args=[classroom.pk])
    if not pupils_of(classroom):
        return redirect(back)
    order = Order(files.for_families, (classroom.pk,), classroom.pk)
    return deliver(request, order, f"{_('Reports for the families')} {classroom}", "pdf", back=back)


def report_page(request: HttpRequest, pupil: Pupil, template: str) -> HttpResponse:
    [report] = family_reports(pupil.classroom, [pupil])
    context = {
        "classroom": pupil.classroom,
        "tab": "reports:parents",
        "pupil": pupil,
        "report": report,
        "weeks": known_by_week([report.main], report.period)[pupil.pk],
        "book": book_of(pupil, report.main.league),
    }
    return render(request, template, context)


def report_pdf_of(request: HttpRequest, pupil: Pupil, name: str, *, back: str) -> HttpResponseBase:
    order = Order(files.for_families, (pupil.classroom_id, pupil.pk), pupil.classroom_id)
    return deliver(request, order, f"{_('Report for the family')} {name}", "pdf", back=back)
