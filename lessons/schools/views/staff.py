from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from lessons.accounts import teachers
from lessons.accounts.forms import NewPasswordForm
from lessons.classrooms import colleagues
from lessons.classrooms.access import teacher_action, teacher_of, teacher_page
from lessons.classrooms.models import Invitation
from lessons.classrooms.views.colleagues import SPENT
from lessons.classrooms.views.confirming import Confirmation, confirming, say_done, say_too_late
from lessons.common.forms import Form, posted, refusals_on
from lessons.common.web import page_or_form
from lessons.schools import passwords, record, staff
from lessons.schools.access import class_for, colleague_for, invitation_for, school_for
from lessons.schools.classes import by_name, classes_of, zone_of
from lessons.schools.forms import HandOnForm, HeirsForm, SchoolForm
from lessons.schools.totals import FEWEST_PUPILS

TEACHERS = "schools:teachers"


@login_required
@page_or_form
def teachers_page(request: HttpRequest) -> HttpResponse:
    school, head = school_for(request), teacher_of(request)
    form = SchoolForm(posted(request), initial={"name": school.name})
    if form.is_valid():
        staff.rename(school, form.cleaned_data["name"])
        messages.success(request, _("Saved."))
        return redirect(TEACHERS)
    classes = classes_of(school)
    invitations = Invitation.objects.alive().filter(inviter__school=school).order_by("pk")
    context = {
        "school": school,
        "form": form,
        "links": passwords.open_links(head=head),
        "staff": [
            (each, [listed for listed in classes if each in listed.teachers])
            for each in by_name(school.teachers.all())
        ],
        # The others' links are not shown: one to a class would let the head in off the record.
        "invitations": invitations.filter(inviter=head, classroom=None),
        "other_invitations": invitations.exclude(inviter=head, classroom=None).select_related(
            "inviter", "classroom"
        ),
    }
    with timezone.override(zone_of(school)):
        return render(request, "schools/teachers.html", context)


@teacher_action
def invite(request: HttpRequest) -> HttpResponse:
    school_for(request)
    colleagues.invite(teacher_of(request))
    return redirect(TEACHERS)


@confirming(news=SPENT)
def withdraw(request: HttpRequest, invitation_id: int) -> HttpResponse:
    invitation = invitation_for(request, invitation_id)
    confirmation = Confirmation(request, invitation.pk)
    if not confirmation.is_answered:
        return confirmation.ask("schools/confirm/withdraw.html", {})
    if confirmation.holds and colleagues.withdraw(invitation):
        say_done(request, _("The invitation no longer works."))
    else:
        say_too_late(request, str(SPENT))
    return redirect(TEACHERS)


@confirming()
def hand_on(request: HttpRequest, classroom_id: int) -> HttpResponse:
    listed = class_for(request, classroom_id)
    places = staff.places_in(listed.classroom)
    form = HandOnForm(listed, school_for(request).teachers.all(), posted(request))

    def deed() -> bool:
        to, staying = form.cleaned_data["to"], form.cleaned_data["staying"]
        return staff.hand_on(teacher_of(request), listed.classroom, to, staying, places)

    news = _("The class is handed on. Its teachers, old and new, can read who did it and when.")
    return _ask_first(Confirmation(request, places), "hand_on", form, deed, news, listed=listed)


@confirming()
def remove(request: HttpRequest, teacher_id: int) -> HttpResponse:
    head, teacher = teacher_of(request), colleague_for(request, teacher_id)
    if refusal := _refusal(request, lambda: staff.check_removable(head, teacher)):
        return refusal
    alone = colleagues.taught_alone_by(teacher)
    others = list(school_for(request).teachers.exclude(pk=teacher.pk))
    form = HeirsForm(alone, others, posted(request))
    return _ask_first(
        Confirmation(request, [teacher.pk, *(each.pk for each in alone)]),
        "remove",
        form,
        lambda: staff.remove(head, teacher, form.heirs),
        _("The teacher is removed from the school."),
        teacher=teacher,
        has_classes=teacher.classrooms.exists(),
    )


@confirming()
def reset(request: HttpRequest, teacher_id: int) -> HttpResponse:
    head, teacher = teacher_of(request), colleague_for(request, teacher_id)
    if refusal := _refusal(request, lambda: passwords.check_resettable(head, teacher)):
        return refusal
    last = passwords.last_reset_of(teacher)
    return _ask_first(
        Confirmation(request, (teacher.pk, last)),
        "reset",
        Form(posted(request)),
        lambda: passwords.make_link(head, teacher, after=last),
        _("The link is ready. Give it to your colleague, and to nobody else."),
        teacher=teacher,
    )


@confirming()
def make_head(request: HttpRequest, teacher_id: int) -> HttpResponse:
    head, teacher = teacher_of(request), colleague_for(request, teacher_id)
    if teacher.is_head:
        say_too_late(request, _("This colleague is a head already."))
        return redirect(TEACHERS)
    return _ask_first(
        Confirmation(request, (teacher.pk, record.last_change_of_role(teacher))),
        "make_head",
        Form(posted(request)),
        lambda: staff.make_head(head, teacher),
        _("Your colleague is now a head too."),
        teacher=teacher,
    )


@confirming()
def step_down(request: HttpRequest) -> HttpResponse:
    school_for(request)
    head = teacher_of(request)
    if refusal := _refusal(request, lambda: staff.check_may_step_down(head)):
        return refusal
    return _ask_first(
        Confirmation(request, (head.pk, record.last_change_of_role(head))),
        "step_down",
        Form(posted(request)),
        lambda: staff.step_down(head),
        _("You are no longer a head. Your classes stay yours."),
        then="classrooms:list",
        heads=by_name(colleagues.other_heads(head)),
    )


@teacher_page
def record_page(request: HttpRequest) -> HttpResponse:
    """For every teacher: what a head sees and can do, and what one has done."""
    teacher = teacher_of(request)
    school = colleagues.school_of(teacher)
    context = {
        "school": school,
        "heads": by_name(colleagues.heads_of(school)),
        "entries": record.readable_by(teacher),
        "fewest": FEWEST_PUPILS,
    }
    with timezone.override(zone_of(school)):
        return render(request, "schools/record.html", context)


@page_or_form
def new_password(request: HttpRequest, token: str) -> HttpResponse:
    entry = next(iter(passwords.open_links(token=token)), None)
    if not (entry and (teacher := entry.teacher)):
        return render(request, "schools/dead_link.html", status=404)
    form = NewPasswordForm(teacher, posted(request))
    if form.is_valid():
        with refusals_on(form):
            passwords.use_link(entry, teacher, form.cleaned_data["new_password1"])
            teachers.sign_in(request, teacher)
            messages.success(request, _("Your password is changed."))
            return redirect("classrooms:list")
    return render(request, "schools/new_password.html", {"form": form, "teacher": teacher})


def _refusal(request: HttpRequest, check: Callable[[], None]) -> HttpResponse | None:
    """There is no use in asking first about what would be refused."""
    try:
        check()
    except ValidationError as refusal:
        messages.error(request, refusal.messages[0])
        return redirect(TEACHERS)
    return None


def _ask_first(
    confirmation: Confirmation,
    page: str,
    form: Form,
    deed: Callable[[], bool],
    news: str,
    then: str = TEACHERS,
    **context: Any,
) -> HttpResponse:
    """``deed`` returns False if it came too late."""
    request = confirmation.request
    if confirmation.is_answered and not confirmation.holds:
        say_too_late(request)
        return redirect(TEACHERS)
    if confirmation.holds and form.is_valid():
        with refusals_on(form):
            if deed():
                say_done(request, news)
            else:
                say_too_late(request)
            return redirect(then)
    return confirmation.ask(f"schools/confirm/{page}.html", {"form": form, **context})
