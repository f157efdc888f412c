import subprocess
import sys

import pytest
import segno
from PIL import ImageOps

from lessons.common.pdf import Document
from tests.support.pdfs import picture_of, text_of

ALPHABET = "АБВГҐДЕЄЖЗИІЇЙКЛМНОПРСТУФХЦЧШЩЬЮЯ"


@pytest.fixture
def pdf():
    document = Document("Test")
    document.add_page()
    return document


def inked_box(pdf):
    """Left, top, right and bottom of all that is printed, in millimetres."""
    box = ImageOps.invert(picture_of(pdf.to_bytes()).convert("L")).getbbox()
    return [pixels / 4 for pixels in box]


@pytest.mark.parametrize("bold", [False, True])
def test_the_font_has_every_letter_and_sign_we_print(pdf, bold):
    text = f"{ALPHABET} {ALPHABET.lower()} ’ʼ' «» × − ∞ … → № –"
    pdf.pen(bold=bold)
    pdf.paragraph(text)
    assert text_of(pdf.to_bytes()) == text


@pytest.mark.parametrize("text", ["**Ян** __і__ --я--", "<b>Ян</b>", "{nb}", r"(Ян\) Tj", "[a](b)"])
def test_a_users_text_stays_text(pdf, text):
    pdf.paragraph(text)
    pdf.label(text, 15, 50, 100)
    assert text_of(pdf.to_bytes()) == f"{text} {text}"


@pytest.mark.parametrize(
    ("typed", "printed"),
    [("Ян Տ", "Ян ?"), ("明", "?"), ("Я\x00н\u202e", "Ян"), ("Андріи\u0306", "Андрій")],
)
def test_a_letter_that_the_font_lacks_is_printed_as_a_question_mark(pdf, caplog, typed, printed):
    pdf.paragraph(typed)
    assert text_of(pdf.to_bytes()) == printed
    assert not caplog.records


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("Молодець 👍❤️", "Молодець"),
        ("⭐ Так 👍🏽 👨‍👩‍👧 🤷‍♀️ тримати", "Так тримати"),
        ("Слава 🇺🇦! (🏴\U000e0067\U000e0062\U000e007f так ✅)", "Слава! (так)"),
        ("Добре🙂Далі #️⃣ 🫨", "Добре Далі"),
        ("7️⃣ ✖️ 8️⃣ ➕ 1", "7 × 8 + 1"),
        ("Браво‼️ Так❗", "Браво!! Так!"),
        ("Раз 🎉\n🎉 два", "Раз\nдва"),
    ],
)
def test_emoji_are_left_out_with_no_trace_but_their_numbers_and_signs(pdf, typed, printed):
    assert pdf.normalize_text(typed) == printed


@pytest.mark.parametrize("name", ["Анна-Марія Квітка-Основ’яненко", "Щ" * 500])
def test_a_long_name_stays_in_its_box(pdf, name):
    pdf.pen(20, bold=True)
    pdf.label(name, 20, 20, 50)
    left, _, right, _ = inked_box(pdf)
    assert 19.5 <= left < 22
    assert 66 < right <= 70.5


def test_a_name_is_made_smaller_before_it_is_cut(pdf):
    pdf.pen(20)
    pdf.label("Анна-Марія Квітка-Основ’яненко", 20, 20, 50)
    assert text_of(pdf.to_bytes()) == "Анна-Марія Квітка-Основ’яненко"


def test_a_drawing_lands_where_it_is_put_each_time(pdf):
    pdf.art("card-back", 20, 30, 35)
    pdf.art("card-back", 100, 100, 70)
    assert inked_box(pdf) == pytest.approx([20, 30, 170, 200], abs=0.5)


@pytest.mark.parametrize(("outline", "coloured"), [(False, True), (True, False)])
def test_an_outline_has_no_colour(pdf, outline, coloured):
    for number in range(1, 10):
        pdf.creature(number, number, 20, 28 * number, 56, outline=outline)
    colours = picture_of(pdf.to_bytes()).getcolors(1 << 24)
    assert any(max(rgb) - min(rgb) > 50 for _, rgb in colours) == coloured


def test_a_qr_code_is_printed_cell_for_cell(pdf):
    rows = segno.make_qr("https://school.example/c/", error="m").matrix
    pdf.qr_code("https://school.example/c/", 6, 6, len(rows) + 8)
    picture = picture_of(pdf.to_bytes()).convert("L")
    cells = range(len(rows))
    printed = [[picture.getpixel((42 + 4 * x, 42 + 4 * y)) < 128 for x in cells] for y in cells]
    assert printed == [list(map(bool, row)) for row in rows]


def test_starting_the_site_loads_no_pdf_library():
    program = (
        "import sys, django; django.setup(); import divozviri_site.urls;"
        "print({'fpdf', 'PIL', 'fontTools'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout.strip() == "set()", done.stderr
