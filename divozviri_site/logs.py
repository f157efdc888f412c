"""Logs that hold no names and no tokens.

A path may be a parent's link, and an exception's message may quote a row. So a request is named by
its URL pattern, and an exception by its type and place.
"""

import logging
import traceback

from django.db import OperationalError

from divozviri_site import failures


class DiscreetFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = f"{self.formatTime(record)} {record.levelname} {record.name}: {_subject(record)}"
        error = record.exc_info[1] if record.exc_info else None
        if error is None or record.name.startswith("django.security"):
            return line
        if isinstance(error, OperationalError) or failures.is_disk_full(error):
            return f"{line}: {failures.explain(error)}"  # type: ignore[arg-type]
        frames = "".join(traceback.format_tb(error.__traceback__))
        return f"{line}\n{frames}{type(error).__module__}.{type(error).__qualname__}"


def _subject(record: logging.LogRecord) -> str:
    if not hasattr(record, "request"):
        # The wording alone: not the values that would fill it, nor a traceback put after it.
        return str(record.msg).partition("\n")[0]
    match = getattr(record.request, "resolver_match", None)
    return f"{getattr(record, 'status_code', '')} at {f'/{match.route}' if match else 'some page'}"
