"""Fetch an object through the adult who asks for it. Anyone else's is a 404.

A school's pages know their reader by ``teacher_of`` and a family's by ``parent_of``. So each kind
of page, a new one too, is closed to the other kind of account.
"""

from typing import cast

from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import Http404, HttpRequest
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


def adult_of(request: HttpRequest) -> Teacher:
    """Whoever is signed in, in a view under ``login_required`` that suits school and home alike."""
    return cast("Teacher", request.user)


def is_parent(request: HttpRequest) -> bool:
    return request.user.is_authenticated and adult_of(request).is_parent


def teacher_of(request: HttpRequest) -> Teacher:
    if is_parent(request):
        raise Http404
    return adult_of(request)


def parent_of(request: HttpRequest) -> Teacher:
    if not is_parent(request):
        raise Http404
    return adult_of(request)


def family_for(request: HttpRequest) -> Classroom:
    return get_object_or_404(Classroom, teachers=parent_of(request))


def child_for(request: HttpRequest, pupil_id: int) -> Pupil:
    return pupil_in_care_of(parent_of(request), pupil_id)


def classroom_for(request: HttpRequest, classroom_id: int) -> Classroom:
    return get_object_or_404(Classroom, pk=classroom_id, teachers=teacher_of(request))


def pupil_for(request: HttpRequest, pupil_id: int) -> Pupil:
    return pupil_in_care_of(teacher_of(request), pupil_id)


def pupil_in_care_of(adult: Teacher, pupil_id: int) -> Pupil:
    pupils = Pupil.objects.select_related("classroom")
    return get_object_or_404(pupils, pk=pupil_id, classroom__teachers=adult)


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
