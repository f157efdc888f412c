"""The topics and the lessons to choose from, under the headings of the teacher's programme."""

from collections.abc import Iterable
from typing import Any

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from lessons.common.wording import LEAGUE_NAMES, say
from lessons.curriculum.lessons import Lesson
from lessons.curriculum.path import LESSONS
from lessons.curriculum.programmes import Programme, label_of, topics_for

Choices = list[tuple[Any, Any]]


def topic_choices(grade: int) -> Choices:
    topics = topics_for(own_programme(), grade)
    rows = ((say(each.stage), each.slug, say(each.title)) for each in topics)
    return [("", _("No topic: choose a league")), *under_headings(rows)]


def lesson_choices() -> Choices:
    rows = ((_heading(each), slug, say(each.title)) for slug, each in LESSONS.items())
    return [("", _("Each pupil’s next lesson")), *under_headings(rows)]


def own_programme() -> Programme:
    return Programme.NUS if get_language() == "uk" else Programme.ENGLAND


def _heading(lesson: Lesson) -> str:
    if lesson.league is None:
        return _("Rules")
    league, topic = str(LEAGUE_NAMES[lesson.league]), label_of(lesson.slug, own_programme())
    return f"{league}. {say(topic.stage)}: {say(topic.title)}" if topic else league


def under_headings(rows: Iterable[tuple[str, str, str]]) -> Choices:
    headed: dict[str, Choices] = {}
    for heading, slug, title in rows:
        headed.setdefault(heading, []).append((slug, title))
    return list(headed.items())
