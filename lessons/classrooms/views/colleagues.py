from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from lessons.accounts import teachers
from lessons.accounts.forms import NewTeacherForm
from lessons.classrooms import colleagues
from lessons.classrooms.access import (
    adult_of,
    classroom_for,
    invitation_for,
    teacher_action,
    teacher_of,
)
from lessons.classrooms.class_names import labels_for
from lessons.classrooms.forms.classes import CoTeacherForm
from lessons.classrooms.models import Classroom, Invitation
from lessons.classrooms.views.confirming import Confirmation, confirming, say_done, say_too_late
from lessons.common.forms import Form, posted, refusals_on

SPENT = gettext_lazy("Nothing was changed: this invitation had been used or revoked already.")
SETTINGS_TAB = {"tab": "classrooms:settings"}


@login_required
def class_teachers(request: HttpRequest, classroom_id: int) -> HttpResponse:
    classroom = classroom_for(request, classroom_id)
    form = CoTeacherForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            colleagues.add_teacher(classroom, form.cleaned_data["username"])
            say_done(request, _("Your colleague now finds this class under “My classes”."))
            return redirect("classrooms:teachers", classroom.pk)
    context = {
        "classroom": classroom,
        "form": form,
        "teachers": classroom.teachers.order_by("pk"),
        "invitations": classroom.invitations.alive().order_by("pk"),
    }
    return render(request, "classrooms/teachers.html", context)


@confirming(if_gone="classrooms:teachers")
def remove_teacher(request: HttpRequest, classroom_id: int, teacher_id: int) -> HttpResponse:
    classroom = classroom_for(request, classroom_id)
    places = Classroom.teachers.through.objects.filter(classroom=classroom).order_by("pk")
    place = get_object_or_404(places, teacher=teacher_id)
    teacher = get_object_or_404(classroom.teachers, pk=teacher_id)
    invitations = list(classroom.invitations.alive().order_by("pk").values_list("pk", flat=True))
    # A teacher who has been added again has a new place, which an old form does not take away.
    confirmation, form = Confirmation(request, (place.pk, invitations)), Form(posted(request))
    if confirmation.is_answered:
        with refusals_on(form):
            if not (confirmation.holds and colleagues.remove_teacher(classroom, teacher)):
                say_too_late(request)
            elif teacher == request.user:
                say_done(request, _("You have left the class. Its teachers can add you again."))
                return redirect("classrooms:list")
            else:
                news = _("The teacher is removed. To undo it, add the login %(login)s again.")
                say_done(request, news % {"login": teacher.username})
            return redirect("classrooms:teachers", classroom.pk)
    context = {
        "classroom": classroom,
        "form": form,
        "teacher": teacher,
        "is_senior": place == places.first(),
        "staying": classroom.teachers.exclude(pk=teacher.pk).order_by("pk"),
        "invitations": invitations,
    }
    page = "leave" if teacher == request.user else "remove_teacher"
    return confirmation.ask(f"classrooms/confirm/{page}.html", context)


@teacher_action
def invite_to_class(request: HttpRequest, classroom_id: int) -> HttpResponse:
    colleagues.invite(teacher_of(request), classroom_for(request, classroom_id))
    return redirect("classrooms:teachers", classroom_id)


@login_required
def invite(request: HttpRequest) -> HttpResponse:
    """Invite a colleague to no class, so that they open their own."""
    teacher = teacher_of(request)
    if request.method == "POST":
        colleagues.invite(teacher)
        return redirect("classrooms:invite")
    invitations = teacher.invitations.alive().filter(classroom=None).order_by("pk")
    return render(request, "classrooms/invite.html", {"invitations": invitations})


@confirming(if_gone="classrooms:teachers", news=SPENT)
def withdraw(request: HttpRequest, invitation_id: int) -> HttpResponse:
    invitation = invitation_for(request, invitation_id)
    confirmation = Confirmation(request, invitation.pk)
    if not confirmation.is_answered:
        context = {"classroom": invitation.classroom, "invitation": invitation}
        return confirmation.ask("classrooms/confirm/withdraw.html", context | SETTINGS_TAB)
    if confirmation.holds and colleagues.withdraw(invitation):
        say_done(request, _("The invitation no longer works."))
    else:
        say_too_late(request, str(SPENT))
    if invitation.classroom_id:
        return redirect("classrooms:teachers", invitation.classroom_id)
    return redirect("classrooms:invite")


def join(request: HttpRequest, token: str) -> HttpResponse:
    invitations = Invitation.objects.alive().select_related("inviter__school", "classroom")
    if not (invitation := invitations.filter(token=token).first()):
        return render(request, "accounts/dead_link.html", status=404)
    if request.user.is_authenticated:
        return _join_with_an_account(request, invitation)
    form = NewTeacherForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            teachers.sign_in(request, colleagues.accept_as_newcomer(invitation, *form.account))
            return redirect("classrooms:list")
    return render(request, "classrooms/join.html", {"invitation": invitation, "form": form})


def _join_with_an_account(request: HttpRequest, invitation: Invitation) -> HttpResponse:
    teacher = adult_of(request)
    try:
        if request.method == "POST":
            colleagues.accept(invitation, teacher)
            return redirect("classrooms:list")
        colleagues.check_may_accept(invitation, teacher)
    except ValidationError as refusal:
        why = refusal.messages[0]
        return render(request, "classrooms/not_invited.html", {"why": why}, status=403)
    moves = teacher.school_id != invitation.inviter.school_id
    context = {"invitation": invitation, "moves": moves, "classes": labels_for(teacher).values()}
    return render(request, "classrooms/join.html", context)
