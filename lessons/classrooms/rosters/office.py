"""The child process that opens workbooks and documents: bytes in, sheets or a refusal out."""

import io
import pickle
import sys
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from xml.etree.ElementTree import fromstring

from lessons.classrooms.rosters import documents, workbooks
from lessons.classrooms.rosters.sheets import (
    MAX_BYTES,
    MAX_ROWS,
    RosterError,
    Row,
    Sheet,
    check_size,
)

MAX_MEMORY = 256 * 1024 * 1024


def opened(data: bytes) -> Iterator[tuple[str, Iterator[Row]]]:
    if data.startswith(b"PK"):
        return _from_archive(data)
    if not data.startswith(b"\xd0\xcf"):
        return documents.from_markup(data.decode())
    for stream, cause in (("EncryptedPackage", ["locked"]), ("WordDocument", ["format", "DOC"])):
        if f"{stream}\0".encode("utf-16-le") in data:
            raise RosterError(*cause)
    return workbooks.read(data, {})


def _from_archive(data: bytes) -> Iterator[tuple[str, Iterator[Row]]]:
    listed = (archive := zipfile.ZipFile(io.BytesIO(data))).infolist()
    if sum(part.file_size for part in listed) > 10 * MAX_BYTES:
        raise RosterError("unpacked")
    # Every part is unpacked, so that one which lies about its size fails its checksum here.
    parts = {part.filename: archive.open(part).read(part.file_size + 1) for part in listed}
    if b"encryption-data" in parts.get("META-INF/manifest.xml", b""):
        raise RosterError("locked")
    if "xl/workbook.xml" in parts:
        return workbooks.read(data, parts)
    for name, content in parts.items():
        if name == "content.xml" or name.startswith("word/document"):
            return documents.from_tree(fromstring(content))  # noqa: S314
    raise RosterError("format", "Numbers, Pages" if "Index/Document.iwa" in parts else "ZIP")


if __name__ == "__main__":
    if sys.platform != "win32":  # there the parent's limit on time is the only one
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    try:
        found = opened(sys.stdin.buffer.read())
        sheets = [Sheet(title, list(islice(rows, MAX_ROWS + 1))) for title, rows in found]
        check_size([row for sheet in sheets for row in sheet.rows], MAX_ROWS)
        pickle.dump(sheets, sys.stdout.buffer)
    except RosterError as refusal:
        pickle.dump(refusal, sys.stdout.buffer)
