"""What the panel shows of a round's open question: one sentence, any hint, and the keys."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from lessons.answers.mastery import mastery_in
from lessons.answers.models import Question, Round
from lessons.answers.rounds import Verdict
from lessons.common.parts import Prompt, drawn_by
from lessons.common.wording import say
from lessons.curriculum.hints import Hint

SLIPS_BEFORE_THE_WORKED_ANSWER = 2


@drawn_by("answers/keys.html")
class Keys(NamedTuple):
    template: str
    typed: str
    offers_a_hint: bool
    # Labels a button named "back".
    way_out: str


class Panel(NamedTuple):
    """Drawn by ``answers/panel.html``, which shows the answer only once that is worked."""

    question: Question
    prompt: Prompt
    hint: Hint | None
    worked: bool
    keys: Keys


def panel_for(
    round_: Round, verdict: Verdict | None = None, *, sentence: str = "", way_out: str = ""
) -> Panel | None:
    """``sentence`` stands in for the task's own prompt. After a slip, help takes its place."""
    if (question := round_.question) is None:
        return None
    task, hint = question.task, None
    if question.tries or question.is_hinted or (round_.pupil and round_.pupil.pictures_on):
        hint = task.hint(mastery_in(round_, question.league).known)
    worked = question.tries >= SLIPS_BEFORE_THE_WORKED_ANSWER
    if verdict and verdict.complaint:
        sentence = say(verdict.complaint)
    elif worked:
        sentence = _("Here is how. Type the answer.")
    elif question.tries:
        sentence = say(task.help_after(task.answered_with.read(question.last_typed)))
    prompt = Prompt(sentence or say(task.prompt), "icon-hint" if hint else "icon-ask")
    keys = Keys(task.answered_with.template, verdict.typed if verdict else "", not hint, way_out)
    return Panel(question, prompt, hint, worked, keys)
