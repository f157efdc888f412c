"""What a teacher does to let pupils in."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from lessons.classrooms.access import classroom_for, pupil_for, teacher_action, teacher_page
from lessons.classrooms.signin import codes, lock_outs
from lessons.common.forms import own_path


@teacher_page
def code(request: HttpRequest, classroom_id: int) -> HttpResponse:
    classroom = classroom_for(request, classroom_id)
    codes.note_shown(classroom)
    path = reverse("signin:start", query={"code": classroom.code})
    context = {"classroom": classroom, "path": path, "tab": "reports:live"}
    return render(request, "classrooms/code.html", context)


@teacher_action
def unlock(request: HttpRequest, pupil_id: int) -> HttpResponse:
    pupil = pupil_for(request, pupil_id)
    # The news has no name, as erasing a pupil does not reach the session.
    if lock_outs.unlock(pupil):
        messages.success(request, _("The pupil can try again now."))
    else:
        messages.info(request, _("There was no lock-out to lift."))
    return _go_back(request, pupil.classroom_id)


@teacher_action
def unlock_class(request: HttpRequest, classroom_id: int) -> HttpResponse:
    if count := lock_outs.unlock_class(classroom_for(request, classroom_id)):
        done = ngettext(
            "%(count)d pupil can try again now.", "%(count)d pupils can try again now.", count
        )
        messages.success(request, done % {"count": count})
    else:
        messages.info(request, _("Nobody is locked out now."))
    return _go_back(request, classroom_id)


def _go_back(request: HttpRequest, classroom_id: int) -> HttpResponse:
    pressed_on = own_path(request.POST.get("next", ""))
    return redirect(pressed_on or reverse("classrooms:pupils", args=[classroom_id]))
