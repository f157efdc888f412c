from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from lessons.accounts import teachers
from lessons.accounts.forms import NewTeacherForm
from lessons.classrooms import colleagues
from lessons.classrooms.access import classroom_for, invitation_for, teacher_action, teacher_of
from lessons.classrooms.forms.classes import CoTeacherForm
from lessons.classrooms.models import Invitation
from lessons.common.forms import Form, posted, refusals_on


@login_required
def class_teachers(request: HttpRequest, classroom_id: int) -> HttpResponse:
    classroom = classroom_for(request, classroom_id)
    form = CoTeacherForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            colleagues.add_teacher(classroom, form.cleaned_data["username"])
            return redirect("classrooms:teachers", classroom.pk)
    context = {
        "classroom": classroom,
        "form": form,
        "teachers": classroom.teachers.order_by("pk"),
        "invitations": classroom.invitations.alive().order_by("pk"),
    }
    return render(request, "classrooms/teachers.html", context)


@teacher_action
def remove_teacher(request: HttpRequest, classroom_id: int, teacher_id: int) -> HttpResponse:
    classroom = classroom_for(request, classroom_id)
    teacher = get_object_or_404(classroom.teachers, pk=teacher_id)
    try:
        colleagues.remove_teacher(classroom, teacher)
    except ValidationError as refusal:
        messages.error(request, refusal.message)
    else:
        if teacher == request.user:
            return redirect("classrooms:list")
    return redirect("classrooms:teachers", classroom.pk)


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


@teacher_action
def withdraw(request: HttpRequest, invitation_id: int) -> HttpResponse:
    invitation = invitation_for(request, invitation_id)
    invitation.delete()
    messages.success(request, _("The invitation no longer works."))
    if invitation.classroom_id:
        return redirect("classrooms:teachers", invitation.classroom_id)
    return redirect("classrooms:invite")


def join(request: HttpRequest, token: str) -> HttpResponse:
    invitations = Invitation.objects.alive().select_related("inviter", "classroom")
    if not (invitation := invitations.filter(token=token).first()):
        return render(request, "accounts/dead_link.html", status=404)
    form = (Form if request.user.is_authenticated else NewTeacherForm)(posted(request))
    if form.is_valid():
        with refusals_on(form):
            if isinstance(form, NewTeacherForm):
                teachers.sign_in(request, colleagues.accept_as_newcomer(invitation, *form.account))
            else:
                colleagues.accept(invitation, teacher_of(request))
            return redirect("classrooms:list")
    return render(request, "classrooms/join.html", {"invitation": invitation, "form": form})
