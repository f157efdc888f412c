from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Count, Max, Q
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from lessons.classrooms import classes, names
from lessons.classrooms.access import classroom_for, teacher_action, teacher_of, teacher_page
from lessons.classrooms.forms.classes import GRADES, ClassForm, NewClassForm, NextYearForm
from lessons.common.forms import posted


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


@teacher_page
def code(request: HttpRequest, classroom_id: int) -> HttpResponse:
    classroom = classroom_for(request, classroom_id)
    classes.change_class(classroom, code_shown_at=timezone.now())
    context = {"classroom": classroom, "path": f"{reverse('signin:start')}?code={classroom.code}"}
    return render(request, "classrooms/code.html", context)


@teacher_action
def new_code(request: HttpRequest, classroom_id: int) -> HttpResponse:
    classes.change_code(classroom_for(request, classroom_id))
    messages.success(request, _("The class has a new code. Print the login cards again."))
    return redirect("classrooms:code", classroom_id)
