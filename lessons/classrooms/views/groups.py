from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from lessons.classrooms import classes, names
from lessons.classrooms.access import classroom_for, group_for, teacher_action, teacher_page
from lessons.classrooms.forms.classes import GroupForm
from lessons.classrooms.models import Group, Pupil
from lessons.classrooms.models.pupils import in_register_order
from lessons.common.forms import posted, refusals_on


@teacher_page
def groups(request: HttpRequest, classroom_id: int) -> HttpResponse:
    classroom = classroom_for(request, classroom_id)
    members = Prefetch("pupils", Pupil.objects.filter(is_archived=False))
    found = sorted(classroom.groups.prefetch_related(members), key=lambda g: names.sort_key(g.name))
    rows = [(group, in_register_order(group.pupils.all())) for group in found]
    return render(request, "classrooms/groups.html", {"classroom": classroom, "groups": rows})


@login_required
def new_group(request: HttpRequest, classroom_id: int) -> HttpResponse:
    group = Group(classroom=classroom_for(request, classroom_id))
    return _edit(request, group, {})


@login_required
def group_page(request: HttpRequest, group_id: int) -> HttpResponse:
    group = group_for(request, group_id)
    members = list(group.pupils.values_list("pk", flat=True))
    return _edit(request, group, {"name": group.name, "pupils": members})


@teacher_action
def disband(request: HttpRequest, group_id: int) -> HttpResponse:
    group = group_for(request, group_id)
    group.delete()  # Its assignments go too, but the answers given in them stay with the pupils.
    messages.success(request, _("The group is removed."))
    return redirect("classrooms:groups", group.classroom_id)


def _edit(request: HttpRequest, group: Group, initial: dict[str, object]) -> HttpResponse:
    form = GroupForm(group.classroom, posted(request), initial=initial)
    if form.is_valid():
        with refusals_on(form):
            group.name = form.cleaned_data["name"]
            classes.save_group(group, form.cleaned_data["pupils"])
            return redirect("classrooms:groups", group.classroom_id)
    context = {"classroom": group.classroom, "group": group, "form": form}
    return render(request, "classrooms/group.html", {**context, "tab": "classrooms:groups"})
