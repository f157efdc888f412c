"""Giving children's links out, and taking them back. A parent does it for one child at a time."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from lessons.classrooms.access import (
    adult_of,
    classroom_for,
    pupil_in_care_of,
    teacher_action,
    teacher_page,
)
from lessons.classrooms.models import Pupil
from lessons.classrooms.pupils import pupils_of
from lessons.classrooms.views.confirming import Confirmation, confirming, say_done, say_too_late
from lessons.common.forms import own_path
from lessons.common.jobs.store import Order
from lessons.common.jobs.views import deliver
from lessons.homework import files, links
from lessons.homework.models import ChildLink


@teacher_page
def of_class(request: HttpRequest, classroom_id: int) -> HttpResponse:
    classroom = classroom_for(request, classroom_id)
    made = links.in_class(classroom)
    rows = [(pupil, made.get(pupil.pk)) for pupil in pupils_of(classroom)]
    context = {
        "classroom": classroom,
        "tab": "reports:parents",
        "rows": rows,
        "has_links": bool(made),
        "lacks_links": len(made) < len(rows),
    }
    return render(request, "homework/links.html", context)


@teacher_action
def make_all(request: HttpRequest, classroom_id: int) -> HttpResponse:
    classroom = classroom_for(request, classroom_id)
    if settings.PUBLIC_URL:
        links.make(classroom)
    return redirect("homework:links", classroom.pk)


@teacher_action
def make(request: HttpRequest, pupil_id: int) -> HttpResponse:
    pupil = pupil_in_care_of(adult_of(request), pupil_id)
    if settings.PUBLIC_URL:
        links.make(pupil.classroom, only=pupil)
    return redirect(_way_back(request, pupil))


@confirming()
def revoke(request: HttpRequest, pupil_id: int) -> HttpResponse:
    pupil = pupil_in_care_of(adult_of(request), pupil_id)
    link, back = ChildLink.objects.filter(pupil=pupil).first(), _way_back(request, pupil)
    confirmation = Confirmation(request, link and link.token)
    if not confirmation.is_answered:
        if link:
            # A family's page has none of a school's tabs.
            classroom = None if pupil.classroom.is_family else pupil.classroom
            context = {"pupil": pupil, "classroom": classroom, "tab": "reports:parents"}
            return confirmation.ask("homework/revoke.html", context | {"back": back})
        return redirect(back)
    if link and confirmation.holds and links.revoke(link):
        say_done(request, _("The child’s link no longer works."), _("Make a new link"), back)
    else:
        say_too_late(request)
    # To the top of the page, where the news is.
    return redirect(back.partition("#")[0])


@teacher_page
def slips(request: HttpRequest, classroom_id: int) -> HttpResponseBase:
    """A slip for each pupil who has a link, or for those named by ``?pupil=ID``."""
    classroom = classroom_for(request, classroom_id)
    back = reverse("homework:links", args=[classroom.pk])
    if not settings.PUBLIC_URL:
        return redirect(back)
    made, chosen = links.in_class(classroom), request.GET.getlist("pupil")
    ids = sorted(link.pk for pk, link in made.items() if not chosen or str(pk) in chosen)
    if not ids:
        messages.info(request, _("There is no link to print. Make the links first."))
        return redirect(back)
    order = Order(files.slips, (classroom.pk, ids), classroom.pk)
    return deliver(
        request, order, f"{_('Links for playing at home')} {classroom}", "pdf", back=back
    )


def _way_back(request: HttpRequest, pupil: Pupil) -> str:
    own_page = "families:child_settings" if pupil.classroom.is_family else "classrooms:pupil"
    page = own_path(request.GET.get("next", "")) or reverse(own_page, args=[pupil.pk])
    return f"{page.partition('#')[0]}#homework-{pupil.pk}"
