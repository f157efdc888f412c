"""Three pupils in three browsers at one table, on a real server."""

import time
from itertools import count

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
from tests.support.servers import PATIENCE
from tests.support.tapping import Child

LEAGUES = {"Ґудзик Мар’яна": "sum", "Яблуко Іван": "number", "Пряник Єва": "product"}


def gather(children, game):
    host, *others = (child.page for child in children)
    host.goto("/play/together/")
    host.get_by_role("link", name="Open a table").tap()
    host.check("[name=players][value='3']")
    host.get_by_role("button", name=game).tap()
    expect(host.locator(".lobby")).to_be_visible()
    for page in others:
        page.goto("/play/together/")
        page.get_by_role("button", name=game).tap()
        page.wait_for_selector("#stage")
    for child in children:
        expect(child.page.locator(".player")).to_have_count(3)


def play_out(children, mishaps):
    """Each mishap befalls a child who has a question on the screen."""
    steps, last_step = count(1), time.monotonic()
    while not all(child.is_done() for child in children):
        began = time.monotonic()
        for child in children:
            if mishaps and child.look()["question"] and next(steps) % 2 == 0:
                mishaps.pop()(child.page)
            if child.step():
                last_step = time.monotonic()
        if last_step < began:
            children[0].page.wait_for_timeout(100)  # Only a poll can bring the next thing to do.
        assert time.monotonic() - last_step < PATIENCE, "nobody is asked to do anything"
    assert mishaps == []


def drop_the_connection(page):
    page.context.set_offline(True)
    expect(page.get_by_role("alert")).to_contain_text("No connection")
    page.context.set_offline(False)
    expect(page.locator("#offline")).to_be_hidden()


def test_both_games_are_finished_through_mishaps_and_each_record_is_exact(
    new_server, dealing_command, open_device
):
    server = new_server(command=dealing_command, migrated=True).start()
    teacher = open_device(server.url, LAPTOP)
    pupils = open_a_class(teacher, server.setup_url, "\n".join(LEAGUES))
    open_horde_and_the_serpents(teacher, pupils)
    children = []
    for name, league in LEAGUES.items():
        assign(teacher, pupils, league, to=name)
        page = open_device(server.url, own_browser=True, has_touch=True)
        sign_in_with(page, login_card(teacher, pupils, name.split()[1]))
        children.append(Child(page, league, slips_every=4))

    gather(children, "Horde")
    play_out(
        children, [lambda page: page.reload(), drop_the_connection, lambda _: server.restart()]
    )
    records = {
        (name, child.league): child.first_tries
        for name, child in zip(LEAGUES, children, strict=True)
    }

    # Hold the Line has one league for the whole table: the host's.
    children = [Child(child.page, "sum", slips_every=4) for child in children]
    gather(children, "Hold the Line")
    play_out(
        children, [lambda page: page.reload(), drop_the_connection, lambda _: server.restart()]
    )
    for name, child in zip(LEAGUES, children, strict=True):
        records[name, "sum"] = records.get((name, "sum"), []) + child.first_tries

    teacher.goto("/classes/")
    teacher.get_by_role("link", name="2-А").click()
    for (name, league), first_tries in records.items():
        cell = teacher.locator("tr", has_text=name).locator(f"[data-league={league}]")
        expect(cell).to_contain_text(figure_of(first_tries) if first_tries else "—")
