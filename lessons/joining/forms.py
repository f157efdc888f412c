import re
import secrets
from contextlib import nullcontext
from functools import partial
from http import HTTPStatus
from typing import Any

from django import forms
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.http import HttpRequest, QueryDict
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext_lazy as _

from lessons.accounts import teachers
from lessons.accounts.forms import NewTeacherForm, OwnPasswordForm
from lessons.accounts.models import Role, Teacher
from lessons.common.forms import Form
from lessons.joining import letters, texts
from lessons.joining.models import Purpose

# Narrower than the standard. Quotes, routes and encoded words can lead a letter to another
# mailbox than the one that is stored, and a host in brackets to any machine.
PLAIN_ADDRESS = re.compile(r"[a-z0-9_+'.-]+@[a-z0-9.-]+\.[a-z][a-z0-9-]+")
STATUSES = {"throttled": HTTPStatus.TOO_MANY_REQUESTS, "not_sent": HTTPStatus.SERVICE_UNAVAILABLE}


class EmailField(forms.EmailField):
    default_error_messages = {"invalid": _("Type a whole address, like name@example.com.")}

    def __init__(self, label: Any) -> None:
        widget = forms.EmailInput({"autocomplete": "email"})
        super().__init__(label=label, max_length=150, widget=widget)

    def to_python(self, value: Any) -> str:
        typed = super().to_python(value) or ""
        return typed if len(typed) > (self.max_length or 0) else Teacher.normalize_email(typed)

    def clean(self, value: Any) -> str:
        email: str = super().clean(value)
        if not PLAIN_ADDRESS.fullmatch(email):
            raise ValidationError(self.error_messages["invalid"], code="invalid")
        return email


def _role_field() -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=_("A class, or a family?"),
        choices=[(Role.HEAD, _("I teach a class")), (Role.PARENT, _("We are a family at home"))],
        coerce=Role,
        widget=forms.RadioSelect({"class": "ticks short"}),
    )


class LetterForm(Form):
    """A form that has a letter sent."""

    email = EmailField(_("Email address"))
    form_number = forms.CharField(
        required=False, initial=partial(secrets.token_hex, 8), widget=forms.HiddenInput
    )

    @property
    def status(self) -> HTTPStatus:
        found = (each for code, each in STATUSES.items() if self.has_error(NON_FIELD_ERRORS, code))
        return next(found, HTTPStatus.OK)


class SignUpForm(LetterForm):
    role = _role_field()

    field_order = ["role"]


class NewAccountForm(NewTeacherForm):
    """It asks for the role again, since anyone may have asked for the letter."""

    role = _role_field()

    field_order = ["role", *NewTeacherForm.field_order]

    def __init__(self, data: QueryDict | None, role: str) -> None:
        super().__init__(data)
        self.initial["role"] = role
        self.fields["username"].help_text = _(
            "Any word that you will remember. You can sign in with it, or with your email address."
        )


class ChangeEmailForm(LetterForm, OwnPasswordForm):
    email = EmailField(_("New email address"))

    field_order = ["email"]

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"]
        if teachers.owner_of(email) == self.request.user:
            raise ValidationError(_("This is your address already."))
        return email


class RecoveryForm(LetterForm):
    """For Django's view, in place of its form, which would hide a failure of the mail server."""

    def save(
        self, request: HttpRequest, token_generator: PasswordResetTokenGenerator, **_unused: Any
    ) -> None:
        email = self.cleaned_data["email"]
        owner = teachers.owner_of(email)
        if owner and owner.has_usable_password():
            account = urlsafe_base64_encode(str(owner.pk).encode())
            text = texts.recovery(account, token_generator.make_token(owner))
        else:
            text = texts.has_no_account()
        letters.send(request, Purpose.RECOVERY, email, lambda: nullcontext(text))
