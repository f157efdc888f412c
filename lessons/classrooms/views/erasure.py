from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from lessons.classrooms import erasure
from lessons.classrooms.access import classroom_for, pupil_for
from lessons.classrooms.forms.classes import EraseClassForm
from lessons.classrooms.models import Classroom, Pupil
from lessons.classrooms.views.confirming import Confirmation, confirming, say_too_late
from lessons.common.forms import posted


@confirming()
def erase_pupil(request: HttpRequest, pupil_id: int) -> HttpResponse:
    pupil = pupil_for(request, pupil_id)
    classroom = pupil.classroom
    confirmation = Confirmation(request, classroom.pk)
    if not confirmation.is_answered:
        context = {"pupil": pupil, "tab": "classrooms:pupils", **_about_backups(classroom)}
        return confirmation.ask("classrooms/confirm/erase_pupil.html", context)
    if confirmation.holds:
        _erase(request, pupil, classroom)
    else:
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
        _erase(request, classroom, classroom)
        return redirect("classrooms:list")
    context = {"form": form, "size": len(everyone), **_about_backups(classroom)}
    return confirmation.ask("classrooms/confirm/erase_class.html", context)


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
