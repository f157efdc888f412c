"""What a pupil's device downloads, as Chromium counts it: headers included, after gzip.

    python benchmarks/page_weight.py [--games N]

From an empty cache, through sign-in and the big button to a new pupil's first move; then every
response of whole games against three bots, with a slip at every third call. All in Ukrainian,
which is the longer language.
"""

import argparse
import sys
import tempfile
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from playwright.sync_api import Browser, Page, sync_playwright

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tests.support import school
from tests.support.browsing import launch
from tests.support.servers import Server
from tests.support.tapping import Child, make_the_move

FIRST_MOVE_BYTES, FIRST_MOVE_REQUESTS, MOVE_BYTES = 150_000, 12, 5_000
PUPILS = "\n".join(
    ["Вигадана Мар’яна", *(f"Вигадана{letter} Дитина" for letter in "абвгдежзиклмнопрстуфхцчшщюя")]
)


class Transfer(NamedTuple):
    method: str
    url: str
    size: int


def watch(page: Page) -> list[Transfer]:
    """Every request that reaches the network, each step of a redirect counted."""
    transfers: list[Transfer] = []
    sent: dict[str, dict[str, Any]] = {}

    def arrived(request_id: str, size: int) -> None:
        if size and (request := sent.get(request_id)):
            transfers.append(Transfer(request["method"], request["url"], int(size)))

    def leaving(event: dict[str, Any]) -> None:
        if redirect := event.get("redirectResponse"):
            arrived(event["requestId"], redirect["encodedDataLength"])
        sent[event["requestId"]] = event["request"]

    tools = page.context.new_cdp_session(page)
    tools.on("Network.requestWillBeSent", leaving)
    tools.on(
        "Network.loadingFinished",
        lambda each: arrived(each["requestId"], each["encodedDataLength"]),
    )
    tools.send("Network.enable")
    return transfers


def make_the_first_move(page: Page) -> None:
    """The first lesson opens with the rival's creature to call, and then stars the cards to lay."""
    page.tap("#next")
    page.wait_for_selector(".players")
    child = Child(page, "product")
    child.step()
    make_the_move(page, "lay", page.locator(".cued").all())
    child.step()


def start(page: Page, game: str) -> Child:
    page.goto("/play/")
    page.check("[name=players][value='4']")
    page.tap(f"[name=game][value={game}]")
    page.wait_for_selector(".players")
    return Child(page, "product", slips_every=3)


def measure(browser: Browser, server: Server, games: int) -> tuple[list[Transfer], list[int]]:
    teacher = browser.new_page(base_url=server.url, locale="en")
    pupils = school.open_a_class(teacher, server.setup_url, PUPILS)
    school.assign(teacher, pupils, "product")
    school.open_horde_and_the_serpents(teacher, pupils)
    card = school.login_card(teacher, pupils, "Мар’яна")

    # As on a class network. Pages that came through the worker would not be counted here.
    page = browser.new_page(
        base_url=server.url, locale="uk", has_touch=True, service_workers="block"
    )
    transfers = watch(page)
    school.sign_in_with(page, card)
    make_the_first_move(page)
    first_move = [*transfers]

    for game in ["hold_the_line", "horde"] * games:
        start(page, game).play_to_the_end()
    moves = [each.size for each in transfers if each.method == "POST" and each.url.endswith("/0/")]
    return first_move, moves


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2, help="of each kind")
    games = parser.parse_args().games
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder, "data")) as server,
        sync_playwright() as playwright,
    ):
        first_move, moves = measure(launch(playwright.chromium), server, games)
    for each in first_move:
        print(f"{each.size:7} {each.method:4} {each.url.removeprefix(server.url)}")
    total = sum(each.size for each in first_move)
    print(f"To the first move: {total} bytes (at most {FIRST_MOVE_BYTES})")
    print(f"To the first move: {len(first_move)} requests (at most {FIRST_MOVE_REQUESTS})")
    print(f"{len(moves)} responses at the table: median {median(moves):.0f} bytes,", end=" ")
    print(f"largest {max(moves)} (at most {MOVE_BYTES})")
    return (
        total > FIRST_MOVE_BYTES or len(first_move) > FIRST_MOVE_REQUESTS or max(moves) > MOVE_BYTES
    )


if __name__ == "__main__":
    sys.exit(main())
