from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from lessons.checks import marking, setting
from lessons.checks.access import check_for, copy_for
from lessons.checks.forms import (
    CheckForm,
    CompareForm,
    MissesForm,
    NewcomersForm,
    RepeatForm,
    WhoForm,
)
from lessons.checks.models import Check, Copy
from lessons.checks.results import Results, compare, copies_of, results_in, wild_answers
from lessons.classrooms.access import classroom_for, teacher_action, teacher_page
from lessons.classrooms.models import Classroom
from lessons.common.forms import posted, refusals_on
from lessons.common.jobs.store import Order
from lessons.common.jobs.views import deliver
from lessons.common.web import whole_number


@teacher_page
def checks(request: HttpRequest, classroom_id: int) -> HttpResponse:
    classroom = classroom_for(request, classroom_id)
    return _render(request, "list", classroom, checks=results_in(classroom))


@login_required
def new(request: HttpRequest, classroom_id: int) -> HttpResponse:
    classroom = classroom_for(request, classroom_id)
    form = CheckForm(classroom, posted(request))
    if form.is_valid():
        with refusals_on(form):
            name, is_open = form.cleaned_data["name"], form.is_on_screens
            check = setting.set_check(classroom, form.pupils, form.terms, name, is_open=is_open)
            if check.size < form.terms.size:
                message = _("No number is asked twice, so the number of questions is %(size)s.")
                messages.info(request, message % {"size": check.size})
            return redirect(check)
    return _render(request, "new", classroom, form=form)


@login_required
def new_timed(request: HttpRequest, classroom_id: int) -> HttpResponse:
    classroom = classroom_for(request, classroom_id)
    form = WhoForm(classroom, posted(request))
    if form.is_valid():
        with refusals_on(form):
            name, is_open = form.cleaned_data["name"], form.is_on_screens
            return redirect(setting.set_tables_check(classroom, form.pupils, name, is_open=is_open))
    return _render(request, "new_timed", classroom, form=form)


@login_required
def repeat(request: HttpRequest, check_id: int) -> HttpResponse:
    check = check_for(request, check_id)
    form = RepeatForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            name = form.cleaned_data["name"]
            return redirect(setting.repeat(check, name, is_open=form.is_on_screens))
    return _render(request, "repeat", check.classroom, check=check, form=form)


@teacher_page
def check_page(request: HttpRequest, check_id: int) -> HttpResponse:
    check = check_for(request, check_id)
    copies, wild = copies_of(check), wild_answers(check)
    earlier = check.classroom.checks.filter(pk__lt=check.pk, **check.terms._asdict())
    return _render(
        request,
        "check",
        check.classroom,
        check=check,
        results=Results(check, copies),
        rows=[(copy, wild.get(copy.pupil_id)) for copy in copies],
        gone=check.copies.count() - len(copies),
        to_mark=marking.next_to_mark(copies),
        earlier=earlier.last(),
        newcomers=NewcomersForm(check),
    )


@teacher_action
def add_pupils(request: HttpRequest, check_id: int) -> HttpResponse:
    check = check_for(request, check_id)
    form = NewcomersForm(check, request.POST)
    if form.is_valid():
        setting.add_pupils(check, form.cleaned_data["pupils"])
        messages.success(request, _("Saved."))
    else:
        messages.error(request, _("Nobody was added. Tick pupils who are in this class."))
    return redirect(check)


@teacher_action
def close(request: HttpRequest, check_id: int) -> HttpResponse:
    check = check_for(request, check_id)
    setting.set_open(check, "reopen" in request.POST)
    return redirect(check)


@login_required
def delete(request: HttpRequest, check_id: int) -> HttpResponse:
    check = check_for(request, check_id)
    if request.method == "POST":
        if setting.delete(check, whole_number(request.POST.get("results"))):
            messages.success(request, _("The check is deleted."))
            return redirect("checks:list", check.classroom_id)
        messages.error(request, _("Nothing was deleted: the results have just changed."))
    results = check.copies.finished().count()
    return _render(request, "delete", check.classroom, check=check, results=results)


@teacher_page
def sheets(request: HttpRequest, check_id: int) -> HttpResponseBase:
    check = check_for(request, check_id)
    order = Order(sheets_file, (check.pk,), check.classroom_id)
    back = reverse("checks:check", args=[check.pk])
    return deliver(request, order, f"{check} {check.classroom}", "pdf", back=back)


def sheets_file(check_id: int) -> bytes:
    from lessons.checks.printout import check_pdf

    check = Check.objects.get(pk=check_id)
    return check_pdf(check, copies_of(check))


@login_required
def mark(request: HttpRequest, copy_id: int) -> HttpResponse:
    copy = copy_for(request, copy_id)
    check, form = copy.of_check, MissesForm(copy, posted(request))
    if form.is_valid():
        with refusals_on(form):
            if "remove" in request.POST:
                marking.remove_marks(copy, form.cleaned_data["seen"])
                messages.success(request, _summary(copy))
                return redirect(check)
            if "absent" in request.POST:
                marking.mark_absent(copy)
            else:
                marking.enter_misses(copy, form.cleaned_data["missed"], form.cleaned_data["seen"])
            messages.success(request, _summary(copy))
            following = marking.next_after(copy)
            return redirect("checks:mark", following.pk) if following else redirect(check)
    seen = marking.stamp(copy)
    return _render(request, "mark", check.classroom, check=check, copy=copy, form=form, seen=seen)


@teacher_page
def comparison(request: HttpRequest, classroom_id: int) -> HttpResponse:
    """Until others are chosen, it is of the last two checks."""
    classroom = classroom_for(request, classroom_id)
    newest = classroom.checks.reverse().values_list("pk", flat=True)[:2]
    last_two = dict(zip(("after", "before"), newest, strict=False))
    if len(last_two) < 2:
        return _render(request, "compare", classroom)
    form = CompareForm(classroom, request.GET or last_two)
    compared = compare(*form.cleaned_data.values()) if form.is_valid() else None
    return _render(request, "compare", classroom, form=form, compared=compared)


def _summary(copy: Copy) -> str:
    result = _("%(right)s of %(asked)s") % copy.score._asdict() if copy.score else copy.status.label
    return _("Saved. %(pupil)s: %(result)s.") % {"pupil": copy.pupil, "result": result}


def _render(request: HttpRequest, page: str, classroom: Classroom, **context: Any) -> HttpResponse:
    context |= {"classroom": classroom, "tab": "checks:list"}
    return render(request, f"checks/{page}.html", context)
