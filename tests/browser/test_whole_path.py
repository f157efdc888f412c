"""The main job on a real server, from the set-up link to the parent's page."""

import pytest
from playwright.sync_api import expect

from tests.support.browsing import LAPTOP
from tests.support.school import (
    assign,
    figure_of,
    login_card,
    open_a_class,
    open_horde_and_the_serpents,
    sign_in_with,
)
from tests.support.tapping import Child

NAMES = "1. Ґудзик Мар'яна\n2. Яблуко Іван\n"


@pytest.mark.both_databases
def test_a_pupil_plays_both_games_and_the_teacher_and_a_parent_see_the_result(
    new_server, dealing_command, open_device
):
    server = new_server(command=dealing_command).start()  # From nothing, as at a school.
    teacher = open_device(server.url, LAPTOP)
    pupils = open_a_class(teacher, server.setup_url, NAMES)
    assign(teacher, pupils, "sum")
    assign(teacher, pupils, "product", to="Ґудзик Мар’яна")
    open_horde_and_the_serpents(teacher, pupils)
    card = login_card(teacher, pupils, "Мар’яна")

    tablet = open_device(server.url, has_touch=True)
    sign_in_with(tablet, card)
    expect(tablet.locator("main")).to_contain_text("Product league")
    child = Child(tablet, "product", slips_every=3)
    for game in ("Hold the Line", "Horde"):
        tablet.goto("/play/")
        tablet.get_by_role("button", name=game).tap()
        tablet.wait_for_selector(".players")
        child.play_to_the_end()
        tablet.get_by_role("link", name="Home").last.tap()
    assert set(child.first_tries) == {True, False}

    teacher.goto("/classes/")
    teacher.get_by_role("link", name="2-А").click()
    row = teacher.locator("tr", has_text="Мар’яна")
    expect(row.locator("[data-league=product]")).to_contain_text(figure_of(child.first_tries))
    expect(row.locator("[data-league=sum]")).to_have_text("—")

    teacher.goto(card.url)
    teacher.get_by_role("button", name="Make a private link").click()
    link = teacher.get_by_label("The parents’ link").input_value()
    phone = open_device(server.url)
    phone.goto(link)
    expect(phone.locator("[data-league=product]")).to_contain_text(figure_of(child.first_tries))
    expect(phone.locator("body")).not_to_contain_text("Іван")
    teacher.get_by_text("Revoke the link").click()
    expect(teacher.get_by_role("heading", name="What will happen")).to_be_visible()
    teacher.get_by_role("button", name="Revoke the link").click()
    expect(teacher.get_by_role("button", name="Make a private link")).to_be_visible()
    assert phone.goto(link).status == 404
