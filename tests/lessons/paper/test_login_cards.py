import pytest
from django.urls import reverse
from PIL import ImageChops, ImageStat

from lessons.classrooms.models import Pupil
from lessons.common.pdf import Document
from tests.support.pdfs import pages_of, picture_of, text_of


def cards_of(client, classroom, **query):
    return client.get(reverse("paper:login_cards", args=[classroom.pk]), query)


def test_a_card_has_the_name_and_the_class_code(as_teacher, classroom, pupil, classmate, stranger):
    text = text_of(cards_of(as_teacher, classroom).content)
    assert text.index("Мар’яна Ґудзик") < text.index("Іван Яблуко")
    assert text.count(classroom.spaced_code) == 2


def test_a_card_shows_the_three_pictures_in_order(as_teacher, classroom, pupil):
    Pupil.objects.update(pictures="car sun boat")
    printed = picture_of(cards_of(as_teacher, classroom).content)

    def difference(picture, place):
        left, top = 20.5 + 30 * place, 42
        alone = Document("")
        alone.add_page()
        alone.art(f"picture-{picture}", left, top, 17)
        box = [4 * side for side in (left, top, left + 17, top + 17)]
        both = (printed.crop(box), picture_of(alone.to_bytes()).crop(box))
        return sum(ImageStat.Stat(ImageChops.difference(*both)).mean)

    assert max(difference("car", 0), difference("sun", 1), difference("boat", 2)) < 5
    assert difference("sun", 0) > 50


def test_a_class_of_28_takes_four_pages_and_leaves_out_the_archived(as_teacher, classroom):
    Pupil.objects.bulk_create(
        Pupil(classroom=classroom, given_name=f"Учень{number}", is_archived=number >= 28)
        for number in range(30)
    )
    pages = pages_of(cards_of(as_teacher, classroom).content)
    assert [page.count("Учень") for page in pages] == [8, 8, 8, 4]


@pytest.mark.parametrize("address", ["", "https://school.example"])
def test_only_a_public_address_goes_onto_paper(
    as_teacher, classroom, pupil, settings, monkeypatch, address
):
    codes = []
    monkeypatch.setattr(Document, "qr_code", lambda _pdf, text, *_place: codes.append(text))
    settings.PUBLIC_URL = address
    text = text_of(cards_of(as_teacher, classroom).content)
    assert codes == ([f"{address}/class/?code={classroom.code}"] if address else [])
    assert ("school.example" in text) == bool(address)
    assert "testserver" not in text


def test_chosen_pupils_cards_can_be_printed_again(as_teacher, pupil, classmate, stranger):
    text = text_of(
        cards_of(as_teacher, pupil.classroom, pupil=[pupil.pk, stranger.pk, "?"]).content
    )
    assert [name in text for name in ("Мар’яна", "Іван", "Єва")] == [True, False, False]


def test_a_class_with_no_pupils_gets_a_message(as_teacher, classroom):
    page = as_teacher.get(cards_of(as_teacher, classroom).url)
    assert "nobody to print a card for" in page.text


def test_only_the_pupils_own_teacher_gets_the_passwords(as_teacher, as_pupil, pupil, stranger):
    assert cards_of(as_teacher, stranger.classroom).status_code == 404
    assert cards_of(as_pupil, pupil.classroom).status_code == 302
