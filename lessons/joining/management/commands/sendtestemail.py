from typing import Any

from django.conf import settings
from django.core.management.base import CommandError
from django.core.management.commands import sendtestemail
from django.utils.translation import gettext as _


class Command(sendtestemail.Command):
    """Django's, with a failure told as the mail server's and not as the data folder's."""

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.HAS_MAIL:
            raise CommandError(_("There is no mail server. Name one in DIVOZVIRI_MAIL_URL."))
        try:
            super().handle(*args, **options)
        except OSError as error:
            message = _("The mail server (DIVOZVIRI_MAIL_URL) did not take the letter: %(reason)s")
            raise CommandError(message % {"reason": error}) from None
