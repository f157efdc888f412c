"""Fetch an object through the teacher who asks for it. Anyone else's is a 404."""

from typing import cast

from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST, require_safe

from lessons.accounts.models import Teacher
from lessons.classrooms.models import Assignment, Classroom, Group, Invitation, Pupil
from lessons.common.web import View


def teacher_page(view: View) -> View:
    """Guard a teacher's page that takes no POST."""
    return login_required(require_safe(view))


def teacher_action(view: View) -> View:
    """Guard a teacher's POST-only view. It has no page, so a sign-in never leads back to it."""
    return login_required(require_POST(view), redirect_field_name=None)


def teacher_of(request: HttpRequest) -> Teacher:
    """The signed-in teacher, in a view under ``login_required``."""
    return cast("Teacher", request.user)


def classroom_for(request: HttpRequest, classroom_id: int) -> Classroom:
    return get_object_or_404(Classroom, pk=classroom_id, teachers=teacher_of(request))


def pupil_for(request: HttpRequest, pupil_id: int) -> Pupil:
    pupils = Pupil.objects.select_related("classroom")
    return get_object_or_404(pupils, pk=pupil_id, classroom__teachers=teacher_of(request))


def assignment_for(request: HttpRequest, assignment_id: int) -> Assignment:
    present = Assignment.objects.for_those_present()
    assignments = present.select_related("classroom", "group", "pupil")
    return get_object_or_404(assignments, pk=assignment_id, classroom__teachers=teacher_of(request))


def group_for(request: HttpRequest, group_id: int) -> Group:
    groups = Group.objects.select_related("classroom")
    return get_object_or_404(groups, pk=group_id, classroom__teachers=teacher_of(request))


def invitation_for(request: HttpRequest, invitation_id: int) -> Invitation:
    teacher = teacher_of(request)
    theirs = Q(inviter=teacher) | Q(classroom__in=teacher.classrooms.all())
    return get_object_or_404(Invitation, theirs, pk=invitation_id)
