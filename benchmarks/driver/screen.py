"""A page as a pupil reads it, and what the pupil does next. Only the HTML is used."""

import math
import re
from html import unescape
from itertools import product
from random import Random
from typing import Any

from games.cards import Card, Creature, fierce_pairs, heads, tails
from games.leagues import League, Strength, arithmetic, is_stronger, strength_of

Form = dict[str, Any]

SLIP_SHARE = 0.15

FIELD = re.compile(r'name="(question|attempt|seen)" value="(\d+)"')
BUTTON = re.compile(r'name="do" value="([^"]+)"')
PICK = re.compile(r'name="card" value="([^"]+)"')
POLL = re.compile(r'hx-get="([^"]+/poll/[^"]*)"')
SIDE = re.compile(r'<div class="(side\b[^"]*|horde\b[^"]*)"([^>]*)>')
CREATURE = re.compile(r'<div class="creature[^>]*>(.*?)</div>', re.DOTALL)
DRAWING = re.compile(r"#(?:(h)ead-(\d)|(t)ail-(\d)|(s)erpent)")


class Screen:
    def __init__(self, html: str, league: str) -> None:
        self.html, self.league = html, League(league)
        self.fields: Form = dict(FIELD.findall(html))
        self.buttons = BUTTON.findall(html)
        self.is_over = 'id="result"' in html
        self.poll = unescape(found[1]) if (found := POLL.search(html)) else None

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
        return self._asked_at_a_table() if "seen" in self.fields else self._asked_as_a_fact()

    def _strength(self, chance: Random) -> str:
        if (right := self.right) == math.inf:
            return "∞"
        return str(right + (self.fields["attempt"] == "1" and chance.random() < SLIP_SHARE))

    def _asked_as_a_fact(self) -> int:
        head, tail, _ = _creature(self.html.partition('class="mat')[2].partition("</section>")[0])
        return arithmetic(self.league, head or 0, tail or 0)

    def _asked_at_a_table(self) -> Strength:
        asked = next(
            found for found in SIDE.finditer(self.html) if re.search("asked|horde", found[1])
        )
        if asked[1].startswith("horde"):
            mat = self.html[asked.end() :].partition('class="frame ')[0].partition("</section>")[0]
            creatures = [_creature(drawn) for drawn in CREATURE.findall(mat)]
        else:
            creatures = [self._creature_after(asked)]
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
        drawn = CREATURE.search(self.html, side.end())
        return _creature(drawn[1] if drawn else "")


def _creature(markup: str) -> Creature:
    return Creature.of(Card("".join(parts).upper()) for parts in DRAWING.findall(markup))
