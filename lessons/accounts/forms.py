"""Django's sign-in and password forms, in our wording and with a limit on guesses."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm, SetPasswordForm
from django.core.exceptions import ValidationError
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext_lazy as _

from lessons.accounts import teachers, throttle
from lessons.accounts.models import Teacher
from lessons.common.forms import Form, posted
from lessons.common.senders import network_of

WRONG = _("The login or the password is wrong.")
POSTED_AS = {"old_password": "present", "new_password1": "password", "new_password2": "again"}


class LoginField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        attrs = {"autocapitalize": "none", "autocomplete": "username", "spellcheck": "false"}
        options.setdefault("label", _("Login"))
        super().__init__(max_length=150, widget=forms.TextInput(attrs), **options)

    def to_python(self, value: Any) -> str:
        return Teacher.normalize_username(super().to_python(value) or "")


def _password(label: Any, autocomplete: str, **options: Any) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    return forms.CharField(label=label, strip=False, max_length=200, widget=widget, **options)


class SignInForm(Form, AuthenticationForm):
    request: HttpRequest

    username = LoginField()
    password = _password(_("Password"), "current-password")
    remember = forms.BooleanField(
        label=_("This device is mine alone: keep me signed in"), required=False
    )

    error_messages = {"invalid_login": WRONG}

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if settings.HAS_MAIL:
            self.fields["username"].label = _("Login or email address")

    def clean_username(self) -> str:
        """Guesses are counted for the login, by whichever name the account is tried."""
        return teachers.login_meant_by(self.cleaned_data["username"])

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        with throttle.attempt(self.cleaned_data["username"], network_of(self.request)):
            return super().clean()


class NewPasswordForm(Form, SetPasswordForm):  # type: ignore[type-arg]
    new_password1 = _password(
        _("New password"),
        "new-password",
        help_text=_("At least 8 characters, and not only digits."),
    )
    new_password2 = _password(_("The same password again"), "new-password")

    error_messages = {
        "password_mismatch": _("The two passwords differ."),
        "password_incorrect": WRONG,
    }

    def add_prefix(self, field_name: str) -> str:
        return POSTED_AS.get(field_name, field_name)

    def save(self, commit: bool = True) -> Teacher:
        """Saving the whole row would bring back an account that was erased a moment ago."""
        teacher: Teacher = super().save(commit=False)
        if commit:
            teacher.save(update_fields=["password"])
        return teacher


class NewTeacherForm(NewPasswordForm):
    name = forms.CharField(
        label=_("Your name"), max_length=150, widget=forms.TextInput({"autocomplete": "name"})
    )
    username = LoginField(help_text=_("Any word that you will remember. No email is needed."))

    field_order = ["name", "username"]

    def __init__(self, data: QueryDict | None) -> None:
        super().__init__(Teacher(), data)
        self.fields["new_password1"].label = _("Password")

    def clean_username(self) -> str:
        """Or one could take another's address as a login, and stand in the way of their sign-in."""
        login: str = self.cleaned_data["username"]
        if settings.HAS_MAIL and "@" in login:
            raise ValidationError(_("A login cannot have the sign @. Choose a word instead."))
        return login

    @property
    def account(self) -> tuple[str, str, str]:
        data = self.cleaned_data
        return data["name"], data["username"], data["new_password1"]


class ChangePasswordForm(NewPasswordForm, PasswordChangeForm):
    old_password = _password(_("Present password"), "current-password")

    def clean_old_password(self) -> str:
        with throttle.attempt(self.user.get_username()):
            return super().clean_old_password()


class OwnPasswordForm(Form):
    """For what must not be done by whoever finds a device that is signed in."""

    password = _password(_("Your password"), "current-password")

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(posted(request))
        self.request = request

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        with throttle.attempt(self.request.user.get_username()):
            if not self.request.user.check_password(password):
                raise ValidationError(_("The password is wrong."))
        return password
