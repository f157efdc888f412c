from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from lessons.classrooms import enrolment
from lessons.classrooms.access import classroom_for
from lessons.classrooms.forms.lists import ListForm, Preview
from lessons.classrooms.models import Classroom
from lessons.common.forms import posted


@login_required
def add_pupils(request: HttpRequest, classroom_id: int) -> HttpResponse:
    classroom = classroom_for(request, classroom_id)
    # The preview's own forms come here too, so that every page's address can be opened again.
    if "seen" in request.POST:
        return _confirm(request, classroom)
    form = ListForm(posted(request), request.FILES or None)
    if form.is_valid():
        preview = Preview.of(form.cleaned_data["listed"], list(classroom.pupils.all()))
        return _show(request, classroom, preview)
    return render(request, "classrooms/add_pupils.html", {"classroom": classroom, "form": form})


def _confirm(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    preview = Preview.from_post(request.POST, list(classroom.pupils.all()))
    if "swap" in request.POST:
        return _show(request, classroom, preview.swapped())
    if preview.is_faulty:
        return _show(request, classroom, preview, _("Correct or untick the marked names."))
    try:
        count = len(enrolment.add_pupils(classroom, preview.chosen, seen=preview.seen))
    except ValidationError as refusal:
        return _show(request, classroom, preview, refusal.message)
    added = ngettext("%(count)d pupil added.", "%(count)d pupils added.", count) % {"count": count}
    messages.success(request, added if count else _("Nobody new was added."))
    return redirect("classrooms:pupils", classroom.pk)


def _show(
    request: HttpRequest, classroom: Classroom, preview: Preview, error: object = ""
) -> HttpResponse:
    context = {"classroom": classroom, "preview": preview, "error": error}
    return render(request, "classrooms/preview.html", context)
