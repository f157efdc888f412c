from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from lessons.answers.panel import panel_for
from lessons.checks import sitting
from lessons.classrooms.models import Pupil
from lessons.classrooms.signin.sessions import pupil_required
from lessons.common.web import go_to, page_or_form, render_stage


@page_or_form
@pupil_required
def sit(request: HttpRequest, pupil: Pupil, copy_id: int) -> HttpResponse:
    """A check that the teacher has closed, deleted or marked from paper leads home."""
    copy = pupil.check_copies.select_related("of_check").filter(pk=copy_id).first()
    if copy is None:
        return go_to(request, "signin:front")
    verdict = sitting.take(copy, request.POST) if request.method == "POST" else None
    title = pgettext("a short test", "Check")
    if copy.finished_at:
        marked = list(zip(copy.facts, copy.screen_marks, strict=True))
        context = {"marked": marked, "has_misses": not all(copy.screen_marks)}
        return render_stage(request, "checks/ending.html", context, title=title)
    if not sitting.is_waiting(copy):
        return go_to(request, "signin:front")
    panel = copy.round and panel_for(copy.round, verdict, sentence=_("What is the answer?"))
    scene = "checks/question.html" if panel else "checks/beginning.html"
    return render_stage(request, scene, {"copy": copy, "panel": panel}, title=title)
