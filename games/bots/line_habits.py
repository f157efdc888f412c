"""Rules of thumb for Hold the Line: how good each move looks at a glance.

A rehearsal asks this thousands of times a second, so it works on plain tuples.
"""

import math
from collections.abc import Sequence
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

from games.cards import NUMBERS, Card, Cards, Creature
from games.hold_the_line import ATTACK_LIMIT
from games.leagues import League, strength_of
from games.moves import Move
from games.views import HoldTheLineView

# With this few cards left to draw, a card laid is a card that the hand is rid of.
LAST_CARDS = 4
# After this many quiet skirmishes the attacker lets the line hold, so that the game moves on.
PATIENCE = 5

# The numbers of the top head and the top tail, 0 for none, and the count of serpents.
Side = tuple[int, int, int]
# A rating, the cards from the hand, and the open cards. With no cards it is take or stop.
Option = tuple[float, Cards, Cards]
# A rating, the number that ends up on top, the card from the hand, and the open card.
Pick = tuple[float, int, Cards, Cards]


class Taste(NamedTuple):
    """What each thing about a move adds to its rating."""

    card: float
    # Each unit of a hand card's number.
    number: float
    # A card of the kind that the hand has more of.
    surplus: float
    serpent: float
    open_card: float
    # The rank of the side's strength, from 0 to about 1.
    strength: float
    giving_way: float


class Tastes(NamedTuple):
    attack: Taste
    defence: Taste
    late_attack: Taste
    late_defence: Taste

    def pick(self, defending: bool, to_draw: int, quiet: int) -> Taste:
        if defending:
            return self.late_defence if to_draw <= LAST_CARDS else self.defence
        if quiet >= PATIENCE:
            return RELENTING
        return self.late_attack if to_draw <= LAST_CARDS else self.attack


# Spend low cards while there are more to draw; then shed cards, keeping heads and tails even.
STEADY = Tastes(
    attack=Taste(0, -0.3, -1, serpent=-2.5, open_card=0, strength=-0.3, giving_way=-0.8),
    defence=Taste(1, -0.17, 0, serpent=-2.4, open_card=0, strength=2.5, giving_way=-1.6),
    late_attack=Taste(2.3, -0.18, 2, serpent=0.4, open_card=0, strength=0.8, giving_way=-2.2),
    late_defence=Taste(1.7, -0.1, 2.2, serpent=1, open_card=-1, strength=0.4, giving_way=-2),
)
# Attack softly, spend good cards freely, and near the end often overlook a defence in the hand.
GENTLE = Tastes(
    attack=Taste(-0.7, 0, 0, serpent=0, open_card=0, strength=-1, giving_way=0),
    defence=Taste(-0.3, 0, 0, serpent=1, open_card=0.5, strength=1, giving_way=-9),
    late_attack=Taste(-1, 0, 0.6, serpent=0.5, open_card=0, strength=-1.5, giving_way=-0.4),
    late_defence=Taste(0, 0, 0.7, serpent=0.6, open_card=-2, strength=1, giving_way=1.9),
)
RELENTING = Taste(0, 0, 0, serpent=-1, open_card=0, strength=-10, giving_way=0)


class Stand(NamedTuple):
    """All that the player on turn weighs."""

    league: League
    hand: Sequence[Card]
    open_cards: Sequence[Card | None]
    own: Side
    other: Side
    # How many more cards may be laid.
    room: int


def rate(view: HoldTheLineView, moves: Sequence[Move], gently: bool) -> list[float]:
    defending = view.seat == view.defender
    taste = (GENTLE if gently else STEADY).pick(defending, sum(view.pile_sizes), view.quiet)
    if gently and defending and not _may_overlook_a_defence(view, moves):
        taste = taste._replace(giving_way=-math.inf)
    ratings = {option[1:]: option[0] for option in options(stand_in(view), taste)}
    return [ratings[move.from_hand, move.from_open] for move in moves]


def _may_overlook_a_defence(view: HoldTheLineView, moves: Sequence[Move]) -> bool:
    """Gentle overlooks no defence that lies in the open cards, and none while the game stalls."""
    in_plain_sight = any(move.from_open and not move.from_hand for move in moves)
    return not in_plain_sight and view.quiet < PATIENCE - 2


def stand_in(view: HoldTheLineView) -> Stand:
    attack, defence = side_of(view.attack), side_of(view.defence)
    if view.seat == view.defender:
        return Stand(view.league, view.hand, view.open_cards, defence, attack, ATTACK_LIMIT)
    return Stand(view.league, view.hand, (), attack, defence, ATTACK_LIMIT - len(view.attack))


def side_of(cards: Sequence[Card]) -> Side:
    head, tail, serpents = Creature.of(cards)
    return head or 0, tail or 0, serpents


@cache
def ranks(league: League) -> list[list[list[float]]]:
    """By serpents, head and tail: 0 for no strength, else about the share of creatures beaten."""
    strengths = {
        (serpents, head, tail): strength_of(league, Creature(head or None, tail or None, serpents))
        or 0
        for serpents, head, tail in product(range(3), range(10), range(10))
    }
    plain = [strengths[0, head, tail] for head, tail in product(NUMBERS, NUMBERS)]
    # The small second term keeps apart the strengths that beat the same creatures.
    rank = {
        strength: sum(other < strength for other in plain) / len(plain) + place / 500
        for place, strength in enumerate(sorted(set(strengths.values())))
    }
    return [[[rank[strengths[s, h, t]] for t in range(10)] for h in range(10)] for s in range(3)]


def options(stand: Stand, taste: Taste) -> list[Option]:
    """Every legal move, rated. Two copies of a card give it twice."""
    league, _, _, own, (other_head, other_tail, other_serpents), room = stand
    rank = ranks(league)
    to_beat = rank[min(other_serpents, 2)][other_head][other_tail]
    found: list[Option] = [(taste.giving_way, (), ())] if to_beat else []
    if not room:
        return found
    heads, tails, serpents = _picks(stand, taste)
    for head_rating, head, head_held, head_open in heads:
        row = rank[min(own[2], 2)][head]
        for tail_rating, tail, tail_held, tail_open in (
            tails[:1] if head_held and room < 2 else tails
        ):
            if row[tail] > to_beat:
                rating = head_rating + tail_rating + taste.strength * row[tail]
                found.append((rating, head_held + tail_held, head_open + tail_open))
    if serpents:
        lays = _serpent_lays(stand, heads[1:], tails[1:], serpents)
        for (head, tail, count), (rating, held, lying_open) in lays:
            if (reached := rank[min(count, 2)][head][tail]) > to_beat:
                found.append((rating + taste.strength * reached, held, lying_open))
    return found


def _picks(stand: Stand, taste: Taste) -> tuple[list[Pick], list[Pick], list[Option]]:
    """The heads, tails and serpents to lay. The first head or tail is the one already on top."""
    heads: list[Pick] = [(0, stand.own[0], (), ())]
    tails: list[Pick] = [(0, stand.own[1], (), ())]
    serpents: list[Option] = []
    more_heads = sum([card.is_head - card.is_tail for card in stand.hand])
    for_a_head = taste.surplus * ((more_heads > 0) - (more_heads < 0))
    for card in stand.hand:
        rating = taste.card + taste.number * card.number
        if card.is_head:
            heads.append((rating + for_a_head, card.number, (card,), ()))
        elif card.is_tail:
            tails.append((rating - for_a_head, card.number, (card,), ()))
        else:
            serpents.append((taste.serpent, (card,), ()))
    for card in filter(None, stand.open_cards):
        if card.is_serpent:
            serpents.append((taste.open_card, (), (card,)))
        else:
            (heads if card.is_head else tails).append((taste.open_card, card.number, (), (card,)))
    return heads, tails, serpents


def _serpent_lays(
    stand: Stand, heads: list[Pick], tails: list[Pick], serpents: list[Option]
) -> list[tuple[Side, Option]]:
    """Each lay with a serpent in it, after the side that it would make."""
    head, tail, count = stand.own
    lays = [((head, tail, count + 1), serpent) for serpent in serpents]
    for one, other in combinations(serpents, 2) if stand.room > 1 else ():
        lays.append(((head, tail, 2), (one[0] + other[0], one[1] + other[1], one[2] + other[2])))
    if stand.league == League.NUMBER and not any(stand.own):
        for h, t, s in product(heads, tails, serpents):
            lay = (h[0] + t[0] + s[0], h[2] + t[2] + s[1], h[3] + t[3] + s[2])
            lays.append(((h[1], t[1], 1), lay))
    return lays
