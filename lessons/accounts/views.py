from typing import cast

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from lessons.accounts import teachers
from lessons.accounts.forms import ChangePasswordForm, NewTeacherForm, SignInForm
from lessons.accounts.models import Teacher
from lessons.accounts.setup import is_setup_token
from lessons.common.forms import own_path, posted, refusals_on

HOME = "classrooms:list"


def setup(request: HttpRequest, token: str) -> HttpResponse:
    if not is_setup_token(token):
        return render(request, "accounts/dead_link.html", status=404)
    form = NewTeacherForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            teachers.sign_in(request, teachers.register(*form.account, is_first=True))
            return redirect(HOME)
    return render(request, "accounts/setup.html", {"form": form})


def sign_in(request: HttpRequest) -> HttpResponse:
    form = SignInForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            data = form.cleaned_data
            teacher = teachers.check_password(data["username"], data["password"])
            teachers.sign_in(request, teacher, remember=data["remember"])
            return redirect(own_path(request.GET.get("next", "")) or HOME)
    context = {"form": form, "is_set_up": Teacher.objects.exists()}
    status = 429 if form.has_error("__all__", "throttled") else 200
    return render(request, "accounts/sign_in.html", context, status=status)


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    auth.logout(request)
    return redirect(own_path(request.POST.get("next", "")) or "signin:front")


@login_required
def password(request: HttpRequest) -> HttpResponse:
    form = ChangePasswordForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            login = cast("Teacher", request.user).username
            teacher = teachers.check_password(login, form.cleaned_data["present"])
            teachers.set_password(teacher, form.cleaned_data["password"])
            auth.update_session_auth_hash(request, teacher)
            messages.success(request, _("Your password is changed."))
            return redirect(HOME)
    return render(request, "accounts/password.html", {"form": form})
