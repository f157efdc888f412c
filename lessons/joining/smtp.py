"""Django's SMTP backend, with ``EMAIL_TIMEOUT`` as a limit on the whole dialogue.

A socket's own time-out begins again with each byte, so a server that drips would never meet it.
A spawned worker imports this before Django is set up, so it must import no model.
"""

import smtplib
import socket
import threading
import time
from contextlib import suppress
from typing import Any

from django.core.mail.backends import smtp

# The web server gives a POST to each of these a thread that no pupil needs.
ROUTES_THAT_SEND = ("joining:sign_up", "joining:recover", "joining:change_email")
# Its mark on a request for which it had no such thread.
MUST_NOT_WAIT = "divozviri.must_not_wait"
GOODBYE_SECONDS = 1


class _Dialogue(smtplib.SMTP):
    def __init__(self, host: str, port: int, *, timeout: float, **options: Any) -> None:
        self.deadline = time.monotonic() + timeout
        super().__init__(host, port, timeout=timeout, **options)

    def getreply(self) -> tuple[int, bytes]:
        alarm = threading.Timer(self.deadline - time.monotonic(), _hang_up, [self.sock])
        alarm.start()
        try:
            return super().getreply()
        finally:
            alarm.cancel()

    def quit(self) -> tuple[int, bytes]:
        """A letter that the server has taken is sent, however the goodbye goes."""
        self.deadline = min(self.deadline, time.monotonic() + GOODBYE_SECONDS)
        with suppress(OSError):
            super().quit()
        self.close()
        return 221, b""


class _DialogueOverTLS(_Dialogue, smtplib.SMTP_SSL):
    pass


def _hang_up(line: socket.socket) -> None:
    with suppress(OSError):
        # The plain socket's method, since TLS's own would first drop the encryption.
        socket.socket.shutdown(line, socket.SHUT_RDWR)


class Backend(smtp.EmailBackend):
    @property
    def connection_class(self) -> type[smtplib.SMTP]:
        return _DialogueOverTLS if self.use_ssl else _Dialogue
