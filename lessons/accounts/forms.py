from typing import Any

from django import forms
from django.contrib.auth.password_validation import validate_password
from django.utils.translation import gettext_lazy as _

from lessons.accounts.models import Teacher
from lessons.common.forms import Form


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


class SignInForm(Form):
    username = LoginField()
    password = _password(_("Password"), "current-password")
    remember = forms.BooleanField(
        label=_("This device is mine alone: keep me signed in"), required=False
    )


class NewPasswordForm(Form):
    password = _password(
        _("New password"),
        "new-password",
        help_text=_("At least 8 characters, and not only digits."),
        validators=[validate_password],
    )
    again = _password(_("The same password again"), "new-password")

    def clean_again(self) -> str:
        again: str = self.cleaned_data["again"]
        if self.cleaned_data.get("password", again) != again:
            raise forms.ValidationError(_("The two passwords differ."))
        return again


class NewTeacherForm(NewPasswordForm):
    name = forms.CharField(
        label=_("Your name"), max_length=150, widget=forms.TextInput({"autocomplete": "name"})
    )
    username = LoginField(help_text=_("Any word that you will remember. No email is needed."))

    field_order = ["name", "username"]

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["password"].label = _("Password")

    @property
    def account(self) -> tuple[str, str, str]:
        data = self.cleaned_data
        return data["name"], data["username"], data["password"]


class ChangePasswordForm(NewPasswordForm):
    present = _password(_("Present password"), "current-password")

    field_order = ["present"]
