"""Read a PDF back, as text or as pictures."""

import io
import os
import shutil
import subprocess

import pytest
from PIL import Image
from pypdf import PdfReader


def pages_of(pdf):
    """Each page's text, with single spaces."""
    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(pdf)).pages]


def text_of(pdf):
    return " ".join(pages_of(pdf))


def picture_of(pdf, page=1, pixels_a_millimetre=4):
    if not shutil.which("pdftoppm"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("pdftoppm (poppler) is missing")
    command = f"pdftoppm -f {page} -l {page} -r {25.4 * pixels_a_millimetre} -"
    done = subprocess.run(command.split(), input=pdf, capture_output=True, check=True)
    return Image.open(io.BytesIO(done.stdout))
