"""What a teacher does to let pupils in."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from lessons.classrooms import classes, pupils
from lessons.classrooms.access import classroom_for, pupil_for, teacher_action, teacher_page


@teacher_page
def code(request: HttpRequest, classroom_id: int) -> HttpResponse:
    classroom = classroom_for(request, classroom_id)
    classes.change_class(classroom, code_shown_at=timezone.now())
    context = {"classroom": classroom, "path": f"{reverse('signin:start')}?code={classroom.code}"}
    return render(request, "classrooms/code.html", context)


@teacher_action
def unlock(request: HttpRequest, pupil_id: int) -> HttpResponse:
    pupil = pupil_for(request, pupil_id)
    pupils.change_pupil(pupil, failed_tries=0, locked_until=None)
    messages.success(request, _("The pupil can try again now."))
    return redirect("classrooms:pupils", pupil.classroom_id)
