from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Count, Max, Prefetch, Q
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from lessons.classrooms import classes, names
from lessons.classrooms.access import classroom_for, group_for, is_parent, teacher_of, teacher_page
from lessons.classrooms.class_names import labels_for
from lessons.classrooms.forms.classes import ClassForm, GroupForm, NewClassForm, NextYearForm
from lessons.classrooms.models import Classroom, Group, Pupil
from lessons.classrooms.models.pupils import in_register_order
from lessons.classrooms.pupils import pupils_of
from lessons.classrooms.views.confirming import Confirmation, confirming, say_done, say_too_late
from lessons.common.forms import posted, refusals_on

GROUPS_TAB = {"tab": "classrooms:groups"}


@login_required
def class_list(request: HttpRequest) -> HttpResponse:
    """Every sign-in leads here, and from here a parent is led on."""
    if is_parent(request):
        return redirect("families:home")
    teacher = teacher_of(request)
    form = NewClassForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            to_twelve = classes.usual_tables_go_to_twelve()
            classroom = classes.open_class(teacher, **form.cleaned_data, tables_to_twelve=to_twelve)
            return redirect("classrooms:add_pupils", classroom.pk)
    own = teacher.classrooms.annotate(
        size=Count("pupils", filter=Q(pupils__is_archived=False)),
        last_seen=Max("pupils__last_seen"),
    )
    labels = labels_for(teacher)
    found = sorted(own, key=lambda each: (names.sort_key(each.name), each.pk))
    context = {
        "form": form,
        "classes": found,
        "erasures": teacher.erasures.filter(finished_at=None),
        "sharing_a_name": [each for each, label in labels.items() if label != each.name],
    }
    return render(request, "classrooms/list.html", context)


@login_required
def settings(request: HttpRequest, classroom_id: int) -> HttpResponse:
    classroom = classroom_for(request, classroom_id)
    form = ClassForm(posted(request), initial=model_to_dict(classroom, ClassForm.base_fields))
    if form.is_valid():
        with refusals_on(form):
            classes.save_settings(teacher_of(request), classroom, **form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect("classrooms:settings", classroom.pk)
    given = classroom.assignments.for_those_present().filter(ended_at=None).order_by("pk")
    not_given = [each for each in given if each.lacks_its_tables]
    context = {"classroom": classroom, "form": form, "not_given": not_given}
    return render(request, "classrooms/settings.html", context)


@confirming()
def next_year(request: HttpRequest, classroom_id: int) -> HttpResponse:
    classroom = classroom_for(request, classroom_id)
    confirmation = Confirmation(request, classroom.carried_over_at)
    form = NextYearForm(classroom, posted(request))
    if confirmation.is_answered and not confirmation.holds:
        return _year_has_begun(request, classroom)
    if confirmation.holds and form.is_valid():
        with refusals_on(form):
            return _begin_year(request, classroom, form)
    began = classroom.carried_over_at
    context = {
        "classroom": classroom,
        "form": form,
        "began_on": classroom.day_of(began) if began and "once_more" in form.fields else None,
    }
    return confirmation.ask("classrooms/confirm/next_year.html", context)


def _begin_year(request: HttpRequest, classroom: Classroom, form: NextYearForm) -> HttpResponse:
    name, grade, leaving = form.cleaned_data["name"], form.cleaned_data["grade"], form.leaving
    if not classes.carry_over(teacher_of(request), classroom, name, grade, leaving):
        return _year_has_begun(request, classroom)
    news = _("The class is ready for the new year.")
    if count := len(leaving):
        archived = ngettext(
            "%(count)d pupil went to the archive.", "%(count)d pupils went to the archive.", count
        )
        news = f"{news} {archived % {'count': count}}"
    say_done(request, news, _("Assign a league"), reverse("assignments:new", args=[classroom.pk]))
    return redirect("classrooms:pupils", classroom.pk)


def _year_has_begun(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    say_too_late(request, _("The class is in its new year already, so it was not moved on again."))
    return redirect("classrooms:pupils", classroom.pk)


@confirming()
def new_code(request: HttpRequest, classroom_id: int) -> HttpResponse:
    classroom = classroom_for(request, classroom_id)
    confirmation = Confirmation(request, classroom.code)
    if not confirmation.is_answered:
        context = {"classroom": classroom, "tab": "reports:live", "size": len(pupils_of(classroom))}
        return confirmation.ask("classrooms/confirm/new_code.html", context)
    if confirmation.holds and classes.change_code(classroom):
        news = _("The class has a new code. Print the login cards again.")
        say_done(request, news, _("Login cards"), reverse("paper:login_cards", args=[classroom.pk]))
    else:
        say_too_late(request, _("The class has a new code already, so it was not changed again."))
    return redirect("classrooms:code", classroom.pk)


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


@confirming(if_gone="classrooms:groups")
def disband(request: HttpRequest, group_id: int) -> HttpResponse:
    group = group_for(request, group_id)
    classroom, assignments = group.classroom, list(group.assignments.order_by("pk"))
    confirmation = Confirmation(request, [each.pk for each in assignments])
    if not confirmation.is_answered:
        context = {"classroom": classroom, "group": group, "assignments": assignments}
        return confirmation.ask("classrooms/confirm/disband.html", context | GROUPS_TAB)
    if not (confirmation.holds and classes.disband(group)):
        say_too_late(request)
    elif any(each.ended_at is None for each in assignments):
        news = _(
            "The group and its assignments are removed. Check that its pupils still have work."
        )
        say_done(request, news, _("Assignments"), reverse("assignments:list", args=[classroom.pk]))
    else:
        say_done(request, _("The group is removed."))
    return redirect("classrooms:groups", classroom.pk)


def _edit_group(request: HttpRequest, group: Group, initial: dict[str, object]) -> HttpResponse:
    form = GroupForm(group.classroom, posted(request), initial=initial)
    if form.is_valid():
        with refusals_on(form):
            group.name = form.cleaned_data["name"]
            classes.save_group(group, form.cleaned_data["pupils"])
            return redirect("classrooms:groups", group.classroom_id)
    context = {"classroom": group.classroom, "group": group, "form": form}
    return render(request, "classrooms/group.html", context | GROUPS_TAB)
