from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Count, Max, Prefetch, Q
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from lessons.classrooms import classes, names
from lessons.classrooms.access import (
    classroom_for,
    group_for,
    teacher_action,
    teacher_of,
    teacher_page,
)
from lessons.classrooms.forms.classes import (
    GRADES,
    ClassForm,
    GroupForm,
    NewClassForm,
    NextYearForm,
)
from lessons.classrooms.models import Group, Pupil
from lessons.classrooms.models.pupils import in_register_order
from lessons.common.forms import posted, refusals_on


@login_required
def class_list(request: HttpRequest) -> HttpResponse:
    teacher = teacher_of(request)
    form = NewClassForm(posted(request))
    if form.is_valid():
        classroom = classes.open_class(teacher, **form.cleaned_data)
        return redirect("classrooms:add_pupils", classroom.pk)
    own = teacher.classrooms.annotate(
        size=Count("pupils", filter=Q(pupils__is_archived=False)),
        last_seen=Max("pupils__last_seen"),
    )
    context = {"form": form, "classes": sorted(own, key=lambda each: names.sort_key(each.name))}
    return render(request, "classrooms/list.html", context)


@login_required
def settings(request: HttpRequest, classroom_id: int) -> HttpResponse:
    classroom = classroom_for(request, classroom_id)
    form = ClassForm(posted(request), initial=model_to_dict(classroom, ClassForm.base_fields))
    if form.is_valid():
        classes.change_class(classroom, **form.cleaned_data)
        messages.success(request, _("Saved."))
        return redirect("classrooms:settings", classroom.pk)
    return render(request, "classrooms/settings.html", {"classroom": classroom, "form": form})


@login_required
def next_year(request: HttpRequest, classroom_id: int) -> HttpResponse:
    classroom = classroom_for(request, classroom_id)
    initial = {
        "name": classes.next_years_name(classroom),
        "grade": min(classroom.grade + 1, GRADES[-1]),
    }
    form = NextYearForm(classroom, posted(request), initial=initial)
    if form.is_valid():
        classes.carry_over(classroom, **form.cleaned_data)
        messages.success(request, _("The class is ready for the new year."))
        return redirect("classrooms:pupils", classroom.pk)
    return render(request, "classrooms/next_year.html", {"classroom": classroom, "form": form})


@teacher_action
def new_code(request: HttpRequest, classroom_id: int) -> HttpResponse:
    classes.change_code(classroom_for(request, classroom_id))
    messages.success(request, _("The class has a new code. Print the login cards again."))
    return redirect("classrooms:code", classroom_id)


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
    return _edit_group(request, group, {})


@login_required
def group_page(request: HttpRequest, group_id: int) -> HttpResponse:
    group = group_for(request, group_id)
    members = list(group.pupils.values_list("pk", flat=True))
    return _edit_group(request, group, {"name": group.name, "pupils": members})


@teacher_action
def disband(request: HttpRequest, group_id: int) -> HttpResponse:
    group = group_for(request, group_id)
    group.delete()  # Its assignments go too, but the answers given in them stay with the pupils.
    messages.success(request, _("The group is removed."))
    return redirect("classrooms:groups", group.classroom_id)


def _edit_group(request: HttpRequest, group: Group, initial: dict[str, object]) -> HttpResponse:
    form = GroupForm(group.classroom, posted(request), initial=initial)
    if form.is_valid():
        with refusals_on(form):
            group.name = form.cleaned_data["name"]
            classes.save_group(group, form.cleaned_data["pupils"])
            return redirect("classrooms:groups", group.classroom_id)
    context = {"classroom": group.classroom, "group": group, "form": form}
    return render(request, "classrooms/group.html", {**context, "tab": "classrooms:groups"})
