"""The whole screen of a dealt table, for ``play/table.html``."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from django.utils.functional import cached_property
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.cards import SERPENT, Creature
from games.horde import BANK_SERPENTS
from games.moves import Verb
from games.views import Duty, HoldTheLineView, HordeView, View
from lessons.answers.models import Question
from lessons.answers.panel import Panel, panel_for
from lessons.answers.rounds import Verdict
from lessons.common.parts import Prompt, drawn_by
from lessons.common.wording import say
from lessons.creatures.cheers import Cheer, cheer_for
from lessons.curriculum.kinds.hidden_card import HiddenCard
from lessons.curriculum.lessons import Cue
from lessons.curriculum.tasks import HOW_STRONG, Call
from lessons.play import calls
from lessons.play.match import Match
from lessons.play.models import Seat, TableKind
from lessons.play.notices import Notice
from lessons.play.players import face_of, name_of
from lessons.play.presence import has_left, is_still
from lessons.play.scene import duties, mat
from lessons.play.scene.duel import Duel, duel_of
from lessons.play.scene.duties import Button, Instruction
from lessons.play.scene.ending import Ending, ending_of
from lessons.play.scene.hand import Pick, columns_for, hand_picks, offered, open_picks
from lessons.play.scene.story import Frame, Story
from lessons.play.turns import BOTH_SERPENTS

# What the picture asks for, where that is not just a creature.
WANTED: dict[Duty | None, tuple[str, ...]] = {
    Duty.BANK: ("fierce-aura", "outline"),
    Duty.RETURN: (),
}


@drawn_by("play/player.html")
class Player(NamedTuple):
    number: int
    name: str
    face: SafeString
    cards: int
    beasts: int | None
    is_on_turn: bool
    is_away: bool


class Cover(StrEnum):
    """At one device, what is known of who is holding it. It travels as ``?cover=``."""

    # The seat's player has said "I am …".
    OFF = ""
    # It may be anyone.
    ON = "on"
    # Someone has tapped this seat's name to snatch, which is done with the hand hidden.
    SNATCHING = "snatch"


@dataclass
class Scene:
    match: Match
    seat: Seat
    # All the seats that this device holds.
    held: list[Seat]
    # How many moves the screen has shown; None on a page that has just been opened.
    seen: int | None = None
    verdict: Verdict | None = None
    notice: Notice | None = None
    picked: list[str] = field(default_factory=list)
    suggests_stopping: bool = False
    cover: Cover = Cover.OFF
    # The snatcher has yet to say that the serpent is to be spent.
    offers_the_snatch: bool = False

    @cached_property
    def view(self) -> View:
        return self.match.game.view(self.seat.number)

    @cached_property
    def names(self) -> list[str]:
        """The players' names, with "You" where the device is one player's own."""
        names = [name_of(seat, self.match.seats) for seat in self.match.seats]
        if self.match.table.kind in (TableKind.SOLO, TableKind.LIVE):
            names[self.seat.number] = _("You")
        return names

    @property
    def players(self) -> list[Player]:
        view = self.view
        hordes = view.hordes if isinstance(view, HordeView) else None
        return [
            Player(
                seat.number,
                self.names[seat.number],
                self._faces[seat.number],
                view.hand_sizes[seat.number],
                len(hordes[seat.number]) if hordes else None,
                seat.number == view.turn,
                has_left(seat, self.held),
            )
            for seat in self.match.seats
        ]

    # The mat

    @cached_property
    def frames(self) -> list[Frame]:
        # A child who is working out an answer is not interrupted.
        if self.question and not self.question.is_new:
            return []
        story = Story(self.view, self.seat.league, self.names, self.seat.called)
        return story.since(self._first_unseen)

    @property
    def replay(self) -> list[tuple[Frame, Duel]]:
        return [(frame, self._duel_in(frame)) for frame in self.frames]

    def _duel_in(self, frame: Frame) -> Duel:
        duel = duel_of(frame.sides, self.view, self._faces)
        return duel.with_outcome(frame.seat, frame.outcome and frame.icon, frame.gain)

    @property
    def duel(self) -> Duel:
        sides = self.sides if isinstance(self.view, HoldTheLineView) else self._challenge()
        if tried := self.notice and self.notice.too_weak:
            sides = [
                side._replace(creature=tried, is_called=True, is_new=True) if side.is_own else side
                for side in sides
            ]
        duel = duel_of(sides, self.view, self._faces).on_turn(self.view.turn)
        if self.question or not self.instruction.picks:
            return duel
        duty = self.view.duty if isinstance(self.view, HordeView) else None
        return duel.wanting(*WANTED.get(duty, ("outline",)))

    def _challenge(self) -> list[mat.Side]:
        """In Horde, the creature that a player is making meets the one that lies on the table."""
        (side,) = self.sides
        if self.instruction.picks and not self.question:
            side = mat.Side(Creature(), side.league, player=self.view.seat)
        elif not (self.question and self.question.intent.startswith(Verb.LAY)):
            return [side]
        lying = mat.sides_in(self.view, self.seat, self.names, self._first_unseen)
        return [side, *(each for each in lying if each.cards)]

    @cached_property
    def _faces(self) -> list[SafeString]:
        return [face_of(seat) for seat in self.match.seats]

    @cached_property
    def sides(self) -> list[mat.Side]:
        sides = mat.sides_in(self.view, self.seat, self.names, self._first_unseen)
        # A hidden card stays hidden through a pause.
        if (open_ := self.seat.question) and (self.question or isinstance(open_.task, HiddenCard)):
            return mat.asking(sides, self.view, self.seat, open_)
        return [side._replace(is_called=False) for side in sides] if self.is_covered else sides

    @property
    def has_a_duel(self) -> bool:
        """A call is about the cards on the mat. Any other kind draws its own subject there."""
        if self.question:
            return isinstance(self.question.task, Call | HiddenCard)
        return not self.ending

    @property
    def look_of_the_cards(self) -> str:
        view = self.view
        looks = {
            "asking": self.question,
            "picking": not self.question and self.instruction.picks,
            "cleared": not any(side.creature.cards for side in self.sides),
            "single": not self.sides[1:],
            "defending": isinstance(view, HoldTheLineView) and view.defender == view.seat,
        }
        return " ".join(look for look, applies in looks.items() if applies)

    @cached_property
    def _first_unseen(self) -> int:
        if self.seen is not None:
            return self.seen
        history = self.view.history
        own = [number for number, played in enumerate(history) if played.seat == self.seat.number]
        return len(history) if self.ending else max(own, default=-1) + 1

    # The panel

    @cached_property
    def question(self) -> Question | None:
        is_for_anyone = self._is_shared and (self.cover == Cover.ON or self.seat.character)
        return None if self.match.table.is_paused or is_for_anyone else self.seat.question

    @cached_property
    def panel(self) -> Panel | None:
        if self.question is None or self.seat.round is None:
            return None
        is_rivals = not self.question.intent and self.question.task.prompt == HOW_STRONG
        sentence = _("How strong is your rival’s creature?") if is_rivals else ""
        way_out = _("Back to the cards") if calls.may_be_put_off(self.match, self.seat) else ""
        return panel_for(
            self.seat.round,
            self.verdict,
            sentence=sentence,
            way_out=way_out,
            among_serpents=SERPENT in self.match.table.piles.split(),
        )

    @cached_property
    def news(self) -> str:
        """Why the player's last move was not made."""
        return self.notice.sentence if self.notice else ""

    @property
    def cheer(self) -> Cheer | None:
        return cheer_for(self.seat.round, self.verdict) if self.seat.round else None

    @cached_property
    def _is_shared(self) -> bool:
        """Whether another child plays at this device, even one whose pictures are due again."""
        is_one_device = self.match.table.kind == TableKind.ONE_DEVICE
        return is_one_device and any(seat != self.seat for seat in self.match.humans)

    @cached_property
    def _company(self) -> list[Seat]:
        """The other players whose seats this device holds."""
        return [seat for seat in self.held if seat != self.seat and not seat.character]

    @cached_property
    def next_player(self) -> Seat | None:
        """The player at this device who is needed now, unless they are known to be holding it."""
        if self.question or not self._is_shared or self.match.table.is_paused:
            return None
        others = self._company
        if self.cover and not self.seat.character:
            others = [self.seat, *others]
        needed = [seat for seat in others if seat.question]
        needed += [seat for seat in others if calls.has_a_horde_to_add(self.match, seat)]
        if self.cover or self.seat not in self._awaited:
            needed += [seat for seat in others if seat in self._awaited]
        return needed[0] if needed else None

    @cached_property
    def is_covered(self) -> bool:
        is_passed_on = self.next_player or (self.missing and not self.question)
        return bool(self._is_shared and (is_passed_on or self.cover or self.seat.character))

    @property
    def cover_from_now(self) -> Cover:
        if self.is_covered and (self.question or self.asks_to_snatch):
            return Cover.SNATCHING
        return Cover.ON if self.is_covered else Cover.OFF

    @property
    def snatchers(self) -> list[tuple[Seat, str]]:
        """Behind the cover, anyone at this device may say that they hold a serpent."""
        players = [seat for seat in self.held if seat != self.next_player and not seat.character]
        return [(seat, self.names[seat.number]) for seat in players if self._may_be_snatched]

    @property
    def asks_to_snatch(self) -> bool:
        """Every snatcher is asked alike, so the question tells nothing of the hand."""
        is_free = self.offers_the_snatch and not (self.question or self.seat.character)
        return is_free and self._may_be_snatched

    @property
    def _may_be_snatched(self) -> bool:
        table = self.match.table
        has_cards = isinstance(self.view, HordeView) and bool(self.view.table)
        return has_cards and table.is_in_play and SERPENT in table.piles.split()

    @cached_property
    def missing(self) -> Seat | None:
        """A player whom the game is waiting for in vain."""
        others = (seat for seat in self._awaited if seat != self.seat)
        return next((seat for seat in others if has_left(seat, self.held) or is_still(seat)), None)

    @cached_property
    def ending(self) -> Ending | None:
        if self.view.winners is None or self.question or self.next_player:
            return None
        return ending_of(self.view, self.held, self.names)

    @cached_property
    def instruction(self) -> Instruction:
        if self.match.table.is_paused:
            return Instruction(_("Pause! Time to listen."), "icon-pause")
        if self.asks_to_snatch:
            return duties.snatch_unseen(self.names[self.seat.number])
        if self.next_player:
            name = self.names[self.next_player.number]
            return Instruction(_("Pass to %(name)s.") % {"name": name}, "icon-people")
        if self.seat.character and not self._company:
            back = Button("come_back", _("I’m back"), "icon-play", "main")
            return Instruction(_("A bot is playing for you."), "icon-wait", (back,))
        if self.seat not in self._awaited:
            return self._waiting()
        on_turn = self.view.turn == self.seat.number
        view = self.view
        instruction = duties.on_turn(view, self._faces) if on_turn else duties.chance(view)
        if self._cue:
            return _cued(instruction, self._cue)
        if isinstance(self.view, HoldTheLineView) and calls.uncalled_cards(self.match, self.seat):
            return instruction._replace(buttons=(*instruction.buttons, duties.call_too()))
        return instruction

    @property
    def prompt(self) -> Prompt:
        return Prompt(self.news or self.instruction.sentence, self.instruction.icon)

    @cached_property
    def hand(self) -> list[Pick]:
        picks = [] if self.match.table.is_paused or self.is_covered else hand_picks(self.view.hand)
        return self._offered(picks) if self.instruction.picks else picks

    @property
    def in_a_row(self) -> int:
        return columns_for(len(self.hand))

    @property
    def supply(self) -> list[mat.Aim | mat.Pile | Pick | mat.OwnHorde]:
        """Each pile with the open card beside it, and the player's horde."""
        view = self.view
        picks: list[Pick] = []
        if isinstance(view, HoldTheLineView):
            picks = open_picks(view.open_cards)
            if self.instruction.picks and view.seat == view.defender:
                picks = self._offered(picks)
        parts: list[mat.Aim | mat.Pile | Pick | mat.OwnHorde] = [mat.Aim(self.match.table.game)]
        for pile, size in enumerate(view.pile_sizes):
            parts += [mat.Pile(size), *(pick for pick in picks if pick.place == pile)]
        if isinstance(view, HordeView) and view.hordes[view.seat] and not self.is_covered:
            parts.append(mat.OwnHorde(tuple(map(Creature.of, view.hordes[view.seat]))))
        return parts

    def _offered(self, picks: list[Pick]) -> list[Pick]:
        return offered(picks, self.picked, self._cue.move.split()[1:] if self._cue else [])

    @cached_property
    def _cue(self) -> Cue | None:
        return self.match.cue(self.match.game)

    @cached_property
    def _awaited(self) -> list[Seat]:
        return self.match.awaited()

    def _waiting(self) -> Instruction:
        buttons = () if self.is_covered else duties.serpent_buttons(self.view)
        if missing := self.missing:
            is_gone = has_left(missing, self.held)
            sentence = _("%(name)s is away.") if is_gone else _("%(name)s is taking a long time.")
            hand_over = Button(f"bot:{missing.number}", _("Let a bot play"), "bot-steady", "main")
            return Instruction(
                sentence % {"name": self.names[missing.number]},
                "icon-door" if is_gone else "icon-wait",
                (hand_over, *buttons),
            )
        if calls.uncalled_cards(self.match, self.seat):
            buttons += (duties.call_too(),)
        # Not whoever the bots wait for: that would tell who holds a serpent.
        name = self.names[self.view.turn or 0]
        return Instruction(_("%(name)s is thinking.") % {"name": name}, "icon-wait", buttons)


def _cued(instruction: Instruction, cue: Cue) -> Instruction:
    """Only the lesson's own move is offered."""
    does = BOTH_SERPENTS if cue.move == str(BANK_SERPENTS) else cue.move.split()[0]
    buttons = tuple(button for button in instruction.buttons if button.does == does)
    cards = cue.move.split()[1:] if buttons and does != BOTH_SERPENTS else []
    sentence = say(cue.message) or instruction.sentence
    return Instruction(sentence, instruction.icon, buttons, len(cards), ("".join(cards),))
