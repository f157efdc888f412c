from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from lessons.classrooms.models import Assignment, Pupil
from lessons.classrooms.signin.sessions import pupil_required


@pupil_required
def home(request: HttpRequest, pupil: Pupil) -> HttpResponse:
    return render(request, "journey/home.html", {"assignments": Assignment.objects.open_to(pupil)})
