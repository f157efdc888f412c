"""A page as a pupil reads it, and what the pupil does next. Only the HTML is used."""

import math
import re
from html import unescape
from itertools import product
from random import Random
from typing import Any

from games.cards import NUMBERS, Card, Creature, fierce_pairs, heads, tails
from games.leagues import League, Strength, arithmetic, is_stronger, strength_of

Form = dict[str, Any]

SLIP_SHARE = 0.15

FIELD = re.compile(r'name="(question|attempt|seen)" value="(\d+)"')
BUTTON = re.compile(r'name="do" value="([^"]+)"')
PICK = re.compile(r'name="card" value="([^"]+)"')
EVERY = r'[^>]*hx-trigger="every ([\d.]+)(ms|s)'
POLL = re.compile(r'hx-get="([^"]+/poll/[^"]*)"' + EVERY)
INVITATION = re.compile(r'class="invitation" hx-get="([^"]+)"' + EVERY)
SIDE = re.compile(r'<div class="(side\b[^"]*|horde\b[^"]*)"([^>]*)>')
CREATURE = re.compile(r'<div class="creature[^>]*>(.*?)</div>', re.DOTALL)
DRAWING = re.compile(r"#(?:(h)ead-(\d+)|(t)ail-(\d+)|(s)erpent)")
STRENGTH_SHOWN = re.compile(r'class="whole-strength">(\d+)')
ROOF = re.compile(r'class="roof">.*?<b>(\d+)', re.DOTALL)
# 8 + ? = 13, 13 − 8 or 36 + 27, in the signs of either language.
EQUATION = re.compile(r"<b[^>]*>(\d+|\?)\s([+−×·÷:])\s(\d+|\?)(?:\s=\s(\d+))?</b>")


class Screen:
    def __init__(self, html: str, league: str) -> None:
        self.html, self.league = html, League(league)
        self.fields: Form = dict(FIELD.findall(html))
        self.buttons = BUTTON.findall(html)
        self.is_over = 'id="result"' in html
        self.poll, self.poll_seconds = _polled(POLL.search(html))

    @property
    def moves_seen(self) -> int | None:
        """How many moves a live table's page shows, as it tells its poll."""
        found = re.search(r"seen=(\d+)", self.poll or "")
        return int(found[1]) if found else None

    @property
    def invitation(self) -> tuple[str | None, float]:
        """Where the page asks for the teacher's word, and how often."""
        return _polled(INVITATION.search(self.html))

    def choose(self, chance: Random) -> Form | None:
        """The form to send, or None while it is another's turn."""
        if "question" in self.fields:
            return self.fields | {"typed": self._strength(chance), "ms": chance.randrange(9000)}
        for verb in ("play_on", "serpents", "bank", "return", "lay"):
            if verb in self.buttons and (cards := self._cards_for(verb, chance)) is not None:
                return self.fields | {"do": verb, "card": cards}
        for verb in ("take", "stop", "pass", "call", "wait"):
            if verb in self.buttons:
                return self.fields | {"do": verb}
        return None

    @property
    def right(self) -> Strength:
        return self._asked_at_a_table() if "seen" in self.fields else self._asked_on_the_mat()

    def _strength(self, chance: Random) -> str:
        if (right := self.right) == math.inf:
            return "∞"
        if self.fields["attempt"] != "1" or chance.random() >= SLIP_SHARE:
            return str(right)
        # In a house, a tail of 10 cannot be typed.
        return str(right - 1 if ROOF.search(self.html) and right % 10 == 9 else right + 1)

    def _asked_on_the_mat(self) -> int:
        mat = self.html.partition('class="mat')[2].partition("</section>")[0]
        if roof := ROOF.search(mat):
            return self._floor_under(int(roof[1]), mat)
        if STRENGTH_SHOWN.search(mat):
            return self._behind_the_bush(mat)
        if equation := EQUATION.search(mat):
            return self._solution(*equation.groups())
        head, tail, _ = _creature(mat)
        return arithmetic(self.league, head or 0, tail or 0)

    def _floor_under(self, total: int, house: str) -> int:
        """The head and the tail of a creature that is not home yet, as they are typed."""
        at_home = {int(found[1]) for found in EQUATION.finditer(house)}
        ways = product((head for head in NUMBERS if head not in at_home), NUMBERS)
        return next(10 * h + t for h, t in ways if arithmetic(self.league, h, t) == total)

    def _behind_the_bush(self, drawn: str) -> int:
        head, tail, _ = _creature(drawn)
        return self._rest(int(STRENGTH_SHOWN.findall(drawn)[0]), head or tail or 0)

    def _solution(self, left: str, sign: str, right: str, whole: str | None) -> int:
        if whole:
            return self._rest(int(whole), int(right if left == "?" else left))
        if sign in "−÷:":
            return self._rest(int(left), int(right))
        return int(left) + int(right) if sign == "+" else int(left) * int(right)

    def _rest(self, whole: int, part: int) -> int:
        return whole // part if self.league == League.PRODUCT else whole - part

    def _asked_at_a_table(self) -> Strength:
        asked = next(
            found for found in SIDE.finditer(self.html) if re.search("asked|horde", found[1])
        )
        if asked[1].startswith("horde"):
            mat = self.html[asked.end() :].partition('class="frame ')[0].partition("</section>")[0]
            creatures = [_creature(drawn) for drawn in CREATURE.findall(mat)]
        else:
            drawn = self._drawn_after(asked)
            if STRENGTH_SHOWN.search(drawn):
                return self._behind_the_bush(drawn)
            creatures = [_creature(drawn)]
        return sum(strength_of(self.league, creature) or 0 for creature in creatures)

    def _cards_for(self, verb: str, chance: Random) -> list[str] | None:
        picks = {Card(value.rstrip("*")): value for value in PICK.findall(self.html)}
        hand = tuple(picks)
        if verb == "bank":
            choices = fierce_pairs(hand)
        elif verb == "return":
            choices = [(card,) for card in hand]
        elif verb == "lay":
            choices = self._lays(hand)
        else:
            return []
        return [picks[card] for card in chance.choice(choices)] if choices else None

    def _lays(self, hand: tuple[Card, ...]) -> list[tuple[Card, ...]]:
        pairs = list(product(heads(hand), tails(hand)))
        singles = [(card,) for card in heads(hand) + tails(hand)]
        sides = list(SIDE.finditer(self.html))[:2]
        if "attack" not in sides[0][1]:
            return singles if 'data-picks="1"' in self.html else pairs
        own, other = sorted(sides, key=lambda side: "data-build" not in side[2])
        mine, rival = self._creature_after(own), self._creature_after(other)
        # An attack has at most four cards. Adding one at a time, the page says when to stop.
        lays = singles if mine.cards and "attack" in own[1] else singles + pairs
        for candidates in (lays, self._openings_with_serpents(mine)):
            made = {lay: Creature.of(mine.cards + lay) for lay in candidates}
            if strong := [lay for lay in made if is_stronger(self.league, made[lay], rival)]:
                return strong
        return []

    def _openings_with_serpents(self, mine: Creature) -> list[tuple[Card, ...]]:
        serpents = PICK.findall(self.html).count("S")
        return [
            (Card.SERPENT,) * count for count in range(1, 1 + (serpents if not mine.cards else 0))
        ]

    def _creature_after(self, side: re.Match[str]) -> Creature:
        return _creature(self._drawn_after(side))

    def _drawn_after(self, side: re.Match[str]) -> str:
        drawn = CREATURE.search(self.html, side.end())
        return drawn[1] if drawn else ""


def _polled(found: re.Match[str] | None) -> tuple[str | None, float]:
    if not found:
        return None, 0
    return unescape(found[1]), float(found[2]) / (1000 if found[3] == "ms" else 1)


def _creature(markup: str) -> Creature:
    """A guest is no card of the engine's, so the numbers are read one by one."""
    drawn = DRAWING.findall(markup)
    head, tail = (next((int(each[at]) for each in drawn if each[at]), None) for at in (1, 3))
    return Creature(head, tail, sum(bool(each[4]) for each in drawn))
