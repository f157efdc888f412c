from django.http import HttpRequest, HttpResponse
from django.template import engines
from django.urls import path

from benchmarks.floor.models import Row
from divozviri_site import urls
from lessons.classrooms.models import Pupil
from lessons.classrooms.signin.sessions import pupil_required

LINE = engines["django"].from_string("<p>Saved {{ row.typed }}</p>")


@pupil_required
def floor(request: HttpRequest, pupil: Pupil) -> HttpResponse:
    row = Row.objects.create(pupil=pupil.pk, typed=request.POST["typed"])
    return HttpResponse(LINE.render({"row": row}, request))


urlpatterns = [path("floor/", floor), *urls.urlpatterns]
handler500 = urls.handler500
