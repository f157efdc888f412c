"""From the cards that a player taps to a judged call."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from games.cards import SERPENT, Creature, heads, read_cards, tails
from games.decks import STANDARD_DECK
from games.leagues import League, strength_of
from lessons.answers.asking import Verdict, ask, judge
from lessons.answers.models import Question, Source
from lessons.answers.replies import Reply
from lessons.classrooms.decks import deck_of
from lessons.classrooms.models import Assignment, Pupil
from lessons.curriculum.tasks import Task
from lessons.paper.referee.seats import Player


class NothingToCall(ValueError):
    """``str()`` is a kind sentence for the player."""


def lay(player: Player, tapped: Sequence[str]) -> Question:
    """Ask the strength of the tapped cards, in the player's league."""
    seat, league = player.seat, player.league
    creature = _creature_of(tapped, league)
    assignment_id = _assignment_for(player.pupil, league, creature) if player.pupil else None
    occasion = f"paper:{seat.key}:{seat.turn}"
    question = ask(player.pupil, occasion, Task.call(league, creature), Source.PAPER, assignment_id)
    seat.question_id = question.pk
    return question


def open_question(player: Player) -> Question | None:
    questions = Question.objects.select_related("pupil__classroom")
    return questions.filter(pk=player.seat.question_id).first() if player.seat.question_id else None


def call(question: Question, reply: Reply) -> Verdict:
    """It is not timed: the child has had the real cards in sight since before the question."""
    return judge(question, replace(reply, milliseconds=None))


def end_turn(player: Player) -> None:
    player.seat.turn += 1
    player.seat.question_id = None


def _creature_of(tapped: Sequence[str], league: League) -> Creature:
    try:
        cards = read_cards(tapped)
    except ValueError:
        cards = ()
    serpents = STANDARD_DECK.cards.count(SERPENT)
    if len(heads(cards)) > 1 or len(tails(cards)) > 1 or cards.count(SERPENT) > serpents:
        cards = ()
    creature = Creature.of(cards)
    if strength_of(league, creature) is not None:
        return creature
    if creature.serpents:
        raise NothingToCall(_("In the Number league a serpent needs a head and a tail."))
    raise NothingToCall(_("A creature needs one head and one tail."))


def _assignment_for(pupil: Pupil, league: League, creature: Creature) -> int | None:
    """The referee does not know which game is played, and a paper game is no lesson."""
    for assignment in Assignment.objects.open_to(pupil).filter(league=league, game="", lesson=""):
        if set(creature.cards) <= set(deck_of(assignment).cards):
            return assignment.pk
    return None
