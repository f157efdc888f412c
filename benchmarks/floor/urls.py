from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.template import engines
from django.urls import path

from benchmarks.floor.models import Row
from divozviri_site import urls

LINE = engines["django"].from_string("<p>Saved {{ row.typed }}</p>")


@login_required
def floor(request: HttpRequest) -> HttpResponse:
    """Plain Django throughout, so that tuning the site's own code does not move the baseline."""
    row = Row.objects.create(user=request.user.pk, typed=request.POST["typed"])
    return HttpResponse(LINE.render({"row": row}, request))


urlpatterns = [path("floor/", floor), *urls.urlpatterns]
handler400, handler500 = urls.handler400, urls.handler500
