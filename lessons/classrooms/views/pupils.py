from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from lessons.classrooms import enrolment, pupils
from lessons.classrooms.access import (
    classroom_for,
    pupil_for,
    teacher_action,
    teacher_of,
    teacher_page,
)
from lessons.classrooms.forms.pupils import CommentForm, MoveForm, PupilForm, SupportForm
from lessons.classrooms.models import Assignment, ParentLink, Pupil
from lessons.classrooms.models.pupils import in_register_order
from lessons.classrooms.pictures import PICTURES
from lessons.common.forms import refusals_on


@teacher_page
def roll(request: HttpRequest, classroom_id: int) -> HttpResponse:
    classroom = classroom_for(request, classroom_id)
    everyone = in_register_order(classroom.pupils.prefetch_related("groups"))
    present = [pupil for pupil in everyone if not pupil.is_archived]
    context = {
        "classroom": classroom,
        "pupils": present,
        "shared_names": pupils.shared_names(present),
        "archived": [pupil for pupil in everyone if pupil.is_archived],
        "has_work": classroom.assignments.for_those_present().filter(ended_at=None).exists(),
        "has_begun": any(pupil.last_seen for pupil in everyone),
    }
    return render(request, "classrooms/pupils.html", context)


@login_required
def pupil_page(request: HttpRequest, pupil_id: int) -> HttpResponse:
    """A pupil's page has several forms. The pressed button says which one was sent."""
    pupil = pupil_for(request, pupil_id)
    forms = _forms(request, pupil)
    if (form := forms["name_form"]).is_valid():
        pupils.rename(pupil, **form.cleaned_data)
        return _back(request, pupil, _("Saved."))
    if (form := forms["support_form"]).is_valid():
        pupils.change_support(pupil, **form.cleaned_data)
        return _back(request, pupil, _("Saved."))
    if (form := forms["comment_form"]).is_valid():
        pupils.change_pupil(pupil, **form.cleaned_data)
        return _back(request, pupil, _("Saved."))
    if (form := forms["move_form"]).is_valid():
        with refusals_on(form):
            enrolment.move(pupil, form.cleaned_data["classroom"])
            return _back(request, pupil, _("Moved. The pupil needs this class’s code now."))
    context = {
        **forms,
        "classroom": pupil.classroom,
        "tab": "classrooms:pupils",
        "pupil": pupil,
        "pictures": [(picture, PICTURES[picture]) for picture in pupil.pictures.split()],
        "kept_from": [
            each for each in Assignment.objects.open_to(pupil) if pupil.share_of(each.work).misfit
        ],
        "link": ParentLink.objects.filter(pupil=pupil).first(),
    }
    return render(request, "classrooms/pupil.html", context)


@teacher_action
def reset_pictures(request: HttpRequest, pupil_id: int) -> HttpResponse:
    pupil = pupil_for(request, pupil_id)
    pupils.reset_pictures(pupil)
    return _back(request, pupil, _("Here are the new pictures. The old card no longer works."))


@teacher_action
def archive(request: HttpRequest, pupil_id: int) -> HttpResponse:
    pupil = pupil_for(request, pupil_id)
    pupils.change_pupil(pupil, is_archived="restore" not in request.POST, is_signed_in=False)
    return redirect("classrooms:pupil", pupil.pk)


@teacher_action
def parent_link(request: HttpRequest, pupil_id: int) -> HttpResponse:
    pupil = pupil_for(request, pupil_id)
    if "revoke" in request.POST:
        pupils.revoke_link(pupil)
        return _back(request, pupil, _("The parents’ link no longer works."))
    pupils.link_for(pupil)
    return redirect(reverse("classrooms:pupil", args=[pupil.pk], fragment="parents"))


@teacher_action
def parent_links(request: HttpRequest, classroom_id: int) -> HttpResponse:
    pupils.link_all(classroom_for(request, classroom_id))
    return redirect("reports:parents", classroom_id)


def _forms(request: HttpRequest, pupil: Pupil) -> dict[str, Any]:
    sent = {request.POST.get("form"): request.POST}
    initial = model_to_dict(pupil)
    other_classes = teacher_of(request).classrooms.exclude(pk=pupil.classroom_id).order_by("name")
    return {
        "name_form": PupilForm(sent.get("name"), initial=initial),
        "support_form": SupportForm(sent.get("support"), initial=initial),
        "comment_form": CommentForm(sent.get("comment"), initial=initial),
        "move_form": MoveForm(other_classes, sent.get("move")),
    }


def _back(request: HttpRequest, pupil: Pupil, news: str) -> HttpResponse:
    """Return to the pupil's page. `news` has no name, as erasing does not reach the session."""
    messages.success(request, news)
    return redirect("classrooms:pupil", pupil.pk)
