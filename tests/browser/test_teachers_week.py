"""From an uploaded list of 28 to groups, assignments and login cards, then through every report."""

import io
import random
import re

from playwright.sync_api import expect
from python_calamine import CalamineWorkbook

from lessons.answers.models import Answer
from lessons.classrooms.models import Pupil
from tests.support import rosters
from tests.support.browsing import TABLET, sign_in_pupil, sign_in_teacher
from tests.support.cast import call, client_of
from tests.support.pdfs import pages_of, text_of
from tests.support.playing import Player, table_for
from tests.support.rosters import CLASS_OF_28

REGISTER = [
    ["Список учнів 3-Б класу"],
    [],
    ["№", "Прізвище, ім’я", "Дата народження", "ПІБ матері"],
    *(
        [number, " ".join(name).upper(), "01.02.2018", "Мороз Ольга"]
        for number, name in enumerate(CLASS_OF_28, 1)
    ),
    ["", "Усього: 28"],
]
OWLS = ["Бондар Дар’я", "Ґонта Устим", "Лис Ілля"]


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()
    page.wait_for_load_state()


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def fetch(page, role, name, within="main"):
    with page.expect_download() as download:
        page.locator(within).get_by_role(role, name=name).first.click()
    return download.value.path().read_bytes()


def pupil_called(name):
    family, given = name.split()
    return Pupil.objects.get(family_name=family, given_name=given)


def test_a_class_is_set_up_plays_and_is_reported_on(device, teacher):
    page = device(TABLET)
    sign_in_teacher(page, teacher)
    upload_the_list(page)
    assign_to_the_class_and_a_group(page)
    try_the_assignment(page)
    print_the_cards(page)
    play(device())
    read_the_dashboards(page)
    download_the_results(page)
    report_to_a_family(page, device())


def upload_the_list(page):
    page.get_by_label("Name of the class").fill("3-Б")
    press(page, "Next: add pupils")
    file = {"name": "3-Б.xlsx", "mimeType": "application/zip", "buffer": rosters.xlsx(REGISTER)}
    page.get_by_label("Or choose a file").set_input_files(file)
    press(page, "Next: check the names")
    expect(page.locator("main")).to_contain_text("New to the class: 28")
    for shown_first in ("Дар’я", "Бондар"):
        press(page, "Swap family and given names")
        expect(page.get_by_label("Family name 4", exact=True)).to_have_value(shown_first)
    press(page, "Add the ticked pupils")
    expect(page.locator(".roll li")).to_have_count(28)
    assert set(Pupil.objects.values_list("family_name", "given_name")) == set(CLASS_OF_28)


def assign_to_the_class_and_a_group(page):
    follow(page, "Assign a league")
    page.get_by_label("Sum league").check()
    press(page, "Assign")
    follow(page, "Groups")
    follow(page, "New group")
    page.get_by_label("Name of the group").fill("Сови")
    for name in OWLS:
        page.get_by_label(name).check()
    press(page, "Save")
    follow(page, "Assign")
    page.get_by_label("Product league").check()
    expect(page.locator("#preview")).to_contain_text(re.compile(r"Move to it from\s+Sum league"))
    page.get_by_text("If you wish, what").click()
    page.get_by_text("If you wish, how much").click()
    page.get_by_label("7", exact=True).check()
    page.get_by_label("Goal: answers right").fill("6")
    page.get_by_label("Game", exact=True).select_option("horde")
    expect(page.locator("#preview")).to_contain_text("needs a partner that makes ten")
    press(page, "Assign")
    expect(page.locator(".errorlist").first).to_contain_text("needs a partner that makes ten")
    page.get_by_label("Game", exact=True).select_option("hold_the_line")
    press(page, "Assign")
    expect(page.locator("main section").first).to_contain_text(
        re.compile(r"Сови.*tables: 7.*Goal: 6 answers right", re.DOTALL)
    )


def try_the_assignment(page):
    assignments = page.url
    follow(page, "Try it")
    page.locator("main form button:visible").first.click()
    page.wait_for_url(re.compile("/play/"))
    expect(page.locator(".board")).to_be_visible()
    assert not Answer.objects.exists()
    page.goto(assignments)


def print_the_cards(page):
    cards = text_of(fetch(page, "link", "print the login cards"))
    assert cards.count(Pupil.objects.first().classroom.spaced_code) == 28
    assert all(family in cards and given in cards for family, given in CLASS_OF_28)


def play(tablet):
    """Each owl gets 7 × 1 and 7 × 2 right three times, and slips on three facts twice: 6 of 12."""
    for name in OWLS:
        owl = pupil_called(name)
        work = owl.groups.get().assignments.get()
        for tail in (1, 2) * 3:
            call(owl, "product", f"H7 T{tail}", 7 * tail, assignment=work)
        for tail in (6, 8, 9) * 2:
            call(owl, "product", f"H7 T{tail}", 7 * tail - 2, 7 * tail, assignment=work)
    gamer = pupil_called("Шевчук Ілля")
    player, chance = (
        Player(client_of(gamer), table_for([gamer, "gentle"], "horde")),
        random.Random(1),
    )
    for _ in range(6):
        player.step(chance)
    sign_in_pupil(tablet, pupil_called("Лис Устим"))


def read_the_dashboards(page):
    follow(page, "In the lesson")
    expect(page.locator("#playing")).to_contain_text("Лис Устим")
    follow(page, "After the lesson")
    cell = page.locator(f"tr:has-text('{OWLS[0]}') td[data-league=product]")
    expect(cell).to_contain_text("50% of 12 answers")
    expect(page.locator("#reteach")).to_contain_text(re.compile(r"7\s×\s8"))
    expect(page.locator("#not-played")).to_contain_text("Дмитренко Устим")
    expect(page.locator("#needs-help .finding")).to_have_count(3)
    press(page, "Assign the lesson")
    expect(page.locator("#needs-help")).to_contain_text("The lesson is assigned")
    follow(page, "Product league")
    page.click(".heat-map a[href*='/78/']")
    expect(page.locator("#typed")).to_contain_text("54")
    follow(page, "Progress")
    expect(page.locator("section:has-text('Сови')")).to_contain_text("Done: 3 of 3.")
    follow(page, "Results")
    follow(page, "Шевчук Ілля")
    page.click("#games a")
    # A bot that is dealt a fierce beast may move first.
    expect(page.locator(".replay li", has_text="Ілля").first).to_be_visible()


def download_the_results(page):
    follow(page, "Results")
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(fetch(page, "link", "Summary, XLSX")))
    assert "Бондар" in str(workbook.get_sheet_by_index(0).to_python())
    answers = fetch(page, "link", "CSV for English", within="[aria-label='Every answer']")
    assert len(answers.splitlines()) == 1 + Answer.objects.count()
    follow(page, "Before the lesson")
    follow(page, "Groups")
    follow(page, "Worksheet")
    expect(page.locator("[name=who] option:checked")).to_contain_text("Сови")
    page.get_by_label("League").select_option("product")
    assert "7 × 8" in text_of(fetch(page, "button", "Print a worksheet"))


def report_to_a_family(page, phone):
    follow(page, "Parents")
    assert len(pages_of(fetch(page, "link", "The whole class in one PDF"))) == 28
    follow(page, "Comment and link")
    page.get_by_label("Your comment for the parents").fill("Повторіть таблицю на 7.")
    press(page, "Save the comment")
    expect(page.locator(".note.success")).to_have_text("Saved.")
    press(page, "Make a private link")
    link = page.input_value(".copy input")
    phone.goto(link)
    expect(phone.locator("[data-league=product]")).to_contain_text("50%")
    expect(phone.locator("main")).to_contain_text("Повторіть таблицю на 7.")
    press(page, "Revoke the link")
    page.click(".confirm button")
    expect(page.get_by_text("no longer works")).to_be_visible()
    expect(page.locator(".copy")).to_have_count(0)
    assert phone.goto(link).status == 404
