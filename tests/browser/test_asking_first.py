"""The pages that ask before harm is done, in the language with the longer words."""

from pathlib import Path

import pytest
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from lessons.classrooms import classes, colleagues, pupils
from lessons.classrooms.enrolment import add_pupils
from lessons.classrooms.models import Classroom, Pupil
from tests.support.browsing import (
    PHONE,
    SCREENSHOTS,
    TABLET,
    axe_violations,
    overflow,
    sign_in_teacher,
    small_targets,
)
from tests.support.cast import make_classroom


def url(name, *subjects):
    return reverse(f"classrooms:{name}", args=[subject.pk for subject in subjects])


@pytest.fixture
def pages(teacher, other_teacher, classroom):
    families = ("Коваль", "Коваленко", "Кравченко", "Кравченко", "Щ" * 60)
    pupil, *others = add_pupils(classroom, [(family, "Софія") for family in families])
    Pupil.objects.filter(pk__in=[others[0].pk, others[-1].pk]).update(pictures=pupil.pictures)
    twin = make_classroom(teacher, classroom.name)
    twin.pupils.create(given_name="Лада", head=pupil.head, tail=pupil.tail, pictures=pupil.pictures)
    group = pupil.groups.create(classroom=classroom, name="Сови")
    group.assignments.create(classroom=classroom, league="product", tables="27")
    classroom.teachers.add(other_teacher)
    classes.change_class(classroom, carried_over_at=timezone.now())
    pupils.link_for(pupil)
    return {
        **{name: url(name, pupil) for name in ("reset_pictures", "archive", "revoke_link")},
        **{name: url(name, classroom) for name in ("pupils", "new_code", "next_year")},
        "move": f"{url('move', pupil)}?classroom={twin.pk}",
        "disband": url("disband", group),
        "remove_teacher": url("remove_teacher", classroom, other_teacher),
        "leave": url("remove_teacher", classroom, teacher),
        "withdraw": url("withdraw", colleagues.invite(teacher)),
        "list": url("list"),
        "names": f"/class/?code={classroom.code}",
    }


def test_every_question_fits_the_screen_and_is_accessible(device, teacher, pages):
    page, faults = device(PHONE, "uk"), {}
    sign_in_teacher(page, teacher)

    def check(name):
        found = [*small_targets(page), *axe_violations(page)]
        if found or overflow(page)[0] > 0:
            faults[name] = found or "scrolls sideways"
        for width, height in (TABLET, PHONE) if SCREENSHOTS else ():
            page.set_viewport_size({"width": width, "height": height})
            page.screenshot(path=Path(SCREENSHOTS, f"asking-{name}-{width}.png"), full_page=True)

    for name, address in pages.items():
        page.goto(address)
        check(name)
    page.goto(pages["move"])
    page.click(".confirm button")
    page.wait_for_selector(".note.success")
    check("moved")
    assert faults == {}


def test_back_does_not_void_the_cards_that_were_just_printed(device, teacher, classroom):
    page = device()
    sign_in_teacher(page, teacher)
    page.goto(url("code", classroom))
    page.get_by_text("Has a stranger learnt the code?").click()
    page.get_by_role("button", name="Make a new code").click()
    page.click(".confirm button")
    expect(page.get_by_text("Print the login cards again.")).to_be_visible()
    code = Classroom.objects.get().spaced_code
    page.go_back()
    expect(page.get_by_text("has a new code already")).to_be_visible()
    expect(page.get_by_text(code)).to_be_visible()
