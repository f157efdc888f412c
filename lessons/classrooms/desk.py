"""A class's pages, arranged by what a teacher is doing."""

from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from lessons.classrooms.models import Classroom

SETTINGS = "classrooms:settings"
# Each tab opens the first of its pages.
TABS = [
    (
        _("Before the lesson"),
        {
            "classrooms:pupils": _("Pupils"),
            "classrooms:groups": _("Groups"),
            "assignments:list": _("Assignments"),
            "checks:list": _("Checks"),
        },
    ),
    (_("In the lesson"), {"reports:live": _("In the lesson")}),
    (
        _("After the lesson"),
        {
            "reports:overview": _("Results"),
            "reports:assignments": pgettext_lazy("on assignments", "Progress"),
            "reports:parents": _("Parents"),
        },
    ),
]


class Link(NamedTuple):
    label: str
    url: str
    is_current: bool


class Desk(NamedTuple):
    tabs: list[Link]
    # Those of the current tab, if it has more than one.
    pages: list[Link]
    settings: Link


def desk_at(classroom: Classroom, path: str, named: str | None) -> Desk:
    """A page belongs to the route that it names, or else to the nearest above its address."""
    routes = [SETTINGS, *(route for _label, pages in TABS for route in pages)]
    urls = {route: reverse(route, args=[classroom.pk]) for route in routes}
    above = [route for route in routes if path.startswith(urls[route])]
    current = named or max(above, key=lambda route: len(urls[route]), default=None)
    tabs = [Link(str(label), urls[next(iter(pages))], current in pages) for label, pages in TABS]
    beside = next((pages for _label, pages in TABS if current in pages and len(pages) > 1), {})
    links = [Link(str(label), urls[route], route == current) for route, label in beside.items()]
    return Desk(tabs, links, Link(str(_("Settings")), urls[SETTINGS], current == SETTINGS))
