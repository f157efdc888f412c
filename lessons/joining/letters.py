"""Sending a letter within the limits, and saying clearly when it did not go."""

import logging
import smtplib
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, closing
from typing import NamedTuple

from django.conf import settings
from django.core import mail
from django.core.exceptions import ValidationError
from django.db import connection
from django.http import HttpRequest
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from lessons.common import senders
from lessons.joining import allowance
from lessons.joining.models import Letter, Purpose
from lessons.joining.smtp import MUST_NOT_WAIT

# The hidden field that tells one drawing of a form from another.
FORM_NUMBER = "form_number"
LOOK_EVERY_SECONDS = 0.2


class Text(NamedTuple):
    subject: str
    paragraphs: list[str]


def send(
    request: HttpRequest,
    purpose: Purpose,
    email: str,
    writing: Callable[[], AbstractContextManager[Text]],
) -> None:
    """Send one letter, or raise the reason for a form. A letter that did not go is not counted.

    ``writing`` is entered only once the limits allow the letter, and is left by the refusal if it
    did not go. Never call this within a transaction.
    """
    if MUST_NOT_WAIT in request.META:
        raise _not_sent()
    form = request.POST.get(FORM_NUMBER)
    asked = Letter(
        purpose=purpose,
        address=_digest(email),
        network=senders.network_of(request),
        device=senders.device_of(request),
        form=_digest(form) if form else "",
    )
    letter = allowance.take(asked)
    if letter is not asked:
        _share_the_fate_of(letter)
        return
    try:
        with writing() as text:
            _hand_over(email, text)
    except Exception:
        letter.delete()
        raise
    Letter.objects.filter(pk=letter.pk).update(is_sent=True)


def _hand_over(email: str, text: Text) -> None:
    if not connection.in_atomic_block:
        connection.close()  # Those who wait must not use up the database's connections.
    body = "\n\n".join(text.paragraphs) + "\n"
    # The header keeps an out-of-office reply from coming back.
    headers = {"Auto-Submitted": "auto-generated"}
    try:
        with closing(mail.get_connection()) as server:
            server.send_messages(
                [mail.EmailMessage(text.subject, body, to=[email], headers=headers)]
            )
    except smtplib.SMTPRecipientsRefused as error:
        [(code, _words)] = error.recipients.values()
        _log(error, code)
        if code < 500:  # "Come back later."
            raise _not_sent() from None
        refusal = _("The mail server does not take letters for this address. Check its spelling.")
        raise ValidationError({"email": refusal}) from None
    except OSError as error:
        _log(error, getattr(error, "smtp_code", ""))
        raise _not_sent() from None


def _share_the_fate_of(letter: Letter) -> None:
    """After a double tap the browser shows the second answer, which must tell of the first."""
    deadline = time.monotonic() + settings.EMAIL_TIMEOUT
    this = Letter.objects.filter(pk=letter.pk).values_list("is_sent", flat=True)
    while (is_sent := this.first()) is False and time.monotonic() < deadline:
        time.sleep(LOOK_EVERY_SECONDS)
    if not is_sent:
        raise _not_sent()


def _not_sent() -> ValidationError:
    message = _(
        "The letter was not sent: the mail server is busy, refuses it or does not answer. "
        "Try again in a few minutes. If it goes on, tell whoever runs this site."
    )
    return ValidationError(message, code="not_sent")


def _log(error: OSError, code: object) -> None:
    """The server's own words may quote the address. The log prints no values, so none is passed."""
    line = f"A letter was not sent: {type(error).__name__} {code}"
    logging.getLogger(__name__).error(line.strip())


def _digest(text: str) -> str:
    return salted_hmac(__name__, text, algorithm="sha256").hexdigest()
