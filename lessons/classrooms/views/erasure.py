from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from lessons.classrooms import erasure
from lessons.classrooms.access import adult_of, classroom_for, pupil_for, teacher_page
from lessons.classrooms.forms.classes import EraseClassForm
from lessons.classrooms.models import Classroom, Pupil
from lessons.classrooms.views.confirming import Confirmation, confirming, say_too_late
from lessons.common.forms import posted
from lessons.common.jobs.views import REFRESH_SECONDS

# A short record is erased within this, and its teacher sees no page of progress.
PATIENCE_SECONDS = 6
# So long the page shows a failure, before it has the erasure tried again.
RETRY_SECONDS = 15


@confirming()
def erase_pupil(request: HttpRequest, pupil_id: int) -> HttpResponse:
    pupil = pupil_for(request, pupil_id)
    classroom = pupil.classroom
    confirmation = Confirmation(request, classroom.pk)
    if not confirmation.is_answered:
        context = {"pupil": pupil, "tab": "classrooms:pupils", **_about_backups(classroom)}
        return confirmation.ask("classrooms/confirm/erase_pupil.html", context)
    if confirmation.holds:
        return erase_and_tell(request, pupil, redirect("classrooms:pupils", classroom.pk))
    say_too_late(request)
    return redirect("classrooms:pupils", classroom.pk)


@confirming()
def erase_class(request: HttpRequest, classroom_id: int) -> HttpResponse:
    classroom = classroom_for(request, classroom_id)
    everyone = list(classroom.pupils.order_by("pk").values_list("pk", flat=True))
    confirmation = Confirmation(request, everyone)
    form = EraseClassForm(classroom, posted(request))
    if confirmation.is_answered and not confirmation.holds:
        say_too_late(request, _("Nothing was erased: the list of pupils has changed. Look again."))
        return redirect("classrooms:erase_class", classroom.pk)
    if confirmation.holds and form.is_valid():
        return erase_and_tell(request, classroom, redirect("classrooms:list"))
    context = {"form": form, "size": len(everyone), **_about_backups(classroom)}
    return confirmation.ask("classrooms/confirm/erase_class.html", context)


@teacher_page
def progress(request: HttpRequest, erasure_id: int) -> HttpResponse:
    begun = get_object_or_404(adult_of(request).erasures, pk=erasure_id)
    context: dict[str, object] = {"erasure": begun}
    if not begun.finished_at:
        job = erasure.carry_on(begun, patience=0, unless_tried_within=RETRY_SECONDS)
        context |= {"state": job.state, "percent": job.percent}
        begun.refresh_from_db()
    context["expires"] = erasure.last_backup_expires(begun)
    response = render(request, "classrooms/erasure.html", context)
    if not begun.finished_at:
        response["Refresh"] = REFRESH_SECONDS
    return response


def _about_backups(classroom: Classroom) -> dict[str, object]:
    return {"classroom": classroom, "expires": erasure.last_backup_expires(classroom)}


def erase_and_tell(
    request: HttpRequest, subject: Pupil | Classroom, onward: HttpResponse
) -> HttpResponse:
    begun = erasure.begin(subject, adult_of(request))
    erasure.carry_on(begun, patience=PATIENCE_SECONDS)
    begun.refresh_from_db()
    if not begun.finished_at:
        return redirect("classrooms:erasure", begun.pk)
    context = {"expires": erasure.last_backup_expires(begun)}
    backups = render_to_string("classrooms/parts/backups.html", context).strip()
    messages.success(request, f"{_('Erased for good.')} {backups}")
    return onward
