"""Responses that the browser saves as files."""

import re
import unicodedata
from collections.abc import Iterable

from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils.http import content_disposition_header

CONTENT_TYPES = {
    "pdf": "application/pdf",
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "zip": "application/zip",
}
# Two bytes a Cyrillic letter, and file systems take 255 bytes.
LONGEST_NAME = 100
NOT_IN_A_FILE_NAME = re.compile(r'[\\/:*?"<>|]')


def download(content: bytes | Iterable[bytes], name: str, extension: str) -> HttpResponseBase:
    """A file to save, streamed unless it is ``bytes``. ``name`` may hold anything a user typed."""
    kind = HttpResponse if isinstance(content, bytes) else StreamingHttpResponse
    disposition = content_disposition_header(True, f"{file_name(name)}.{extension}")
    return kind(
        content,
        content_type=CONTENT_TYPES[extension],
        headers={"Content-Disposition": disposition},
    )


def file_name(name: str) -> str:
    """A name that Windows accepts, with no control character to break the header."""
    visible = (" " if unicodedata.category(sign).startswith("C") else sign for sign in str(name))
    words = NOT_IN_A_FILE_NAME.sub(" ", "".join(visible)).split()
    return " ".join(words)[:LONGEST_NAME].strip(". ") or "divozviri"
