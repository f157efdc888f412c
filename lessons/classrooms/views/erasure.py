from django.contrib import messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from lessons.classrooms import erasure
from lessons.classrooms.access import adult_of, classroom_for, pupil_for, teacher_page
from lessons.classrooms.forms.classes import EraseClassForm
from lessons.classrooms.models import Classroom, Erasure, Pupil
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
    begun = adult_of(request).erasures.filter(pk=erasure_id)
    if not (page := progress_page(request, "classrooms/erasure.html", begun)):
        raise Http404
    return page


def progress_page(
    request: HttpRequest, template: str, begun: QuerySet[Erasure]
) -> HttpResponse | None:
    """Take up the first that is unfinished, and show how far they are. None if there are none."""
    unfinished, context = begun.filter(finished_at=None), dict[str, object]()
    if first := unfinished.first():
        job = erasure.carry_on(first, patience=0, unless_tried_within=RETRY_SECONDS)
        context = {"state": job.state, "percent": job.percent}
    if not (shown := unfinished.first() or begun.last()):
        return None
    context |= {"erasure": shown, "expires": erasure.last_backup_expires(shown)}
    response = render(request, template, context)
    if not shown.finished_at:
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
