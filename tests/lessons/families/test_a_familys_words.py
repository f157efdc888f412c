"""A week at home, with every page read for a school's words."""

import re
from datetime import datetime, timedelta
from html import unescape
from unittest.mock import patch

import pytest
from django.test import Client
from django.urls import reverse

from divozviri_site.serving import switch
from lessons.classrooms.pupils import change_pupil
from lessons.journey.plans import plan_for
from lessons.play.models import Table
from tests.support.confirming import confirm
from tests.support.families import childs_device, make_family, parents_device
from tests.support.journeys import take_a_step, text_of
from tests.support.pdfs import text_of as text_of_pdf
from tests.support.playing import Player

SCHOOL_WORDS = re.compile(
    r"teacher|\bclass|pupil|colleague|school|\bgrade|at your card\b|login card"
    r"|[ву]чител|\bклас(?!ти)|\bуч[не]н?[ьіяе]|колег|шк[оі]л|свою картку",
    re.IGNORECASE,
)
# They speak to all who use the site, schools too.
FOR_EVERYONE = ("privacy", "accounts:sign_in")


class Reader(Client):
    def __init__(self, language):
        super().__init__(headers={"Accept-Language": language, "host": "127.0.0.1"})
        self.found, self.routes = set(), set()

    def request(self, **request):
        response = super().request(**request)
        if response.get("Content-Type", "").startswith("text/html"):
            labels = re.findall(r'(?:aria-label|label|alt|title)="([^"]*)"', response.text)
            self.read(" ".join([text_of(response.text), *map(unescape, labels)]), response)
        elif response.get("Content-Type") == "application/pdf":
            self.read(text_of_pdf(response.content), response)
        return response

    def read(self, text, response):
        route = response.resolver_match.view_name
        self.routes.add(route)
        for word in () if route in FOR_EVERYONE else SCHOOL_WORDS.finditer(text):
            self.found.add((route, text[max(word.start() - 30, 0) : word.end() + 30]))

    def follow_every_link(self, start):
        """One page of each route."""
        waiting, seen = [start], set()
        while waiting:
            page = self.get(waiting.pop(), follow=True)
            assert page.status_code == 200
            if page["Content-Type"].startswith("text/html"):
                for link in map(unescape, re.findall(r'<a [^>]*href="(/[^"#]*)', page.text)):
                    shape = re.sub(r"\d+", "", link)
                    if shape not in seen:
                        seen.add(shape)
                        waiting += [link] * (not re.match("/(rules|deck|colouring)/.", link))


@pytest.mark.one_database
@pytest.mark.parametrize("language", ["en", "uk"])
def test_nobody_at_home_is_told_of_a_teacher_or_a_class(transactional_db, language, monkeypatch):
    monkeypatch.setattr(switch, "read", lambda: switch.Listening("127.0.0.1", 8000))
    family, device = make_family(is_first=True), Reader(language)
    younger, elder = family.pupils.order_by("stated_age")
    device.get("/")
    parents_device(family, device)
    device.post(reverse("families:practice", args=[younger.pk]), {"practice": "sum", "minutes": 5})
    device.post(reverse("families:hand_over"), follow=True)
    for ago in 6, 3, 0:
        with days_ago(ago):
            play_the_day(device, younger)
    device.follow_every_link("/")
    play_together(device, elder)
    forget_the_pictures(device, elder)
    parents_device(family, device).follow_every_link("/")
    confirm(device, reverse("families:new_pictures", args=[elder.pk]))
    confirm(device, reverse("families:erase_child", args=[younger.pk]))
    device.get(reverse("families:erase_child", args=[younger.pk]))
    device.get(reverse("classrooms:erasure", args=[family.teachers.get().erasures.get().pk]))
    assert device.found == set()
    assert device.routes >= {
        *("journey:sitting", "journey:map", "play:seat", "paper:seats", "play:together"),
        *("families:child", "families:report_pdf", "families:new_pictures", "laptop"),
    }


def days_ago(days):
    class Earlier(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime.now(tz) - timedelta(days)

    # Not `timezone.now` itself, which the models hold as their fields' default.
    return patch("django.utils.timezone.datetime", Earlier)


def play_the_day(device, child):
    childs_device(child, device)
    child.refresh_from_db()
    for _step in plan_for(child).steps:
        if plan_for(child).offer:
            take_a_step(device, knows=lambda task: "3" not in str(task.right))
    change_pupil(child, seconds_that_day=3600)
    device.get(reverse("journey:home"))


def play_together(device, sibling):
    for kind in "solo", "live", "one_device":
        form = {"kind": kind, "game": "horde", "league": "sum", "players": 3}
        device.post(reverse("play:new"), form, follow=True)
    table = Table.objects.latest("pk")
    device.get(reverse("play:names", args=[table.pk, 0]))
    device.post(reverse("play:pictures", args=[table.pk, 0, sibling.pk]))
    host = Player(device, table).post(do="grown_up:2").post(do="deal")
    device.get(f"{host.url}?players")
    device.post(reverse("paper:hand_over"), follow=True)
    device.get(reverse("paper:referee"))
    device.post(reverse("signin:done"), follow=True)
    device.follow_every_link("/")


def forget_the_pictures(device, child):
    change_pupil(child, needs_pictures=True)
    for _try in range(5):
        wrong = {"picture": child.pictures.split()[::-1]}
        device.post(reverse("signin:pictures", args=[child.pk]), wrong)
