"""Pupils who sign in and play, a teacher who watches, and the tally of what they met."""

import asyncio
import re
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from html import unescape
from random import Random
from typing import Any

from benchmarks.driver.device import LOST, Device, Page
from benchmarks.driver.screen import Form, Screen

GAMES = ("hold_the_line", "horde")
# As long as the pages wait before they send a lost request again.
RETRY_SECONDS = 2
STUCK_AFTER = 180
LIVE_POLL = re.compile(r'hx-get="([^"]+/live/[^"]*)"[^>]*hx-trigger="every (\d+)s')


@dataclass
class Tally:
    # The waits of the requests that were first sent since the last fresh start, by their kind.
    seconds: defaultdict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    # The kind of each request that is not answered yet, and when it was first sent.
    waiting: list[tuple[str, float]] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    # Each answer that the server acknowledged: question, attempt and what was typed.
    acknowledged: list[tuple[int, int, str]] = field(default_factory=list)
    games: int = 0
    killed_at: float = 0.0

    def start_afresh(self) -> None:
        self.seconds = defaultdict(list)

    def is_stuck(self, since: float) -> bool:
        """On a busy server every kill can cut the same request, so a kill restarts the wait."""
        return time.monotonic() > max(since, self.killed_at) + STUCK_AFTER


class Visitor:
    def __init__(self, device: Device, tally: Tally) -> None:
        self.device, self.tally = device, tally

    async def get(self, kind: str, path: str, *, htmx: bool = False) -> Page:
        return await self._insist(kind, lambda: self.device.get(path, htmx=htmx))

    async def post(self, kind: str, path: str, form: Form, *, htmx: bool = False) -> Page:
        return await self._insist(kind, lambda: self.device.post(path, form, htmx=htmx))

    async def _insist(self, kind: str, request: Callable[[], Awaitable[Page]]) -> Page:
        """Send the same thing until it is answered, as the pages do. All of that is its wait."""
        began, timings = time.monotonic(), self.tally.seconds
        self.tally.waiting.append((kind, began))
        try:
            while not self.tally.is_stuck(since=began):
                try:
                    page = await request()
                except LOST as error:
                    self.tally.errors.append(f"{kind}: {error!r}")
                    await asyncio.sleep(RETRY_SECONDS)
                else:
                    timings[kind].append(time.monotonic() - began)
                    return page
        finally:
            self.tally.waiting.remove((kind, began))
        raise RuntimeError(f"{kind}: no answer in {STUCK_AFTER} s")


class Listener(Visitor):
    """A page's poll for the teacher's word. Its timer starts again whenever it is drawn anew."""

    def __init__(self, device: Device, tally: Tally) -> None:
        super().__init__(device, tally)
        self._page: Page | None = None
        self._polling: asyncio.Task[None] | None = None

    def follow(self, page: Page, screen: Screen) -> None:
        path, seconds = screen.invitation
        if path and page is not self._page:
            self.stop()
            self._page, self._polling = page, asyncio.create_task(self._poll(path, seconds))

    def stop(self) -> None:
        polling, self._page, self._polling = self._polling, None, None
        if polling and not polling.cancel():
            polling.result()  # It has failed.

    async def _poll(self, path: str, seconds: float) -> None:
        while True:
            await asyncio.sleep(seconds)
            await self.get("poll", path, htmx=True)


class Player(Visitor):
    """`pace` is the least time from one answer to the next."""

    def __init__(self, device: Device, tally: Tally, card: dict[str, Any], pace: float = 0) -> None:
        super().__init__(device, tally)
        self.card, self.league, self.pace = card, card["league"], pace
        self.chance = Random(card.get("id"))
        self.page: Page | None = None
        self.due = 0.0
        # A test may poll more often than the page says.
        self.poll_seconds: float | None = None
        self.classmates: list[Player] = []
        # When this pupil last sent something in this game, by the moves that the page showed.
        self.sent_at: dict[int | None, float] = {}
        self.listener = Listener(device.another_connection(), tally)
        # For each answer of the latest game: the moves made before it, and its seconds.
        self.trace: list[tuple[int, float]] = []

    async def sign_in(self) -> None:
        path = f"/class/{self.card['id']}/"
        await self.get("sign-in", f"/class/?code={self.card['code']}")
        await self.get("sign-in", path)
        home = await self.post("sign-in", path, {"picture": self.card["pictures"]})
        if home.path != "/home/":
            raise RuntimeError(f"signing in led to {home.path}")

    async def open_table(self, game: str, players: int, **more: str) -> Page:
        form = {"kind": "solo", "game": game, "league": self.league, "players": players, **more}
        return await self.post("new game", "/play/", form)

    async def play_a_bot(self, bot: str, game: str = "", players: int = 2) -> Page:
        game = game or self.chance.choice(GAMES)
        return await self.play(await self.open_table(game, players, character=bot))

    async def play_bots(self, bot: str, until: Callable[[], bool]) -> None:
        """One game after another. The next call goes on from where this one broke off."""
        while not until():
            if not self.page or Screen(self.page.text, self.league).is_over:
                self.page = await self.open_table(self.chance.choice(GAMES), 2, character=bot)
            self.page = await self.play(self.page, until)

    async def practise(self, until: Callable[[], bool]) -> None:
        """One practice after another. The next call goes on from where this one broke off."""
        while not until():
            if self.page and (form := Screen(self.page.text, self.league).choose(self.chance)):
                await asyncio.sleep(self.due - time.monotonic())
                self.page = await self._answer(self.page.path, form)
            else:
                offer = {"kind": "practice", "league": self.league}
                self.page = await self.post("new practice", "/home/begin/", offer)

    async def wait_for_a_friend(self, until: Callable[[], bool]) -> None:
        """Poll, with no pause, at a live table where nothing happens."""
        self.page = self.page or await self.open_table("horde", 2, kind="live")
        poll = Screen(self.page.text, self.league).poll
        while poll and not until():
            if (page := await self.get("poll", poll, htmx=True)).status == 200:
                self.page, poll = page, Screen(page.text, self.league).poll

    async def play(self, page: Page, until: Callable[[], bool] = lambda: False) -> Page:
        """To the end of the game, or until it is time for a break."""
        try:
            return await self._play(page, until)
        finally:
            self.listener.stop()

    async def _play(self, page: Page, until: Callable[[], bool]) -> Page:
        seat, self.trace, self.sent_at = page.path.partition("poll/")[0], [], {}
        acted = time.monotonic()
        while not (screen := Screen(page.text, self.league)).is_over:
            self.listener.follow(page, screen)
            form = screen.choose(self.chance)
            is_answer = form is not None and "typed" in form
            if until():
                return page
            if self.tally.is_stuck(since=acted) or not (form or screen.poll):
                raise RuntimeError(f"the game at {seat} is stuck:\n{page.text}")
            if redrawn := await self._wait(screen, self.due if is_answer else 0 if form else None):
                page = redrawn
                self._note_a_classmates_move(screen, Screen(page.text, self.league))
            elif form:
                self.sent_at[screen.moves_seen] = time.monotonic()
                page = await (self._answer(seat, form) if is_answer else self._pick(seat, form))
                acted = time.monotonic()
        self.tally.games += 1
        return page

    async def _wait(self, screen: Screen, until: float | None) -> Page | None:
        """Until the time comes, or for one poll if there is none. A live table polls meanwhile.

        As on the page, a poll that is still out when the pupil acts is dropped.
        """
        if until is None:
            return await self._poll(screen)
        with suppress(TimeoutError):
            async with asyncio.timeout(until - time.monotonic()):
                while screen.poll:
                    if page := await self._poll(screen):
                        return page
        await asyncio.sleep(until - time.monotonic())
        return None

    async def _poll(self, screen: Screen) -> Page | None:
        await asyncio.sleep(self.poll_seconds or screen.poll_seconds)
        page = await self.get("poll", screen.poll or "", htmx=True)
        return page if page.status == 200 else None

    def _note_a_classmates_move(self, before: Screen, after: Screen) -> None:
        """From the sending of the move until a poll has brought it to this pupil's page."""
        if (seen := before.moves_seen) is not None and seen != after.moves_seen:
            sent = [each.sent_at[seen] for each in self.classmates if seen in each.sent_at]
            if sent:
                self.tally.seconds["move shown"].append(time.monotonic() - max(sent))

    async def _pick(self, seat: str, form: Form) -> Page:
        return await self.post("pick", seat, form, htmx=True)

    async def _answer(self, seat: str, form: Form) -> Page:
        self.due = time.monotonic() + self.pace
        page = await self.post("answer", seat, form, htmx=True)
        self.tally.acknowledged.append((int(form["question"]), int(form["attempt"]), form["typed"]))
        self.trace.append((int(form.get("seen", 0)), page.seconds))
        if int(form["attempt"]) > 2:
            raise RuntimeError(f"a right answer was refused at {seat}: {form}")
        return page


async def play_together(players: list[Player]) -> list[Page]:
    """One live game of Horde, each pupil on their own device."""
    host, *others = players
    for player in players:
        player.classmates = [each for each in players if each is not player]
    pages = [await host.open_table("horde", len(players), kind="live")]
    table = pages[0].path.split("/")[2]
    for player in others:
        pages.append(await player.post("new game", f"/play/{table}/join/", {}))
    games = (player.play(page) for player, page in zip(players, pages, strict=True))
    return await asyncio.gather(*games)


class Teacher(Visitor):
    async def sign_in(self, username: str, password: str) -> None:
        await self.get("sign-in", "/teacher/sign-in/")
        form = {"username": username, "password": password}
        await self.post("sign-in", "/teacher/sign-in/", form)

    async def watch(self, classroom: int) -> None:
        """Keep the lesson's dashboard open."""
        page = await self.get("dashboard", f"/reports/class/{classroom}/live/")
        while True:
            if page.status == 200:
                [(path, seconds)] = LIVE_POLL.findall(page.text)
            await asyncio.sleep(int(seconds))
            page = await self.get("dashboard", unescape(path), htmx=True)
