from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView, PasswordChangeView
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy as _

from lessons.accounts import teachers
from lessons.accounts.forms import ChangePasswordForm, NewTeacherForm, SignInForm
from lessons.accounts.models import Teacher
from lessons.common.forms import own_path, posted, refusals_on

HOME = "classrooms:list"


def setup(request: HttpRequest, token: str) -> HttpResponse:
    if not teachers.is_setup_token(token):
        return render(request, "accounts/dead_link.html", status=404)
    form = NewTeacherForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            teachers.sign_in(request, teachers.register(*form.account, is_first=True))
            return redirect(HOME)
    return render(request, "accounts/setup.html", {"form": form})


class SignInView(LoginView):
    form_class = SignInForm
    template_name = "accounts/sign_in.html"
    extra_context = {"is_set_up": Teacher.objects.exists}

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        teachers.sign_in(self.request, form.get_user(), remember=form.cleaned_data["remember"])
        return redirect(own_path(self.get_redirect_url()) or HOME)

    def form_invalid(self, form: AuthenticationForm) -> HttpResponse:
        status = 429 if form.has_error("__all__", "throttled") else 200
        return self.render_to_response(self.get_context_data(form=form), status=status)


class ChangePasswordView(SuccessMessageMixin, PasswordChangeView):  # type: ignore[type-arg]
    form_class = ChangePasswordForm
    template_name = "accounts/password.html"
    success_url = reverse_lazy(HOME)
    success_message = _("Your password is changed.")
