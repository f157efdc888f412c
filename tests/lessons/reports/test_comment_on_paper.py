import io

import pytest
from django.urls import reverse
from PIL import ImageOps
from pypdf import PdfReader

from tests.support.pdfs import pages_of, picture_of, text_of
from tests.support.reports import get


@pytest.fixture
def pdf_with(as_teacher, pupil):
    def pdf_with(comment):
        form = {"form": "comment", "comment": comment.replace("\n", "\r\n")}
        assert (
            as_teacher.post(reverse("classrooms:pupil", args=[pupil.pk]), form).status_code == 302
        )
        return get(as_teacher, "parent_pdf", pupil.pk).content

    return pdf_with


def test_a_comment_keeps_its_lines_and_loses_its_emoji(pdf_with):
    [page] = PdfReader(io.BytesIO(pdf_with("Молодець 👍❤️\nПовторіть 🙂 удома:\n7 × 8"))).pages
    assert page.extract_text().splitlines()[-3:] == ["Молодець", "Повторіть удома:", "7 × 8"]


def test_a_comment_of_only_emoji_draws_no_box(pdf_with):
    assert "From the teacher" not in text_of(pdf_with("👍❤️\n\n🇺🇦 \u200d"))


@pytest.mark.parametrize("start", ["Щ\n" * 299, "Щ" + "\n" * 598, "Щ\n\n" * 9, "Щ" * 599])
def test_no_comment_runs_past_the_foot_of_the_page(pdf_with, start):
    pdf = pdf_with(f"{start}Я")
    [page] = pages_of(pdf)
    assert page.endswith("Я")
    ink = ImageOps.invert(picture_of(pdf, pixels_a_millimetre=2).convert("L"))
    assert ink.getbbox()[3] / 2 <= 284


def test_the_teacher_is_told_beside_the_comment(as_teacher, pupil):
    page = as_teacher.get(reverse("classrooms:pupil", args=[pupil.pk]))
    assert "left out of the PDF" in page.text
