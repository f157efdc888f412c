"""What the call panel shows: one sentence, any hint, and the keypad."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from lessons.answers.asking import Verdict, is_plain_arithmetic
from lessons.answers.mastery import mastery_of
from lessons.answers.models import Question
from lessons.answers.replies import read_strength
from lessons.common.parts import Prompt, drawn_by
from lessons.common.templatetags.teaching import say
from lessons.curriculum.hints import Hint, hint_for
from lessons.curriculum.slips import help_for, slip_of

SLIPS_BEFORE_THE_WORKED_ANSWER = 2


@drawn_by("answers/keys.html")
class Keys(NamedTuple):
    typed: str
    offers_a_hint: bool
    way_out: str


@dataclass(frozen=True)
class Call:
    """Drawn by ``answers/call.html``. It holds the answer only once that is worked."""

    question: Question
    sentence: str
    icon: str = "icon-ask"
    hint: Hint | None = None
    worked: bool = False
    typed: str = ""
    # Labels a button named "back".
    way_out: str = ""

    @property
    def prompt(self) -> Prompt:
        return Prompt(self.sentence, self.icon)

    @property
    def keys(self) -> Keys:
        return Keys(self.typed, not self.hint, self.way_out)


def call_for(
    question: Question, sentence: str, verdict: Verdict | None = None, way_out: str = ""
) -> Call:
    """``sentence`` asks the question. After a slip, help takes its place."""
    pupil = question.pupil
    typed, complaint = (verdict.typed, verdict.complaint) if verdict else ("", "")
    if not (question.tries or question.is_hinted or (pupil and pupil.pictures_on)):
        return Call(question, complaint or sentence, typed=typed, way_out=way_out)
    hint = hint_for(question.task, mastery_of(pupil, question.league).known)
    worked = question.tries >= SLIPS_BEFORE_THE_WORKED_ANSWER
    if question.tries:
        sentence = _("Here is how. Type the answer.") if worked else _after_a_slip(question)
    return Call(question, complaint or sentence, "icon-hint", hint, worked, typed, way_out)


def _after_a_slip(question: Question) -> str:
    task, typed = question.task, read_strength(question.last_typed)
    if is_plain_arithmetic(task, typed):
        return _("Right, and look: they make ten! How strong is a fierce beast?")
    if slip := slip_of(task, typed):
        return say(help_for(slip, task.league))
    return _("Not yet. The picture will help.")
