"""The one thing to do now, and the buttons for it. Nothing here knows which cards are strong."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.cards import SERPENT, Card, Creature
from games.hold_the_line import ATTACK_LIMIT, LAYS, NUMBER_OPENING
from games.leagues import League, strength_of
from games.moves import Verb
from games.views import Duty, HoldTheLineView, HordeView, View
from lessons.common.parts import drawn_by
from lessons.play.turns import BOTH_SERPENTS

# Whether a lay has a strength at all depends only on the kinds of its cards.
ANY_CARD = {"H": Card.H1, "T": Card.T1, "S": SERPENT}


@drawn_by("play/button.html")
class Button(NamedTuple):
    does: str
    label: str
    icon: str
    style: str = ""
    # For a child who does not read: to whom the move brings something, and what.
    face: SafeString | None = None
    brings: str = ""
    gain: str = ""


class Instruction(NamedTuple):
    sentence: str
    icon: str
    buttons: tuple[Button, ...] = ()
    # How many cards may be picked.
    picks: int = 0
    # Picks that can mean only the first button's move, and lead to its call and not past it.
    # Each is the cards' initials, such as "HT", or the cards themselves, such as "H4".
    whole_picks: tuple[str, ...] = ()


def on_turn(view: View, faces: Sequence[SafeString]) -> Instruction:
    if isinstance(view, HoldTheLineView):
        return _in_a_skirmish(view, faces[view.defender])
    return _in_a_round(view) if isinstance(view, HordeView) else Instruction("", "")


def serpent_buttons(view: View) -> tuple[Button, ...]:
    if not isinstance(view, HordeView) or SERPENT not in view.hand:
        return ()
    snatch = (Button(Verb.SNATCH, _("Snatch"), "serpent", "sunny"),) if view.table else ()
    return (_both_serpents(), *snatch) if view.hand.count(SERPENT) > 1 else snatch


def chance(view: View) -> Instruction:
    """A bot is about to move, and this seat may act first."""
    has_both = view.hand.count(SERPENT) > 1
    sentence = (
        _("Two serpents win the game!") if has_both else _("Snatch the cards with your serpent?")
    )
    return Instruction(
        sentence, "icon-ask", (*serpent_buttons(view), Button("wait", _("Not now"), "icon-next"))
    )


def snatch_unseen(name: str) -> Instruction:
    """At one device, for whoever has tapped this name under the cover."""
    snatch = Button(Verb.SNATCH, _("Snatch"), "serpent", "sunny")
    sentence = _("%(name)s, do you want to spend your serpent?") % {"name": name}
    return Instruction(sentence, "icon-ask", (snatch, Button("cover", _("Not now"), "icon-back")))


def call_too() -> Button:
    return Button("call", _("Call it too"), "icon-ask")


def _both_serpents() -> Button:
    return Button(BOTH_SERPENTS, _("Both serpents"), "cup", "sunny")


def _lay() -> Button:
    return Button(Verb.LAY, pgettext("a move", "Lay"), "icon-right", "main")


def _in_a_skirmish(view: HoldTheLineView, defender: SafeString) -> Instruction:
    lays = _whole_lays(view)
    if view.seat == view.defender:
        label, gain = pgettext("a move", "Take"), f"+{len(view.attack + view.defence)}"
        take = Button(Verb.TAKE, label, "icon-take", "", defender, "icon-cards", gain)
        sentence = _("Make a stronger creature, or take the cards.")
        return Instruction(sentence, "icon-shield", (_lay(), take), 3, lays)
    if not view.attack:
        return Instruction(_("Attack! Tap a head and a tail."), "icon-attack", (_lay(),), 3, lays)
    stop = Button(Verb.STOP, pgettext("a move", "Stop"), "icon-flag", "", defender, "cup")
    if not view.hand or len(view.attack) >= ATTACK_LIMIT:
        return Instruction(
            _("You can lay no more. Stop the attack."), "icon-flag", (stop._replace(style="main"),)
        )
    sentence = _("Make your creature stronger, or stop.")
    return Instruction(sentence, "icon-attack", (_lay(), stop), 3, lays)


def _whole_lays(view: HoldTheLineView) -> tuple[str, ...]:
    """The lays to which no card within reach could be added, whatever the cards' numbers."""
    defends = view.seat == view.defender
    own = view.defence if defends else view.attack
    cards = [*view.hand, *filter(None, view.open_cards if defends else ())]
    at_hand = Counter(card[0] for card in cards)
    shapes = LAYS | {NUMBER_OPENING} if view.league == League.NUMBER and not own else LAYS
    lays = {
        shape: Counter(shape)
        for shape in sorted(shapes)
        if Counter(shape) <= at_hand and (defends or len(own) + len(shape) <= ATTACK_LIMIT)
    }
    return tuple(
        shape
        for shape, kinds in lays.items()
        if not any(kinds < other for other in lays.values())
        and strength_of(view.league, Creature.of([*own, *map(ANY_CARD.__getitem__, shape)]))
    )


def _in_a_round(view: HordeView) -> Instruction:
    serpents = serpent_buttons(view)
    match view.duty:
        case Duty.LEAD:
            return Instruction(
                _("You lead. Tap a head and a tail."), "icon-tap", (_lay(), *serpents), 2, ("HT",)
            )
        case Duty.BANK:
            bank = Button(Verb.BANK, _("Into the horde"), "icon-flame", "main")
            return Instruction(
                _("You have a fierce beast! Which two make ten?"),
                "icon-flame",
                (bank, *serpents),
                2,
                ("HT",),
            )
        case Duty.RETURN:
            give = Button(Verb.RETURN, _("Give back"), "icon-cards", "main")
            return Instruction(
                _("Too many cards. Give one back."), "icon-cards", (give, *serpents), 1
            )
    if set(view.hand) <= {SERPENT}:
        skip = Button(Verb.PASS, pgettext("a move", "Pass"), "icon-next", "main")
        return Instruction(_("You have no head or tail to lay."), "icon-wait", (skip, *serpents))
    # A serpent, or the very card that lies on top, may be played with no call to come back from.
    replies = sorted({*view.hand} - {SERPENT, *Creature.of(view.table).cards})
    sentence = _("Lay one card. A stronger creature is yours!")
    return Instruction(sentence, "icon-tap", (_lay(), *serpents), 1, tuple(replies))
