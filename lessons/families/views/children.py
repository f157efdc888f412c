"""The pages about one child."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from lessons.classrooms import pupils
from lessons.classrooms.access import child_for, teacher_action, teacher_page
from lessons.classrooms.erasure import last_backup_expires
from lessons.classrooms.pictures import PICTURES
from lessons.classrooms.signin import lock_outs
from lessons.classrooms.views.confirming import Confirmation, confirming, say_done, say_too_late
from lessons.classrooms.views.erasure import erase_and_tell
from lessons.common.forms import posted, refusals_on
from lessons.common.jobs.store import Order, Queue
from lessons.common.jobs.views import deliver
from lessons.common.web import page_or_form
from lessons.families import practice
from lessons.families.family import change_child
from lessons.families.forms import ChildForm, PracticeForm
from lessons.reports import files
from lessons.reports.views.families import report_page, report_pdf_of


@teacher_page
def report(request: HttpRequest, pupil_id: int) -> HttpResponse:
    return report_page(request, child_for(request, pupil_id), "families/child.html")


@teacher_page
def report_pdf(request: HttpRequest, pupil_id: int) -> HttpResponseBase:
    child = child_for(request, pupil_id)
    return report_pdf_of(request, child, child.given_name, back="./")


@login_required
@page_or_form
def practise(request: HttpRequest, pupil_id: int) -> HttpResponse:
    child = child_for(request, pupil_id)
    form = PracticeForm(child, posted(request))
    if form.is_valid():
        with refusals_on(form), transaction.atomic():
            practice.choose(child, form.cleaned_data["practice"])
            pupils.change_pupil(child, own_minutes=form.cleaned_data["minutes"])
            messages.success(request, _("Saved."))
            return redirect("families:home")
    return render(request, "families/practice.html", {"child": child, "form": form})


@login_required
@page_or_form
def settings(request: HttpRequest, pupil_id: int) -> HttpResponse:
    child = child_for(request, pupil_id)
    form = ChildForm(child, posted(request))
    if form.is_valid():
        with refusals_on(form):
            change_child(child, **form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect("families:child_settings", child.pk)
    pictures = [(picture, PICTURES[picture]) for picture in child.pictures.split()]
    context = {"child": child, "form": form, "pictures": pictures}
    return render(request, "families/child_settings.html", context)


@teacher_action
def unlock(request: HttpRequest, pupil_id: int) -> HttpResponse:
    child = child_for(request, pupil_id)
    if lock_outs.unlock(child):
        messages.success(request, _("The child can try again now."))
    else:
        messages.info(request, _("There was no lock-out to lift."))
    return redirect("families:child_settings", child.pk)


@confirming()
def new_pictures(request: HttpRequest, pupil_id: int) -> HttpResponse:
    child = child_for(request, pupil_id)
    confirmation = Confirmation(request, child.pictures)
    if not confirmation.is_answered:
        return confirmation.ask("families/confirm/new_pictures.html", {"child": child})
    if confirmation.holds and pupils.reset_pictures(child):
        say_done(request, _("Here are the new pictures. Show them to the child."))
    else:
        say_too_late(request, _("The pictures are new already, so they were not changed again."))
    return redirect("families:child_settings", child.pk)


@teacher_page
def all_data(request: HttpRequest, pupil_id: int) -> HttpResponseBase:
    child = child_for(request, pupil_id)
    order = Order(files.pupil_data, (child.pk,), child.classroom_id, Queue.LONG)
    back = reverse("families:child_settings", args=[child.pk])
    return deliver(request, order, f"{_('All data')} {child}", "xlsx", back=back)


@confirming()
def erase(request: HttpRequest, pupil_id: int) -> HttpResponse:
    child = child_for(request, pupil_id)
    confirmation = Confirmation(request, child.pk)
    if not confirmation.is_answered:
        context = {"child": child, "expires": last_backup_expires(child.classroom)}
        return confirmation.ask("families/confirm/erase_child.html", context)
    if confirmation.holds:
        return erase_and_tell(request, child, redirect("families:home"))
    say_too_late(request)
    return redirect("families:home")
