"""Tells a file's format from its content, and reads it into sheets."""

import io
import re
import zipfile
import zlib

from django.utils.translation import gettext as _

from lessons.classrooms.rosters import documents, encodings, limits, text, workbooks
from lessons.classrooms.rosters.limits import RosterError
from lessons.classrooms.rosters.sheets import Sheet

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8|RIFF....WEBP|....ftyp", re.DOTALL)
_MARKUP = re.compile(r"\s*<(\?xml|!doctype|!--|html|head|meta|body|table)", re.IGNORECASE)
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OverflowError)


def sheets(data: bytes) -> list[Sheet]:
    if not data.strip():
        raise RosterError(_("The file is empty."))
    if data.startswith(_ZIP):
        return _from_archive(data)
    if data.startswith(_OLD_OFFICE):
        return _from_old_office(data)
    if data.startswith(b"%PDF"):
        raise _unsupported("PDF")
    if data.startswith(b"{\\rtf"):
        raise _unsupported("RTF")
    if _PICTURE.match(data):
        raise RosterError(_("This file is a picture. Type or paste the names instead."))
    content = encodings.decode(data)
    if "<office:document " in content[:500]:
        raise _unsupported("FODS, FODT")
    if _MARKUP.match(content):
        # Electronic registers export a web page and call it .xls.
        return documents.from_web_page(content)
    return [Sheet("", text.split(content))]


def _from_archive(data: bytes) -> list[Sheet]:
    parts = _unpack(data)
    if b"encryption-data" in parts.get("META-INF/manifest.xml", b""):
        raise limits.locked()
    for name, content in parts.items():
        if re.fullmatch(r"word/document\d*\.xml", name):
            return documents.from_word(content)
    kind = parts.get("mimetype", b"")
    if kind.endswith(b"opendocument.text"):
        return documents.from_open_document(parts.get("content.xml", b""))
    if b"spreadsheet" in kind or any(name.startswith("xl/") for name in parts):
        return workbooks.read(data)
    raise _unsupported("Numbers, Pages" if "Index/Document.iwa" in parts else "ZIP")


def _unpack(data: bytes) -> dict[str, bytes]:
    """Every part is unpacked, so that one which lies about its size fails its checksum here."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except _ZIP_FAULTS:
        raise limits.damaged() from None
    parts = archive.infolist()
    limits.check_unpacked_size(sum(part.file_size for part in parts))
    if any(part.flag_bits & 1 for part in parts):
        raise limits.locked()
    if any(part.compress_type not in {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED} for part in parts):
        raise limits.damaged()
    try:
        return {part.filename: archive.open(part).read(part.file_size + 1) for part in parts}
    except _ZIP_FAULTS:
        raise limits.damaged() from None


def _from_old_office(data: bytes) -> list[Sheet]:
    def has_stream(name: str) -> bool:
        return f"{name}\0".encode("utf-16-le") in data

    if has_stream("EncryptedPackage"):
        raise limits.locked()
    if has_stream("WordDocument"):
        raise _unsupported("DOC")
    return workbooks.read(data)


def _unsupported(kind: str) -> RosterError:
    return RosterError(
        _("%(kind)s files cannot be read. Save the list as XLSX, DOCX or CSV, or paste the names.")
        % {"kind": kind}
    )
