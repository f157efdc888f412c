import unicodedata

import pytest

from lessons.classrooms import names


@pytest.mark.parametrize(
    ("typed", "tidied"),
    [
        ("Мар'яна", "Мар’яна"),
        ("Марʼяна", "Мар’яна"),
        ("мар`яна", "Мар’яна"),
        ('Мар"яна', "Мар’яна"),
        ("МАР’ЯНА", "Мар’яна"),
        ("мАР’ЯНА", "Мар’яна"),
        (unicodedata.normalize("NFD", "Андрій Їжак"), "Андрій Їжак"),
        ("Оле\u0301на", "Олена"),
        ("\ufeff Ґудзь\xa0 Ган\xadна\u200b ", "Ґудзь Ганна"),
        ("анна – софія", "Анна-Софія"),
        ("Iвaн", "Іван"),
        ("Оlivia", "Olivia"),
        ("O'NEILL", "O’Neill"),
        ("mcdonald", "McDonald"),
        ("MacLeod", "MacLeod"),
        ("VAN DER BERG", "van der Berg"),
        ("De Luca", "De Luca"),
        ("le", "Le"),
        ("ZOË", "Zoë"),
        ("максим к.", "Максим К."),
        ("", ""),
    ],
)
def test_a_name_has_one_tidy_spelling(typed, tidied):
    assert names.tidy(typed) == tidied
    assert names.tidy(tidied) == tidied


def test_case_spacing_and_apostrophes_do_not_make_another_name():
    assert names.same_key("МАР'ЯНА  Анна-Софія") == names.same_key("Маряна анна софія")
    assert names.same_key("Ганна") != names.same_key("Ґанна")


def test_names_sort_by_the_ukrainian_alphabet_and_then_the_latin_one():
    ordered = [
        *("Анна", "Гліб", "Ґанна", "Ева", "Єва", "Ирина", "Іван", "Їжак", "Йосип"),
        *("Коваль Яна", "Ковальчук Анна", "Марта", "Мар’яна", "Яна"),
        *("Adam", "Émile", "Eva", "Łucja", "van der Berg", "Zoë"),
    ]
    backwards = ordered[::-1]
    assert sorted(backwards, key=names.sort_key) == ordered
