from collections.abc import Iterator

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from lessons.classrooms.access import classroom_for, teacher_of
from lessons.classrooms.forms.lists import ListForm
from lessons.classrooms.importing import Imported, import_list
from lessons.classrooms.models import Classroom
from lessons.classrooms.preview import Preview
from lessons.common.forms import posted


@login_required
def add_pupils(request: HttpRequest, classroom_id: int) -> HttpResponse:
    """The preview sends its list here again with each tap. Only its `save` button saves."""
    classroom = classroom_for(request, classroom_id)
    form = ListForm(posted(request), request.FILES or None)
    if not form.is_valid():
        return render(request, "classrooms/add_pupils.html", {"classroom": classroom, "form": form})
    preview = Preview(form.cleaned_data["given"], classroom, teacher_of(request), request.POST)
    error = preview.given.refusal
    if "save" in request.POST:
        try:
            return _save(request, classroom, preview)
        except ValidationError as refusal:
            error = str(refusal.message)
    context = {"classroom": classroom, "preview": preview, "error": error}
    return render(request, "classrooms/preview.html", context)


def _save(request: HttpRequest, classroom: Classroom, preview: Preview) -> HttpResponse:
    if not preview.is_as_sent:
        raise ValidationError(_("The text has changed, so it was read again. Check the names."))
    if any(entry.fault for entry in preview.named):
        raise ValidationError(_("Correct or untick the marked names."))
    new = [entry.as_stored for entry in preview.named if entry.is_chosen]
    same = [(e.known, e.as_stored) for e in preview.named if e.known and e.is_same]
    if preview.has_lost_a_tick and new:
        raise ValidationError(
            _("The class has changed since this page was opened. Check the ticks.")
        )
    if not (new or same or any(entry.known for entry in preview.named)):
        raise ValidationError(_("Nobody is ticked."))
    if news := list(_news(import_list(classroom, new, same, seen=preview.seen))):
        messages.success(request, " ".join(news))
    else:
        messages.info(request, _("Nobody new was added."))
    return redirect("classrooms:pupils", classroom.pk)


def _news(done: Imported) -> Iterator[str]:
    if count := done.added:
        yield ngettext("%(count)d pupil added.", "%(count)d pupils added.", count) % {
            "count": count
        }
    if done.renamed:
        yield _("Renamed: %d. Their login cards still work.") % done.renamed
    if done.returned:
        yield _("Back from the archive: %d.") % done.returned
