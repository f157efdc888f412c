"""Read and check the environment variables that the settings are made from."""

import os
import re
from contextlib import suppress
from importlib.util import find_spec
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

ORIGIN = re.compile(r"https?://[a-z0-9][a-z0-9.-]*(:[0-9]{1,5})?")
MAIL_PORTS = {"smtp": 25, "smtp+starttls": 587, "smtps": 465}
MAILBOX = re.compile(r"[\w.+'-]+@[a-z0-9][a-z0-9.-]*", re.ASCII | re.IGNORECASE)
THIS_COMPUTER = ("localhost", "127.0.0.1", "::1")


class MailServer(NamedTuple):
    scheme: str
    host: str
    port: int
    user: str
    password: str
    sender: str


def public_url() -> str:
    url = os.environ.get("DIVOZVIRI_PUBLIC_URL", "").strip().rstrip("/").lower()
    scheme, _, place = url.partition("://")
    host, colon, port = place.partition(":")
    with suppress(UnicodeError):
        host = host.encode("idna").decode()  # Browsers send школа.укр in this form.
    if url and not ORIGIN.fullmatch(url := f"{scheme}://{host}{colon}{port}"):
        raise ImproperlyConfigured(
            "DIVOZVIRI_PUBLIC_URL must be like https://maths.school.example, with no path."
        )
    return url


def mail_server(public_url: str) -> MailServer | None:
    """The messages leave the URL out, since it may hold a password."""
    url = os.environ.get("DIVOZVIRI_MAIL_URL", "").strip()
    if not url:
        return None
    if not public_url:
        raise ImproperlyConfigured(
            "DIVOZVIRI_MAIL_URL needs DIVOZVIRI_PUBLIC_URL, to which the links in letters lead."
        )
    try:
        server = _mail_server_at(url, str(urlsplit(public_url).hostname))
    except ValueError:
        raise ImproperlyConfigured(
            "DIVOZVIRI_MAIL_URL must be like smtp+starttls://user:password@host:587"
            "?from=maths@school.example, or begin with smtps:// or smtp://. "
            "The user and the password are ASCII, with signs such as / ? # percent-encoded."
        ) from None
    if server.password and server.scheme == "smtp" and server.host not in THIS_COMPUTER:
        raise ImproperlyConfigured(
            "DIVOZVIRI_MAIL_URL would send its password unencrypted. "
            "Begin it with smtp+starttls:// or smtps://."
        )
    return server


def _mail_server_at(url: str, public_host: str) -> MailServer:
    parts = urlsplit(url)
    user, password = unquote(parts.username or ""), unquote(parts.password or "")
    # Most providers take mail only from the mailbox that has signed in.
    usual = user if MAILBOX.fullmatch(user) else f"noreply@{public_host}"
    option, _, sender = unquote(parts.query or f"from={usual}").partition("=")
    if not (
        parts.scheme in MAIL_PORTS
        and parts.hostname
        and parts.path in ("", "/")
        and not parts.fragment
        and bool(user) == bool(password)
        and (user + password).isascii()
        and option == "from"
        and MAILBOX.fullmatch(sender)
    ):
        raise ValueError
    host, port = parts.hostname.encode("idna").decode(), parts.port or MAIL_PORTS[parts.scheme]
    return MailServer(parts.scheme, host, port, user, password, sender)


def sign_up(*, has_mail: bool) -> bool:
    switch = os.environ.get("DIVOZVIRI_SIGN_UP", "").strip().lower()
    if switch in ("", "off", "0", "no", "false"):
        return False
    if switch not in ("on", "1", "yes", "true"):
        raise ImproperlyConfigured("DIVOZVIRI_SIGN_UP must be on or off.")
    if not has_mail:
        raise ImproperlyConfigured(
            "DIVOZVIRI_SIGN_UP needs both DIVOZVIRI_PUBLIC_URL and DIVOZVIRI_MAIL_URL."
        )
    return True


def postgres(schema: str | None) -> dict[str, Any] | None:
    url = os.environ.get("DATABASE_URL", "").strip()
    if not url:
        return None
    # The messages leave the URL out, since it may hold a password.
    misspelt = ImproperlyConfigured("DATABASE_URL must be like postgres://user:password@host/name.")
    if not url.startswith(("postgres://", "postgresql://")):
        raise misspelt
    if not find_spec("psycopg"):
        raise ImproperlyConfigured("DATABASE_URL needs the extra: install divozviri[postgres].")
    try:
        database: dict[str, Any] = dict(
            dj_database_url.parse(url, conn_max_age=None, conn_health_checks=True)
        )
    except ValueError:
        raise misspelt from None
    if not database["NAME"]:
        raise misspelt
    options = database.setdefault("OPTIONS", {})
    options.setdefault("connect_timeout", 5)
    # PostgreSQL takes longer to plan an answer's statements than to run them, so it keeps the
    # plans. That needs values bound on the server, which takes at most 65,535 in one statement.
    options |= {"server_side_binding": True, "prepare_threshold": 3}
    if schema:
        options["options"] = f"{options.get('options', '')} -c search_path={schema}"
    return database
