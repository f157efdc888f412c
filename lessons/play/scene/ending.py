"""The end of a game: praise for the maths done, whoever has won."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.cards import Creature
from games.views import HoldTheLineView, View
from lessons.answers.models import Question
from lessons.curriculum.tasks import Call
from lessons.play.models import Seat

MOST_IN_THE_PARADE = 12


class Ending(NamedTuple):
    praise: str
    result: str
    parade: list[Creature]


def ending_of(view: View, seats: list[Seat], names: list[str]) -> Ending:
    """The praise, the result and the parade for ``seats``, which are played at this device."""
    rounds = [seat.round_id for seat in seats]
    solved = list(Question.objects.filter(round__in=rounds, is_solved=True).order_by("pk"))
    count = len({(question.round_id, question.turn, question.cards) for question in solved})
    creatures = [each.task.creature for each in solved if isinstance(each.task, Call)]
    whole = dict.fromkeys(Creature(each.head, each.tail) for each in creatures if each.is_whole)
    result = _result(view, seats, names)
    if seats[0].table.most_calls and isinstance(view, HoldTheLineView) and all(view.hand_sizes):
        result = f"{_('In a short game, the fewest cards win.')} {result}"
    return Ending(_praise(count), result, [*whole][-MOST_IN_THE_PARADE:])


def _praise(count: int) -> str:
    if not count:
        return _("Thank you for the game!")
    return ngettext(
        "Well done: %(count)d strength worked out!",
        "Well done: %(count)d strengths worked out!",
        count,
    ) % {"count": count}


def _result(view: View, seats: list[Seat], names: list[str]) -> str:
    winners = sorted(view.winners or ())
    if winners[1:]:
        return _("A shared win: %(names)s.") % {"names": ", ".join(names[each] for each in winners)}
    if winners == [seat.number for seat in seats]:
        return _("You win!")
    return _("%(name)s wins this game.") % {"name": names[winners[0]]}
