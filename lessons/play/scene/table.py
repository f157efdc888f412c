"""The whole screen of a dealt table, for ``play/table.html``."""

from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.functional import cached_property
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.cards import Creature
from games.horde import BANK_SERPENTS
from games.moves import CARD_COUNTS
from games.views import HoldTheLineView, HordeView, View
from lessons.answers.asking import Verdict
from lessons.answers.models import Question
from lessons.answers.panel import Call, call_for
from lessons.common.parts import Prompt, drawn_by
from lessons.common.templatetags.teaching import say
from lessons.curriculum.lessons import Cue
from lessons.curriculum.skills import Skill
from lessons.play import calls
from lessons.play.match import Match
from lessons.play.models import Kind, Seat
from lessons.play.notices import Notice
from lessons.play.players import face_of, name_of
from lessons.play.presence import has_left
from lessons.play.scene import duties, mat
from lessons.play.scene.duties import Button, Step
from lessons.play.scene.ending import Ending, ending_of
from lessons.play.scene.hand import Pick, columns_for, hand_picks, offered, open_picks
from lessons.play.scene.story import Frame, Story


@drawn_by("play/player.html")
class Player(NamedTuple):
    number: int
    name: str
    face: SafeString
    cards: int
    beasts: int | None
    is_on_turn: bool
    is_away: bool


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
    is_fresh_deal: bool = False

    @cached_property
    def view(self) -> View:
        return self.match.game.view(self.seat.number)

    @cached_property
    def names(self) -> list[str]:
        """With "You" for the only player at this device."""
        names = [name_of(seat, self.match.seats) for seat in self.match.seats]
        if not self.held[1:] and self.match.table.kind != Kind.PROJECTOR:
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
                face_of(seat),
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
        return Story(self.view, self.seat.league, self.names).since(self._first_unseen)

    @property
    def sides(self) -> list[mat.Side]:
        sides = mat.sides_in(self.view, self.seat, self.names, self._first_unseen)
        if self.question:
            return mat.asking(sides, self.view, self.seat, self.question)
        return [side._replace(is_called=False) for side in sides] if self.next_player else sides

    @property
    def horde(self) -> list[Creature] | None:
        view = self.view
        if not isinstance(view, HordeView):
            return None
        return [Creature.of(pair) for pair in view.hordes[view.seat]]

    @property
    def adds_up_the_horde(self) -> bool:
        return self.question is not None and self.question.skill == Skill.HORDE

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
        return None if self.match.table.is_paused else self.seat.open_question

    @cached_property
    def call(self) -> Call | None:
        if self.question is None:
            return None
        if self.adds_up_the_horde:
            sentence = _("Add up your horde. How strong is it?")
        elif not self.question.task.creature.is_whole:
            is_alone = self.question.task.creature.serpents == 1
            sentence = (
                _("How strong is the serpent?") if is_alone else _("How strong are two serpents?")
            )
        elif self.seat.intent:
            sentence = _("How strong is this creature?")
        else:
            sentence = _("How strong is your rival’s creature?")
        way_out = _("Back to the cards") if calls.may_be_put_off(self.match, self.seat) else ""
        return call_for(self.question, sentence, self.verdict, way_out)

    @cached_property
    def news(self) -> str:
        """Why the player's last move was not made."""
        return self.notice.sentence if self.notice and not self.notice.is_cheer else ""

    @cached_property
    def next_player(self) -> Seat | None:
        """Another player at this device, who is needed now."""
        others = [seat for seat in self.held if seat != self.seat and not seat.character]
        if self.question or not others or self.match.table.is_paused:
            return None
        if self.is_fresh_deal and self.seat in self._awaited:
            # Anyone may be holding the device.
            return self.seat
        needed = [seat for seat in others if seat.open_question]
        needed += [seat for seat in others if calls.has_a_horde_to_add(self.match, seat)]
        if self.seat not in self._awaited:
            needed += [seat for seat in others if seat in self._awaited]
        return needed[0] if needed else None

    @property
    def snatchers(self) -> list[tuple[Seat, str]]:
        """Behind the cover, anyone at this device may say that they hold a serpent."""
        if not isinstance(self.view, HordeView) or not self.view.table:
            return []
        return [(seat, self.names[seat.number]) for seat in self.held if seat != self.next_player]

    @cached_property
    def ending(self) -> Ending | None:
        if self.view.winners is None or self.question or self.next_player:
            return None
        return ending_of(self.view, self.held, self.names)

    @cached_property
    def step(self) -> Step:
        if self.match.table.is_paused:
            return Step(_("Pause! Time to listen."), "icon-pause")
        if self.seat.character:
            back = Button("come_back", _("I’m back"), "icon-play", "main")
            return Step(_("A bot is playing for you."), "icon-wait", (back,))
        if self.next_player:
            name = self.names[self.next_player.number]
            return Step(_("Pass to %(name)s.") % {"name": name}, "icon-people")
        if self.seat not in self._awaited:
            return self._waiting()
        on_turn = self.view.turn == self.seat.number
        step = duties.step_on_turn(self.view) if on_turn else duties.chance(self.view)
        if self._cue:
            return _cued(step, self._cue)
        if isinstance(self.view, HoldTheLineView) and calls.uncalled_heap(self.match, self.seat):
            return step._replace(buttons=(*step.buttons, duties.call_too()))
        return step

    @property
    def prompt(self) -> Prompt:
        return Prompt(self.news or self.step.sentence, self.step.icon)

    @property
    def buttons(self) -> list[Button]:
        return list(self.step.buttons)

    @cached_property
    def hand(self) -> list[Pick]:
        picks = [] if self.match.table.is_paused else hand_picks(self.view.hand)
        return self._offered(picks) if self.step.picks else picks

    @property
    def in_a_row(self) -> int:
        return columns_for(len(self.hand))

    @property
    def supply(self) -> list[mat.Pile | Pick | mat.OwnHorde]:
        """Each pile with the open card beside it, and the player's horde."""
        view = self.view
        picks: list[Pick] = []
        if isinstance(view, HoldTheLineView):
            picks = open_picks(view.open_cards)
            if self.step.picks and view.seat == view.defender:
                picks = self._offered(picks)
        parts: list[mat.Pile | Pick | mat.OwnHorde] = []
        for pile, size in enumerate(view.pile_sizes):
            parts += [mat.Pile(size), *(pick for pick in picks if pick.place == pile)]
        if (horde := self.horde) and not self.next_player:
            parts.append(mat.OwnHorde(tuple(horde)))
        return parts

    def _offered(self, picks: list[Pick]) -> list[Pick]:
        return offered(picks, self.picked, self._cue.move.split()[1:] if self._cue else [])

    @cached_property
    def _cue(self) -> Cue | None:
        return self.match.cue(self.match.game)

    @cached_property
    def _awaited(self) -> list[Seat]:
        return self.match.awaited()

    def _waiting(self) -> Step:
        buttons = duties.serpent_buttons(self.view)
        if gone := next((seat for seat in self._awaited if has_left(seat, self.held)), None):
            sentence = _("%(name)s is away.") % {"name": self.names[gone.number]}
            hand_over = Button(f"bot:{gone.number}", _("Let a bot play"), "bot-steady", "main")
            return Step(sentence, "icon-door", (hand_over, *buttons))
        if calls.uncalled_heap(self.match, self.seat):
            buttons += (duties.call_too(),)
        # Not whoever the bots wait for: that would tell who holds a serpent.
        name = self.names[self.view.turn or 0]
        return Step(_("%(name)s is thinking.") % {"name": name}, "icon-wait", buttons)


def _cued(step: Step, cue: Cue) -> Step:
    """Only the lesson's own move is offered."""
    does = calls.SERPENTS if cue.move == str(BANK_SERPENTS) else cue.move.split()[0]
    buttons = tuple(button for button in step.buttons if button.does == does)
    picks = step.picks if does in CARD_COUNTS else 0
    return Step(say(cue.message) or step.sentence, step.icon, buttons, picks)
