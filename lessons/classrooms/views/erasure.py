from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from lessons.classrooms import erasure, names
from lessons.classrooms.access import classroom_for, pupil_for
from lessons.classrooms.models import Classroom, Pupil


@login_required
def erase_pupil(request: HttpRequest, pupil_id: int) -> HttpResponse:
    pupil = pupil_for(request, pupil_id)
    classroom = pupil.classroom
    if request.method == "POST":
        _erase(request, pupil, classroom)
        return redirect("classrooms:pupils", classroom.pk)
    context = {"pupil": pupil, "tab": "classrooms:pupils", **_about_backups(classroom)}
    return render(request, "classrooms/erase_pupil.html", context)


@login_required
def erase_class(request: HttpRequest, classroom_id: int) -> HttpResponse:
    classroom = classroom_for(request, classroom_id)
    typed = request.POST.get("name")
    if typed is not None and names.same_key(typed) == names.same_key(classroom.name):
        _erase(request, classroom, classroom)
        return redirect("classrooms:list")
    context = {"typed": typed, "size": classroom.pupils.count(), **_about_backups(classroom)}
    return render(request, "classrooms/erase_class.html", context)


def _about_backups(classroom: Classroom) -> dict[str, object]:
    return {"classroom": classroom, "expires": erasure.last_backup_expires(classroom)}


def _erase(request: HttpRequest, subject: Pupil | Classroom, classroom: Classroom) -> None:
    backups = render_to_string("classrooms/parts/backups.html", _about_backups(classroom)).strip()
    is_scrubbed = erasure.erase(subject)
    messages.success(request, f"{_('Erased for good.')} {backups}")
    if not is_scrubbed:
        messages.warning(
            request,
            _("The database was busy, so traces may stay in its files until the next erasing."),
        )
