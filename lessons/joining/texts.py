"""What the letters say. Anyone can have one sent to anyone, so none holds a word that was typed.

Every request gets a letter, whether or not the address has an account. So only its owner learns
which it is: the page, and a failure of the mail server, are the same for both.
"""

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _

from lessons.joining.letters import Text


def sign_up(token: str) -> Text:
    return _text(
        _("Finish signing up for Divozviri"),
        _("To make your account, open this link and choose a password. It works once, for a day."),
        _url("joining:finish_sign_up", token),
    )


def new_address(token: str) -> Text:
    return _text(
        _("Confirm your address for Divozviri"),
        _("To add this address to your account, open this link. It works once, for a day."),
        _url("joining:confirm_email", token),
    )


def has_an_account() -> Text:
    return _text(
        _("You already have an account in Divozviri"),
        _("This address has an account already, and cannot serve a second. Sign in with it:"),
        _url("accounts:sign_in"),
        _("If you have forgotten the password, ask for a new one:"),
        _url("joining:recover"),
    )


def recovery(account: str, token: str) -> Text:
    return _text(
        _("A new password for Divozviri"),
        _("To choose a new password, open this link. It works once, for two hours."),
        _url("joining:new_password", account, token),
    )


def has_no_account() -> Text:
    return _text(
        _("No account in Divozviri has this address"),
        _(
            "A new password was asked for, but no account has this address. "
            "Try another address of yours, or see the other ways in on this page:"
        ),
        _url("accounts:sign_in"),
    )


def _text(subject: str, *paragraphs: str) -> Text:
    ending = _("If you did not ask for this letter, ignore it. Nothing has changed.")
    return Text(subject, [_("Hello!"), *paragraphs, ending])


def _url(route: str, *arguments: str) -> str:
    """From the setting, since a request's Host header is its sender's to choose."""
    return f"{settings.PUBLIC_URL}{reverse(route, args=arguments)}"
