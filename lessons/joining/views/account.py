"""An account's own pages. They need no mail server."""

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from lessons.accounts.forms import OwnPasswordForm
from lessons.accounts.models import Teacher
from lessons.classrooms import erasure
from lessons.classrooms.access import adult_of, teacher_page
from lessons.classrooms.models import Classroom, Erasure
from lessons.classrooms.views.confirming import Confirmation, say_too_late
from lessons.classrooms.views.erasure import PATIENCE_SECONDS, progress_page
from lessons.common.jobs.views import deliver
from lessons.common.web import page_or_form
from lessons.joining import leaving, links
from lessons.joining.export import order_for

ACCOUNT = "joining:account"
# In the session of the device that erased an account: the numbers of its erasures.
ERASURES_KEY = "erasures"


@teacher_page
def account(request: HttpRequest) -> HttpResponse:
    return render(request, "joining/account.html")


@login_required
@page_or_form
def remove_email(request: HttpRequest) -> HttpResponse:
    teacher = adult_of(request)
    confirmation, form = Confirmation(request, teacher.email), OwnPasswordForm(request)
    if not teacher.email or (confirmation.is_answered and not confirmation.holds):
        say_too_late(request)
        return redirect(ACCOUNT)
    if confirmation.holds and form.is_valid():
        links.set_email(teacher, "")
        messages.success(request, _("Your email address is removed."))
        return redirect(ACCOUNT)
    return confirmation.ask("joining/remove_email.html", {"form": form})


@teacher_page
def export(request: HttpRequest) -> HttpResponseBase:
    teacher = adult_of(request)
    name = f"{_('All data')} {teacher}"
    return deliver(request, order_for(teacher), name, "zip", back=reverse(ACCOUNT))


@login_required
@page_or_form
def erase(request: HttpRequest) -> HttpResponse:
    teacher = adult_of(request)
    outcome = leaving.Outcome.for_account(teacher)
    if outcome.is_last_head:
        return render(request, "joining/last_head.html")
    confirmation, form = Confirmation(request, outcome.losses), OwnPasswordForm(request)
    if not confirmation.is_answered or (confirmation.holds and not form.is_valid()):
        expires = erasure.last_backup_expires(next(iter(outcome.erased), Classroom()))
        context = {"form": form, "outcome": outcome, "expires": expires}
        return confirmation.ask("joining/erase.html", context)
    if not (confirmation.holds and (begun := leaving.erase_account(teacher, outcome))):
        return _not_erased(request)
    logout(request)
    request.session[ERASURES_KEY] = [each.pk for each in begun]
    for each in begun:
        erasure.carry_on(each, patience=PATIENCE_SECONDS if each is begun[-1] else 0)
    return redirect("joining:erased")


def _not_erased(request: HttpRequest) -> HttpResponse:
    if Teacher.objects.filter(pk=adult_of(request).pk).exists():
        say_too_late(request, _("Nothing was erased: something has changed. Look again."))
        return redirect("joining:erase")
    logout(request)  # The first of two taps has done it.
    say_too_late(request, _("This account has been erased already."))
    return redirect("signin:front")


@require_safe
def erased(request: HttpRequest) -> HttpResponse:
    begun = Erasure.objects.filter(pk__in=request.session.get(ERASURES_KEY, []))
    return progress_page(request, "joining/erased.html", begun) or redirect("signin:front")
