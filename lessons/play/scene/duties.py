"""The one thing to do now, and the buttons for it. Nothing here knows which cards are strong."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.cards import SERPENT
from games.hold_the_line import ATTACK_LIMIT
from games.moves import Verb
from games.views import Duty, HoldTheLineView, HordeView, View
from lessons.common.parts import drawn_by
from lessons.play.turns import BOTH_SERPENTS


@drawn_by("play/button.html")
class Button(NamedTuple):
    does: str
    label: str
    icon: str
    style: str = ""


class Instruction(NamedTuple):
    sentence: str
    icon: str
    buttons: tuple[Button, ...] = ()
    # How many cards may be picked.
    picks: int = 0


def on_turn(view: View) -> Instruction:
    if isinstance(view, HoldTheLineView):
        return _in_a_skirmish(view)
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


def call_too() -> Button:
    return Button("call", _("Call it too"), "icon-ask")


def _both_serpents() -> Button:
    return Button(BOTH_SERPENTS, _("Both serpents"), "icon-flame", "sunny")


def _lay() -> Button:
    return Button(Verb.LAY, pgettext("a move", "Lay"), "icon-right", "main")


def _in_a_skirmish(view: HoldTheLineView) -> Instruction:
    if view.seat == view.defender:
        take = Button(Verb.TAKE, pgettext("a move", "Take"), "icon-take")
        return Instruction(
            _("Make a stronger creature, or take the cards."), "icon-shield", (_lay(), take), 3
        )
    if not view.attack:
        return Instruction(_("Attack! Tap a head and a tail."), "icon-attack", (_lay(),), 3)
    stop = Button(Verb.STOP, pgettext("a move", "Stop"), "icon-flag")
    if not view.hand or len(view.attack) >= ATTACK_LIMIT:
        return Instruction(
            _("You can lay no more. Stop the attack."), "icon-flag", (stop._replace(style="main"),)
        )
    return Instruction(_("Make your creature stronger, or stop."), "icon-attack", (_lay(), stop), 3)


def _in_a_round(view: HordeView) -> Instruction:
    serpents = serpent_buttons(view)
    match view.duty:
        case Duty.LEAD:
            return Instruction(
                _("You lead. Tap a head and a tail."), "icon-tap", (_lay(), *serpents), 2
            )
        case Duty.BANK:
            bank = Button(Verb.BANK, _("Into the horde"), "icon-flame", "main")
            return Instruction(
                _("You have a fierce beast! Which two make ten?"),
                "icon-flame",
                (bank, *serpents),
                2,
            )
        case Duty.RETURN:
            give = Button(Verb.RETURN, _("Give back"), "icon-cards", "main")
            return Instruction(
                _("Too many cards. Give one back."), "icon-cards", (give, *serpents), 1
            )
    if set(view.hand) <= {SERPENT}:
        skip = Button(Verb.PASS, pgettext("a move", "Pass"), "icon-next", "main")
        return Instruction(_("You have no head or tail to lay."), "icon-wait", (skip, *serpents))
    return Instruction(
        _("Lay one card. A stronger creature is yours!"), "icon-tap", (_lay(), *serpents), 1
    )
