"""The moves that a screen has not shown yet, as frames to be played one by one."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.cards import Cards, Creature
from games.leagues import is_stronger
from games.moves import Move, Verb
from games.views import HoldTheLineView, View
from lessons.common.parts import drawn_by
from lessons.play.scene.mat import Side, side_of

MOST_FRAMES = 14


@drawn_by("play/caption.html")
class Caption(NamedTuple):
    sentence: str
    icon: str


class Frame(NamedTuple):
    number: int
    seat: int
    sentence: str
    sides: list[Side]
    icon: str
    # Names the animation and the sound: right, held, banked or taken.
    event: str = ""
    # The move's cards still lie as they were laid, so the table itself can show it.
    stays: bool = False

    @property
    def caption(self) -> Caption:
        return Caption(self.sentence, self.icon)

    @property
    def sound(self) -> str:
        return "" if self.event == "taken" else self.event


class Story:
    def __init__(self, view: View, league: str, names: list[str]) -> None:
        self.view, self.league, self.names = view, league, names

    def since(self, seen: int) -> list[Frame]:
        history = self.view.history
        seen = max(seen, len(history) - MOST_FRAMES)
        if seen >= len(history):
            return []
        walk = self._skirmishes if isinstance(self.view, HoldTheLineView) else self._rounds
        frames = [frame for frame in walk(seen) if frame.number >= seen]
        return frames[:-1] if frames[-1].stays else frames

    def _say(self, seat: int, of_another: str, of_you: str) -> str:
        return of_you if seat == self.view.seat else of_another % {"name": self.names[seat]}

    def _laid(self, side: Side, seat: int) -> Side:
        """A strength is shown only to the player who has just called it."""
        return side._replace(is_new=True, is_called=seat == self.view.seat)

    def _cheer(self, seat: int) -> str:
        return "right" if seat == self.view.seat else ""

    # Hold the Line

    def _skirmishes(self, seen: int) -> Iterator[Frame]:
        history = self.view.history
        start = seen
        while start and history[start - 1].move.verb == Verb.LAY:
            start -= 1
        laid: dict[int, Cards] = {}
        for number, (seat, move) in enumerate(history[start:], start):
            laid = laid or {seat: (), (seat + 1) % self.view.players: ()}
            laid[seat] += move.cards
            if number >= seen:
                yield self._skirmish_frame(number, seat, move, laid)
            laid = laid if move.verb == Verb.LAY else {}

    def _skirmish_frame(self, number: int, seat: int, move: Move, laid: dict[int, Cards]) -> Frame:
        attacker, defender = laid
        attack = side_of(laid[attacker], self.league, self.names[attacker], "attack")
        defence = side_of(laid[defender], self.league, self.names[defender], "defence")
        if move.verb == Verb.TAKE:
            sentence = self._say(seat, _("%(name)s takes the cards."), _("You take the cards."))
            return Frame(number, seat, sentence, [attack, defence], "icon-take", "taken")
        if move.verb == Verb.STOP:
            sentence = self._say(defender, _("%(name)s holds the line!"), _("You hold the line!"))
            return Frame(number, defender, sentence, [attack, defence], "icon-shield", "held")
        if seat == attacker:
            sentence = self._say(seat, _("%(name)s attacks."), _("Right!"))
            sides, icon = [self._laid(attack, seat), defence], "icon-attack"
        else:
            sentence = self._say(seat, _("%(name)s defends."), _("Right!"))
            sides, icon = [attack, self._laid(defence, seat)], "icon-shield"
        return Frame(number, seat, sentence, sides, icon, self._cheer(seat), stays=True)

    # Horde

    def _rounds(self, seen: int) -> Iterator[Frame]:
        history = self.view.history
        start = seen
        while start and not _is_lead(history[start].move):
            start -= 1
        table: Cards = ()
        replies = 0
        for number, (seat, move) in enumerate(history[start:], start):
            before = () if _is_lead(move) else table
            table = before + move.cards if move.verb == Verb.LAY else before
            replies = 0 if _is_lead(move) else replies + 1
            if number < seen:
                continue
            frame = self._round_frame(number, seat, move, before, table)
            if frame.stays and replies == self.view.players - 1:
                yield frame
                sides = [side_of(table, self.league)]
                frame = Frame(
                    number, -1, _("Nobody wins it. Under the deck!"), sides, "icon-cards", "taken"
                )
            yield frame

    def _round_frame(
        self, number: int, seat: int, move: Move, before: Cards, table: Cards
    ) -> Frame:
        frame, say = partial(Frame, number, seat), partial(self._say, seat)
        lying = side_of(table, self.league)
        match move.verb:
            case Verb.BANK:
                # A rival's beast shows itself, but its strength may be the next thing asked.
                league = self.league if seat == self.view.seat else ""
                beast = side_of(move.cards, league)._replace(is_new=True, is_called=True)
                sentence = say(_("%(name)s adds to the horde."), _("Right! Your horde grows."))
                return frame(sentence, [beast], "icon-flame", "banked")
            case Verb.RETURN:
                sentence = say(_("%(name)s gives one card back."), _("You give one card back."))
                return frame(sentence, [side_of(move.cards, self.league)], "icon-cards", "taken")
            case Verb.SNATCH:
                sentence = say(
                    _("%(name)s snatches with a serpent!"), _("The serpent brings you the cards!")
                )
                return frame(sentence, [self._laid(lying, seat)], "serpent", "taken")
            case Verb.PASS:
                sentence = say(_("%(name)s passes."), _("You pass."))
                return frame(sentence, [lying], "icon-wait", stays=True)
        sides = [self._laid(lying, seat)]
        if not before:
            sentence = say(_("%(name)s leads."), _("Right!"))
        elif is_stronger(self.view.league, Creature.of(table), Creature.of(before)):
            sentence = say(
                _("Stronger! %(name)s wins the cards."),
                _("Right, and stronger! The cards are yours."),
            )
            return frame(sentence, sides, "icon-take", self._cheer(seat) or "taken")
        else:
            sentence = say(_("%(name)s lays a card."), _("Right, but it is no stronger."))
        return frame(sentence, sides, "icon-cards", self._cheer(seat), stays=True)


def _is_lead(move: Move) -> bool:
    return move.verb == Verb.LAY and len(move.cards) == 2
