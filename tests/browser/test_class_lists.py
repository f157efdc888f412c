"""A class list, from the file to the roll, by the taps that a teacher makes."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from lessons.classrooms.enrolment import add_pupils
from tests.support import rosters
from tests.support.browsing import (
    PHONE,
    TABLET,
    axe_violations,
    overflow,
    sign_in_teacher,
    small_targets,
)

ADD = "Add the ticked pupils"
FORM = [
    ["Коли", "Хто заповнює?", "Кого записуєте?"],
    ["02.09 18:10", "Лис Ольга", "Лис Іван"],
    ["02.09 18:11", "Вовк Петро", "Вовк Лада"],
]


@pytest.fixture
def give(device, teacher, classroom):
    def give(content, size=PHONE, **options):
        page = device(size, **options)
        sign_in_teacher(page, teacher)
        page.goto(reverse("classrooms:add_pupils", args=[classroom.pk]))
        if isinstance(content, str):
            page.fill("[name=names]", content)
        else:
            file = {"name": "клас.xlsx", "mimeType": "application/zip", "buffer": content}
            page.set_input_files("[name=file]", file)
        page.get_by_role("button", name="Next: check the names").click()
        expect(page.get_by_role("heading", name="Check the names")).to_be_visible()
        return page

    return give


def roll(classroom):
    return sorted(pupil.full_name for pupil in classroom.pupils.all())


@pytest.mark.parametrize("has_scripts", [True, False])
def test_one_tap_chooses_the_childs_column_and_one_more_adds(give, classroom, has_scripts):
    page = give(rosters.xlsx(FORM), java_script_enabled=has_scripts)
    whole = page.get_by_role("group", name="Column C").get_by_role("button", name="Whole name")
    whole.click()
    expect(whole).to_have_attribute("aria-pressed", "true")
    if has_scripts:
        page.reload()
        expect(whole).to_have_attribute("aria-pressed", "true")
    page.get_by_role("button", name=ADD).click()
    expect(page.get_by_text("2 pupils added.")).to_be_visible()
    assert roll(classroom) == ["Вовк Лада", "Лис Іван"]


def test_pasted_text_is_edited_where_it_is_shown(give, classroom):
    page = give("Лис Іван\nВовк Лада")
    page.get_by_text("Edit the pasted text").click()
    page.fill("[name=names]", "Лис Іван\nКіт Ольга")
    page.get_by_role("button", name="Read it again").click()
    expect(page.locator("[name=given]").last).to_have_value("Ольга")
    with page.expect_navigation():
        page.locator("[name=given]").last.press("Enter")
    assert roll(classroom) == []
    page.get_by_role("button", name=ADD).click()
    expect(page.get_by_text("2 pupils added.")).to_be_visible()
    assert roll(classroom) == ["Кіт Ольга", "Лис Іван"]


@pytest.mark.parametrize("size", [PHONE, TABLET])
def test_a_grid_with_every_sort_of_row_is_accessible_and_fits(give, classroom, size):
    add_pupils(classroom, [("Лис", "Іван"), ("Вовк", "Ладочка")])
    rows = [
        ["Список учнів"],
        ["Прізвище", "Ім’я", "Роль", "Примітка про дитину, на пів рядка завдовжки"],
        ["Мороз", "Ольга", "Вчитель"],
        *([*name, "Учень"] for name in [("Лис", "Іван"), ("Вовк", "Лада"), ("Кіт", "Ян")]),
        ["Рак", "Ілля", "Учень", "переведений"],
    ]
    page = give(rosters.xlsx(rows, Other=[["Бондар Дар’я"]]), size)
    page.get_by_role("button", name="First").click()
    expect(page.get_by_text("To check: 2")).to_be_visible()
    assert (axe_violations(page), small_targets(page), overflow(page)[0]) == ([], [], 0)
    expect(page.get_by_label("Family name 3")).to_be_hidden()
    page.get_by_label("Add 3").check()
    expect(page.get_by_label("Family name 3")).to_have_value("Мороз")
