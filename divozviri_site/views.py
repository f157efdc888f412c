from django.conf import settings
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from divozviri_site import failures
from lessons.common import disk
from lessons.play.expiry import GUEST_DAYS


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    trouble = _why_nothing_is_saved()
    status = 503 if trouble else 200
    return HttpResponse(f"{trouble or 'ok'}\n", content_type="text/plain", status=status)


def _why_nothing_is_saved() -> str:
    if disk.is_full():
        return "disk full"
    try:
        with connection.cursor() as cursor:
            # It changes nothing, but only a database that takes writes lets it run.
            cursor.execute("UPDATE django_migrations SET id = id WHERE id < 0")
    except DatabaseError as error:
        return "read-only database" if failures.is_read_only(error) else "no database"
    return ""


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    context = {"guest_days": GUEST_DAYS, "backup_days": settings.BACKUP_DAYS}
    return render(request, "site/privacy.html", context)
