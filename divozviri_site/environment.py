"""Read and check the environment variables that the settings are made from."""

import os
import re
from contextlib import suppress
from importlib.util import find_spec
from typing import Any

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

ORIGIN = re.compile(r"https?://[a-z0-9][a-z0-9.-]*(:[0-9]{1,5})?")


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
