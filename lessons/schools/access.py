"""Fetch an object through the head who asks for it. Another school's is a 404."""

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from lessons.accounts.models import School, Teacher
from lessons.classrooms.access import teacher_of
from lessons.classrooms.colleagues import school_of
from lessons.classrooms.models import Invitation
from lessons.schools.classes import Listed, classes_of


def school_for(request: HttpRequest) -> School:
    """The school of which the signed-in teacher is a head."""
    head = teacher_of(request)
    if not head.is_head:
        raise Http404
    return school_of(head)


def colleague_for(request: HttpRequest, teacher_id: int) -> Teacher:
    return get_object_or_404(school_for(request).teachers, pk=teacher_id)


def class_for(request: HttpRequest, classroom_id: int) -> Listed:
    for listed in classes_of(school_for(request)):
        if listed.classroom.pk == classroom_id:
            return listed
    raise Http404


def invitation_for(request: HttpRequest, invitation_id: int) -> Invitation:
    return get_object_or_404(Invitation, inviter__school=school_for(request), pk=invitation_id)
