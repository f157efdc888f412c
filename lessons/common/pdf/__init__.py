"""What every PDF shares. Importing this package does not import fpdf2, which is slow to load."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lessons.common.pdf.document import Document


def new_document(title: str, *, landscape: bool = False) -> "Document":
    """An A4 document with no pages yet, measured in millimetres."""
    from lessons.common.pdf.document import Document

    return Document(title, landscape=landscape)
