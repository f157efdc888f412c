"""The pages about the whole family."""

from datetime import timedelta

from django.conf import settings as site
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from lessons.accounts.teachers import is_setup_token
from lessons.answers.models import DailyTotal
from lessons.classrooms.access import family_for, parent_of
from lessons.classrooms.classes import change_class
from lessons.classrooms.models import Classroom
from lessons.classrooms.signin.devices import remember, remembered_family
from lessons.classrooms.signin.pad import by_given_name
from lessons.classrooms.signin.sessions import sign_out
from lessons.classrooms.views.confirming import Confirmation, confirming, say_done, say_too_late
from lessons.common.forms import posted, refusals_on
from lessons.common.web import page_or_form
from lessons.families import family as families
from lessons.families.forms import ChildrenForm, FamilyForm, FirstParentForm
from lessons.families.practice import practice_of
from lessons.reports.parents.report import family_reports

DAYS_SHOWN = 7
# By the button that hands the device over.
WAYS_ON = {"together": "play:together", "referee": "paper:seats"}


@page_or_form
def setup(request: HttpRequest, token: str) -> HttpResponse:
    """One form, from an empty server to the children's creatures."""
    if not is_setup_token(token):
        if remembered_family(request):  # By Back, from the children's page.
            return redirect("signin:front")
        return render(request, "accounts/dead_link.html", status=404)
    account, form = FirstParentForm(posted(request)), ChildrenForm(posted(request))
    if account.is_valid():
        if form.is_valid():
            with refusals_on(form):
                time_zone = form.cleaned_data["time_zone"]
                return _hand_over(
                    request, families.set_up(account.account, form.children, time_zone)
                )
        # A slip in a child's row must not cost the password.
        for name in "new_password1", "new_password2":
            account.fields[name].widget.render_value = True
    return render(request, "families/setup.html", {"account": account, "form": form})


@login_required
@page_or_form
def home(request: HttpRequest) -> HttpResponse:
    parent = parent_of(request)
    family = parent.classrooms.first()
    children = by_given_name(family) if family else []
    if not (family and children):
        return _ask_for_children(request, are_first=True)
    days = [family.today() - timedelta(ago) for ago in reversed(range(DAYS_SHOWN))]
    totals = DailyTotal.objects.filter(pupil__in=children)
    played = set(totals.filter(day__in=days).values_list("pupil", "day"))
    answered = set(totals.values_list("pupil", flat=True).distinct())
    cards = [
        {
            "child": report.pupil,
            "report": report,
            "has_answered": report.pupil.pk in answered,
            "practice": practice_of(report.pupil, report.plan),
            "days": [(day, (report.pupil.pk, day) in played) for day in days],
        }
        for report in family_reports(family, children)
    ]
    context = {"cards": cards, "erasures": parent.erasures.filter(finished_at=None)}
    response = render(request, "families/home.html", context)
    # A laptop is reached only from home. A public server may be opened on anyone's computer.
    return response if site.PUBLIC_URL else remember(response, family)


@login_required
@page_or_form
def add(request: HttpRequest) -> HttpResponse:
    return _ask_for_children(request, are_first=False)


def _ask_for_children(request: HttpRequest, are_first: bool) -> HttpResponse:
    parent, form = parent_of(request), ChildrenForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            family = families.add_children(parent, form.children, form.cleaned_data["time_zone"])
            return (
                _hand_over(request, family) if "play" in request.POST else redirect("families:home")
            )
    context = {"form": form, "are_first": are_first, "has_a_family": parent.classrooms.exists()}
    return render(request, "families/add.html", context)


@login_required
@page_or_form
def hand_over(request: HttpRequest) -> HttpResponse:
    if not (family := parent_of(request).classrooms.first()):
        return redirect("families:home")
    if request.method != "POST":
        return render(request, "families/hand_over.html")
    return _hand_over(request, family)


def _hand_over(request: HttpRequest, family: Classroom) -> HttpResponse:
    sign_out(request)
    return remember(redirect(WAYS_ON.get(request.POST.get("to", ""), "signin:front")), family)


@login_required
@page_or_form
def settings(request: HttpRequest) -> HttpResponse:
    family = family_for(request)
    form = FamilyForm(family, posted(request))
    if form.is_valid():
        change_class(family, **form.cleaned_data)
        messages.success(request, _("Saved."))
        return redirect("families:home")
    return render(request, "families/settings.html", {"form": form})


@confirming()
def forget_devices(request: HttpRequest) -> HttpResponse:
    family = family_for(request)
    confirmation = Confirmation(request, family.code)
    if not confirmation.is_answered:
        return confirmation.ask("families/confirm/forget_devices.html", {})
    is_one_of_them = remembered_family(request) == family
    if confirmation.holds and families.forget_devices(family):
        say_done(request, _("All other devices have forgotten your family."))
    else:
        say_too_late(request)
    response = redirect("families:home")
    return remember(response, family) if is_one_of_them else response
