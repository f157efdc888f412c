"""The pages that send a letter, and those that its link opens. Opening a link uses nothing up."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import PasswordResetConfirmView, PasswordResetView
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from lessons.accounts import teachers, throttle
from lessons.accounts.forms import NewPasswordForm
from lessons.accounts.models import Role
from lessons.accounts.views import HOME
from lessons.classrooms.access import adult_of
from lessons.common.forms import Form, posted, refusals_on
from lessons.common.web import page_or_form
from lessons.joining import links
from lessons.joining.access import need_mail, need_sign_up
from lessons.joining.forms import ChangeEmailForm, NewAccountForm, RecoveryForm, SignUpForm

SENT = "joining:letter_sent"
# What `?for=` chooses, on the sign-up's page.
ROLES = {"class": Role.HEAD, "family": Role.PARENT}


@page_or_form
def sign_up(request: HttpRequest) -> HttpResponse:
    need_sign_up()
    form = SignUpForm(posted(request), initial={"role": ROLES.get(request.GET.get("for", ""))})
    if form.is_valid():
        with refusals_on(form):
            links.ask_to_sign_up(request, form.cleaned_data["email"], form.cleaned_data["role"])
            return redirect(SENT)
    return render(request, "joining/sign_up.html", {"form": form}, status=form.status)


@require_safe
def letter_sent(request: HttpRequest) -> HttpResponse:
    need_mail()
    return render(request, "joining/letter_sent.html")


@page_or_form
def finish_sign_up(request: HttpRequest, token: str) -> HttpResponse:
    need_sign_up()
    if not (link := links.find(token)):
        return _dead_link(request, "joining:sign_up")
    form = NewAccountForm(posted(request), link.role)
    if form.is_valid():
        with refusals_on(form):
            teachers.sign_in(request, links.sign_up(link, *form.account, form.cleaned_data["role"]))
            return redirect(HOME)
    return render(request, "joining/finish_sign_up.html", {"form": form, "email": link.email})


@login_required
@page_or_form
def change_email(request: HttpRequest) -> HttpResponse:
    need_mail()
    form = ChangeEmailForm(request)
    if form.is_valid():
        with refusals_on(form):
            links.ask_to_change_email(request, adult_of(request), form.cleaned_data["email"])
            return redirect(SENT)
    return render(request, "joining/change_email.html", {"form": form}, status=form.status)


@login_required
@page_or_form
def confirm_email(request: HttpRequest, token: str) -> HttpResponse:
    """Only for the account that asked, so a mistyped address gives its owner no way in."""
    need_mail()
    teacher = adult_of(request)
    if not (link := links.find(token, teacher)):
        return _dead_link(request, "joining:change_email")
    form = Form(posted(request))
    if form.is_valid():
        with refusals_on(form):
            links.change_email(link, teacher)
            messages.success(request, _("Your email address is confirmed."))
            return redirect("joining:account")
    return render(request, "joining/confirm_email.html", {"form": form, "email": link.email})


class RecoveryView(PasswordResetView):
    form_class = RecoveryForm
    template_name = "joining/recover.html"
    success_url = reverse_lazy(SENT)
    http_method_names = ["get", "head", "post"]

    def dispatch(self, *args: Any, **kwargs: Any) -> HttpResponseBase:
        need_mail()
        return super().dispatch(*args, **kwargs)

    def form_valid(self, form: RecoveryForm) -> HttpResponse:
        with refusals_on(form):
            return super().form_valid(form)
        return self.render_to_response(self.get_context_data(form=form), status=form.status)


class NewPasswordView(PasswordResetConfirmView):
    form_class = NewPasswordForm
    template_name = "joining/new_password.html"

    def dispatch(self, *args: Any, **kwargs: Any) -> HttpResponseBase:
        need_mail()
        return super().dispatch(*args, **kwargs)

    def render_to_response(self, context: dict[str, Any], **options: Any) -> HttpResponse:
        if not self.validlink:
            return _dead_link(self.request, "joining:recover")
        return super().render_to_response(context, **options)

    def form_valid(self, form: Any) -> HttpResponse:
        """The new password ends every other session, since each is bound to the old one."""
        teacher = form.save()
        throttle.forget_tries(teacher.username)
        teachers.sign_in(self.request, teacher)
        messages.success(self.request, _("Your password is changed."))
        return redirect(HOME)


def _dead_link(request: HttpRequest, route_to_ask_again: str) -> HttpResponse:
    return render(request, "joining/dead_link.html", {"again": route_to_ask_again}, status=404)
