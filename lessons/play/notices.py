"""What a player is told about what they have just done."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.cards import Creature
from games.errors import Fault
from games.leagues import League, strength_of
from games.moves import SNATCH, Move
from lessons.curriculum.answering import written
from lessons.play.laid_cards import rivals_cards
from lessons.play.match import Match
from lessons.play.models import Seat
from lessons.play.players import name_of

# None of these depends on a creature's strength, so none gives an answer away.
FAULTS = {
    Fault.NOT_A_LAY: gettext_lazy("Those cards do not go together."),
    Fault.TOO_MANY_CARDS: gettext_lazy("An attack has four cards at most."),
    Fault.NO_STRENGTH: gettext_lazy("A creature needs a head and a tail."),
    Fault.LEAD_A_CREATURE: gettext_lazy("A creature needs a head and a tail."),
    Fault.REPLY_WITH_ONE: gettext_lazy("Just one card: a head or a tail."),
    Fault.MUST_REPLY: gettext_lazy("Just one card: a head or a tail."),
    Fault.NOT_FIERCE: gettext_lazy("Find a head and a tail that make ten."),
    Fault.MUST_BANK: gettext_lazy("Find a head and a tail that make ten."),
    Fault.OUT_OF_TURN: gettext_lazy("It is not your turn yet."),
}


class Notice(NamedTuple):
    """It takes the place of the prompt."""

    sentence: str
    # The cards have been called, so they go back into the hand and are no longer picked.
    is_after_the_call: bool = False
    # The creature that was called, and turned out no stronger than the rival's.
    too_weak: Creature | None = None


def paused() -> Notice:
    return Notice(_("Pause! Time to listen."), is_after_the_call=True)


def played_by_a_bot() -> Notice:
    return Notice(_("Your answer counts. A bot has played for you meanwhile."))


def refusal(fault: Fault | None = None) -> Notice:
    return Notice(str(FAULTS[fault]) if fault in FAULTS else _("Look at the table again."))


def too_weak(match: Match, seat: Seat, move: Move) -> Notice:
    laid = rivals_cards(match.game.view(seat.number))
    sentence = _("The other creature is no weaker.")
    if laid and laid.number in seat.called:
        strength = written(strength_of(League(seat.league), laid.creature) or 0)
        sentence = _("It does not beat %(strength)s.") % {"strength": strength}
    tried = match.game.creature_to_call(seat.number, move)
    return Notice(sentence, is_after_the_call=True, too_weak=tried)


def too_late(match: Match, seat: Seat, move: Move, since: int) -> Notice:
    """Why a move that was possible after ``since`` moves is not any more."""
    snatchers = [played.seat for played in match.game.history[since:] if played.move == SNATCH]
    if snatchers[:1] == [seat.number]:
        return refusal()
    if snatchers:
        sentence = (
            _("%(name)s has snatched first. You keep your serpent.")
            if move == SNATCH
            else _("%(name)s has snatched the cards. You keep yours.")
        )
        return Notice(sentence % {"name": name_of(match.seats[snatchers[0]], match.seats)})
    if move == SNATCH:
        return Notice(_("That creature is gone. You keep your serpent."))
    return refusal()
