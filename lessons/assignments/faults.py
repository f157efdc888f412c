"""Why an assignment cannot be given, in the teacher's words."""

from datetime import date

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.errors import DeckFault
from games.leagues import League
from lessons.classrooms.models import Assignment
from lessons.common.wording import GAME_NAMES, LEAGUE_NAMES, listed
from lessons.curriculum.decks import deck_fault
from lessons.curriculum.lessons import LeagueLesson
from lessons.curriculum.path import LESSONS
from lessons.curriculum.plan.work import Misfit

FACTS_NAMED = 3


def faults_of(assignment: Assignment) -> dict[str, str]:
    """By the name of the form's field."""
    return _in_the_work(assignment) | in_the_dates(assignment, assignment.classroom.today())


def in_the_dates(assignment: Assignment, today: date) -> dict[str, str]:
    if assignment.due is None:
        return {}
    if assignment.starts and assignment.starts > assignment.due:
        return {"due": _("The due date is before the start date.")}
    first = assignment.classroom.day_of(assignment.since) if assignment.pk else assignment.starts
    days = (assignment.due - (first or today)).days + 1
    if assignment.is_weekly and days < (assignment.goal or 0):
        message = ngettext(
            "Up to this date there is only %(count)d day to play on.",
            "Up to this date there are only %(count)d days to play on.",
            days,
        )
        return {"due": message % {"count": days}}
    return {}


def _in_the_work(assignment: Assignment) -> dict[str, str]:
    terms = assignment.terms
    if assignment.tables and assignment.league != League.PRODUCT:
        return {"tables": _("Tables can be chosen only in the Product league.")}
    if terms.practice_only and (terms.lesson or terms.game):
        return {
            "practice_only": _("Practice alone has no lesson and no game. Choose one or the other.")
        }
    if terms.misfit is Misfit.NO_CARDS:
        return {"highest": _("The highest number is below the lowest, so no cards are left.")}
    if terms.game and deck_fault(terms.game, terms.deck) is DeckFault.NO_PARTNER:
        lone = {head for head in terms.heads if 10 - head not in terms.tails}
        lone |= {tail for tail in terms.tails if 10 - tail not in terms.heads}
        message = _(
            "In Horde every card needs a partner that makes ten, and these have none: "
            "%(numbers)s. Choose Hold the Line, or numbers such as 3 to 7."
        )
        return {"game": message % {"numbers": ", ".join(map(str, sorted(lone)))}}
    if terms.misfit is Misfit.GAME_NEEDS_NUMBERS:
        return {
            "game": _("There are too few cards to deal %(game)s.")
            % {"game": GAME_NAMES[terms.game]}
        }
    return {"lesson": _of_the_lesson(terms.lesson, terms.misfit)} if terms.misfit else {}


def _of_the_lesson(slug: str, misfit: Misfit) -> str:
    lesson = LESSONS[slug]
    if misfit is Misfit.LESSON_NEEDS_SERPENTS:
        return _("This lesson is about the serpent, and you have left the serpents out.")
    if not isinstance(lesson, LeagueLesson):
        return _("This lesson teaches another game: %(game)s.") % {"game": GAME_NAMES[lesson.game]}
    if misfit is Misfit.LESSON_OF_ANOTHER_LEAGUE:
        message = _("This lesson belongs to another league: %(league)s.")
        return message % {"league": LEAGUE_NAMES[lesson.league]}
    message = _(
        "These numbers or tables leave too little of this lesson, which asks facts such as "
        "%(facts)s. Widen them, or choose another lesson."
    )
    facts = lesson.facts[len(lesson.facts) // 2 :][:FACTS_NAMED]
    return message % {"facts": listed(map(str, facts))}
