"""A class's three tabs, and the pages under them."""

import re

from django.urls import reverse

from tests.support.reports import words
from tests.support.routes import PAGE, ROUTES, THE_TEACHER, addresses

BEFORE, DURING, AFTER = "Before the lesson", "In the lesson", "After the lesson"


def links_of(page, marked=""):
    desk = re.search(r'<nav class="desk".*?</nav>', page.text, re.S)
    return [words(each) for each in re.findall(rf"<a [^>]*{marked}.*?</a>", desk[0], re.S)]


def test_a_tab_shows_only_its_own_pages(as_teacher, classroom):
    for route, pages in {
        "classrooms:groups": ["Pupils", "Groups", "Assignments", "Checks"],
        "reports:live": [],
        "reports:overview": ["Results", "Progress", "Parents"],
        "classrooms:settings": [],
    }.items():
        page = as_teacher.get(reverse(route, args=[classroom.pk]))
        assert links_of(page) == ["My classes", "Settings", BEFORE, DURING, AFTER, *pages]
        assert page.text.count("<nav") == 1


def test_every_page_of_a_class_shows_where_it_is(as_teacher, teacher, pupil):
    places = {}
    for name, url in addresses(pupil, teacher).items():
        page = as_teacher.get(url) if ROUTES[name] == (THE_TEACHER, PAGE) else None
        if page and 'class="desk"' in page.text:
            places[name] = links_of(page, "aria-current")
    assert [name for name, place in places.items() if not place] == []
    expected = {
        "classrooms:pupil": [BEFORE, "Pupils"],
        "assignments:change": [BEFORE, "Assignments"],
        "checks:check": [BEFORE, "Checks"],
        "reports:live": [DURING],
        "classrooms:code": [DURING],
        "reports:fact": [AFTER, "Results"],
        "reports:assignments": [AFTER, "Progress"],
        "reports:parent_preview": [AFTER, "Parents"],
        "classrooms:next_year": ["Settings"],
    }
    assert {name: places[name] for name in expected} == expected


def test_the_results_lead_to_each_league_and_to_progress_in_the_same_period(as_teacher, pupil):
    of_the_class = [pupil.classroom_id]
    page = as_teacher.get(reverse("reports:overview", args=of_the_class), {"period": "all"})
    urls = [
        reverse("reports:league", args=[*of_the_class, league])
        for league in ("sum", "number", "product")
    ]
    for url in (*urls, reverse("reports:assignments", args=of_the_class)):
        assert f'href="{url}?period=all"' in page.text
    assert f'href="{reverse("reports:worksheet", args=of_the_class)}"' in page.text
