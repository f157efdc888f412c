"""Fetch a check or a copy through the teacher who asks for it. Anyone else's is a 404."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from lessons.checks.models import Check, Copy
from lessons.classrooms.access import teacher_of


def check_for(request: HttpRequest, check_id: int) -> Check:
    checks = Check.objects.select_related("classroom")
    return get_object_or_404(checks, pk=check_id, classroom__teachers=teacher_of(request))


def copy_for(request: HttpRequest, copy_id: int) -> Copy:
    copies = Copy.objects.of_those_present().select_related("of_check__classroom", "pupil")
    return get_object_or_404(copies, pk=copy_id, pupil__classroom__teachers=teacher_of(request))
