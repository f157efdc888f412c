"""What the stage shows at each point of a sitting."""

from dataclasses import replace
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from lessons.answers.asking import Verdict
from lessons.answers.panel import call_for
from lessons.curriculum.hints import COUNT_THE_BLOCKS, hint_for
from lessons.curriculum.lessons import Form, LeagueLesson
from lessons.curriculum.skills import Skill
from lessons.curriculum.tasks import Task
from lessons.curriculum.text import Sentence
from lessons.journey.models import Kind
from lessons.journey.plans import plan_for
from lessons.journey.sittings import Progress, is_plain_beast


class Scene(NamedTuple):
    template: str
    context: dict[str, Any]


def scene_of(progress: Progress, verdict: Verdict | None) -> Scene:
    """Drawing it asks the next question, or ends the sitting, where that is what comes next."""
    context: dict[str, Any] = {
        "sitting": progress.sitting,
        "lesson": progress.lesson,
        "is_praised": verdict and verdict.is_right,
    }
    if example := progress.example:
        return Scene("journey/example.html", context | {"example": example})
    if not progress.is_called_out:
        return Scene("journey/call.html", context | _call(progress, verdict))
    if progress.awaits_game:
        return Scene("journey/to_the_game.html", context)
    progress.end()
    return Scene("journey/ending.html", context | _ending(progress))


def _call(progress: Progress, verdict: Verdict | None) -> dict[str, Any]:
    # What was typed belongs to the question that it was typed for.
    is_same_question = progress.open_question is not None
    question, made = progress.question(), len(progress.calls)
    task = question.task
    as_blocks = progress.form_of(task) == Form.BLOCKS
    sentence = _("Which number do the rods and cubes show?") if as_blocks else _sentence(task)
    call = call_for(question, sentence, verdict if is_same_question else None)
    if as_blocks and call.hint:
        # The usual hint speaks of a head and a tail, and none is to be seen.
        call = replace(call, hint=call.hint._replace(sentence=Sentence(COUNT_THE_BLOCKS)))
    return {
        "call": call,
        "task": task,
        "blocks": hint_for(task).picture if as_blocks else None,
        "made": made,
        "steps": range(max(progress.planned, made + 1)),
    }


def _sentence(task: Task) -> str:
    if task.asks_for_partner:
        return _("Which tail makes ten with this head?")
    if task.skill == Skill.COMPARING:
        return _("Who is stronger? Type that strength.")
    if is_plain_beast(task):
        return _("Just work out the numbers.")
    return _("How strong is this creature?")


def _ending(progress: Progress) -> dict[str, Any]:
    sitting, pupil = progress.sitting, progress.pupil
    facts = (call.task.fact for call in progress.calls if call.right)
    return {
        "sentence": _closing_words(progress),
        "is_passed": bool(sitting.cleared),
        "called": list(dict.fromkeys(filter(None, facts))),
        "share": None if sitting.cleared else _share_done(progress),
        "plan": plan_for(pupil, _unless_passed(progress)) if pupil else None,
    }


def _share_done(progress: Progress) -> int | None:
    """In percent, so that a pupil who must do a lesson again sees it move. Never the whole."""
    lesson = progress.lesson
    if not (
        progress.pupil and isinstance(lesson, LeagueLesson) and lesson.is_plain and lesson.goal
    ):
        return None
    return min(90, 100 * lesson.solid(progress.mastery) // lesson.goal)


def _unless_passed(progress: Progress) -> int | None:
    """A pupil who is in the middle of one assignment stays in it."""
    sitting = progress.sitting
    return None if sitting.cleared or progress.kind != Kind.LESSON else sitting.assignment_id


def _closing_words(progress: Progress) -> str:
    is_cleared = bool(progress.sitting.cleared)
    match progress.kind:
        case Kind.PRACTICE:
            return _("Good work! That is your practice done.")
        case Kind.PLACEMENT if is_cleared:
            return _("You know a lot already! You can skip ahead.")
        case Kind.PLACEMENT:
            return _("Thank you! Now we know where to begin.")
    if is_cleared:
        return _("Hooray! This lesson is done.")
    return _("Good work! Let’s practise this a little more.")
