from django.conf import settings
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from lessons.play.expiry import GUEST_DAYS


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except DatabaseError:
        return HttpResponse("no database\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    context = {"guest_days": GUEST_DAYS, "backup_days": settings.BACKUP_DAYS}
    return render(request, "site/privacy.html", context)
