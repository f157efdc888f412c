from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from lessons.classrooms import assigning
from lessons.classrooms.access import assignment_for, classroom_for, teacher_action, teacher_page
from lessons.classrooms.forms.assignments import AssignmentForm, QuickForm, TargetForm
from lessons.common.forms import own_path, posted, refusals_on

ENDED_SHOWN = 20


@teacher_page
def assignments(request: HttpRequest, classroom_id: int) -> HttpResponse:
    classroom = classroom_for(request, classroom_id)
    given = classroom.assignments.for_those_present().select_related("group", "pupil")
    context = {
        "classroom": classroom,
        "open": given.filter(ended_at=None).order_by("-pk"),
        "ended": given.exclude(ended_at=None).order_by("-ended_at", "-pk")[:ENDED_SHOWN],
        "has_begun": classroom.pupils.exclude(last_seen=None).exists(),
    }
    return render(request, "classrooms/assignments.html", context)


@login_required
def assign(request: HttpRequest, classroom_id: int) -> HttpResponse:
    """The form for a new assignment. Another page may fill it in through the query string."""
    classroom = classroom_for(request, classroom_id)
    initial = {**request.GET.dict(), "tables": request.GET.getlist("tables")}
    initial.pop("due", None)
    form = AssignmentForm(classroom, posted(request), initial=initial)
    if form.is_valid():
        with refusals_on(form):
            assigning.assign(form.assignment)
            messages.success(request, _("Assigned."))
            return redirect("classrooms:assignments", classroom.pk)
    return render(request, "classrooms/assign.html", {"classroom": classroom, "form": form})


@teacher_action
def assign_quickly(request: HttpRequest, classroom_id: int) -> HttpResponse:
    classroom = classroom_for(request, classroom_id)
    form = QuickForm(classroom, request.POST)
    if form.is_valid():
        with refusals_on(form):
            assigning.assign_all(form.assignments, form.cleaned_data["instead_of"])
    if form.errors:
        messages.error(request, _("Nothing was assigned: that page was out of date. Try again."))
    else:
        messages.success(request, _("Assigned."))
    way_back = own_path(request.POST.get("next", ""))
    return redirect(way_back or reverse("classrooms:assignments", args=[classroom.pk]))


@login_required
def assignment_page(request: HttpRequest, assignment_id: int) -> HttpResponse:
    assignment = assignment_for(request, assignment_id)
    classroom = assignment.classroom
    initial = {"goal": assignment.goal, "due": assignment.due}
    form = TargetForm(classroom, posted(request), initial=initial)
    if form.is_valid():
        assigning.change_target(assignment, **form.cleaned_data)
        messages.success(request, _("Saved."))
        return redirect("classrooms:assignments", classroom.pk)
    context = {"classroom": classroom, "assignment": assignment, "form": form}
    return render(
        request, "classrooms/assignment.html", {**context, "tab": "classrooms:assignments"}
    )


@teacher_action
def end(request: HttpRequest, assignment_id: int) -> HttpResponse:
    assignment = assignment_for(request, assignment_id)
    assigning.set_ended(assignment, "reopen" not in request.POST)
    return redirect("classrooms:assignments", assignment.classroom_id)
