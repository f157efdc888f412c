"""A teacher does random things through the pages, and a pupil follows the big button."""

from dataclasses import replace
from datetime import timedelta
from random import Random

import pytest
from django.test import Client
from django.urls import reverse

from games.leagues import League
from lessons.answers.models import Question
from lessons.classrooms.models import Assignment, Classroom, Pupil
from lessons.classrooms.pupils import link_for
from lessons.common.wording import LEAGUE_NAMES, TOPICS
from lessons.curriculum.deals import RULES
from lessons.curriculum.path import lessons_of
from lessons.curriculum.programmes import TOPICS as PROGRAMME_TOPICS
from lessons.journey.plans import plan_for
from lessons.journey.standings import standings_in
from lessons.play.models import Table
from lessons.reports.worksheets.choosing import own_sheets
from tests.support.cast import client_of
from tests.support.children import Child, Clock
from tests.support.followers import a_school_of_their_own
from tests.support.journeys import big_button, text_of
from tests.support.reports import get, words

pytestmark = pytest.mark.one_database

HTMX = {"HX-Request": "true"}
SEEDS = [*range(6), *(pytest.param(seed, marks=pytest.mark.long) for seed in range(6, 80))]


@pytest.fixture(autouse=True)
def _seeded(seed):
    with a_school_of_their_own(seed):
        yield


class School:
    def __init__(self, seed, teacher, pupil):
        self.rng = rng = Random(seed)
        Classroom.objects.update(
            grade=rng.randint(1, 3),
            daily_minutes=rng.choice([10, 15]),
            serpents_opened=rng.random() < 0.3,
            horde_opened=rng.random() < 0.3,
            tables_to_twelve=rng.random() < 0.5,
        )
        Pupil.objects.filter(pk=pupil.pk).update(
            highest_number=rng.choice([3, 6, 8, 9, 9, 9]),
            no_serpents=rng.random() < 0.3,
            pictures_on=rng.random() < 0.2,
            timing_off=rng.random() < 0.2,
        )
        self.pupil = Pupil.objects.get(pk=pupil.pk)
        self.room, self.child, self.sent = self.pupil.classroom, Child(self.pupil), []
        self.group = self.pupil.groups.create(classroom=self.room, name="Сови")
        self.teacher = Client()
        self.teacher.force_login(teacher)

    def some_form(self):
        rng, league, today = self.rng, self.rng.choice(list(League)), self.room.today()
        if self.sent and rng.random() < 0.3:
            return rng.choice(self.sent)
        terms = {
            "lesson": rng.choice([*lessons_of(league), rng.choice(RULES)]).slug,
            "topic": rng.choice(list(PROGRAMME_TOPICS)),
            "game": rng.choice(["hold_the_line", "horde"]),
            "tables": rng.sample(range(1, 13), 2) * (league == League.PRODUCT),
            "lowest": rng.randint(1, 4),
            "highest": rng.randint(3, 9),
            "no_serpents": "on",
            "practice_only": "on",
            "goal": rng.randint(1, 30),
            "days": rng.randint(1, 2),
            "starts": today + timedelta(rng.randrange(3)),
            "due": today + timedelta(rng.choice([0, 1, 9, 30])),
            "ends_blockers": "on",
        }
        who = rng.choice(["", f"group:{self.group.pk}", f"pupil:{self.pupil.pk}"])
        self.sent.append({"league": league, "who": who} | dict(rng.sample([*terms.items()], 3)))
        return self.sent[-1]

    def pupils_work(self, day):
        """The terms that each pupil is on that day, and how far they have come with them."""
        now, Clock.moment = Clock.moment, max(Clock.moment, self.room.beginning_of(day))
        errands = [plan_for(pupil).errand for pupil in Pupil.objects.order_by("pk")]
        Clock.moment = now
        terms = {each.pk: each.terms for each in Assignment.objects.all()}
        return [e and (terms[e.number], replace(e, number=0, since=None)) for e in errands]

    def owed(self):
        return sum(len(plan_for(pupil).live_errands) for pupil in Pupil.objects.all())

    def assign(self):
        Clock.moment += timedelta(seconds=5)
        form, url = self.some_form(), reverse("assignments:new", args=[self.room.pk])
        day = max(self.room.today(), form.get("starts") or self.room.today())
        stored, before = [*Assignment.objects.values()], self.pupils_work(day)
        owed = self.owed()
        shown = text_of(self.teacher.post(url, form | {"preview": ""}, headers=HTMX).text)
        assert [*Assignment.objects.values()] == stored
        page = self.teacher.post(url, form, follow=True).text
        is_said, is_changed = "Assigned." in page, self.pupils_work(day) != before
        assert is_said == ("Begin it at once" in shown or "Move to it from" in shown)
        # Set again, it stays ahead for one who had not begun, and comes back for one who was done.
        is_back = "The same work was set before" in shown and self.owed() > owed
        assert is_changed or is_back or not is_said
        assert ([*Assignment.objects.values()] != stored) == (is_said or "Saved, but" in page)

    def check_that_every_page_agrees(self):
        pupil, client = self.pupil, client_of(self.pupil)
        plan = plan_for(Pupil.objects.get(pk=pupil.pk))
        league, lesson = plan.league, plan.lesson and plan.lesson.title
        home = client.get("/home/").text
        maps = {each: client.get(f"/home/map/{each}/").text for each in League}
        assert [big_button(each) for each in maps.values()] == [big_button(home)] * 3
        assert big_button(home)[1].get("league", league) == league
        stone = text_of(maps[league].partition('aria-current="step"')[2].partition("</button>")[0])
        assert lesson in stone if lesson else not stone
        assert f'value="{league}" checked' in client.get("/play/").text
        client.post(reverse("paper:hand_over"))
        assert client.get(reverse("paper:seats")).context["players"][0].league == league
        assert {fact.league for fact in own_sheets([pupil], None)[0].problems} == {league}
        told = f"Next for this pupil: {LEAGUE_NAMES[league]}" + (f", {lesson}" if lesson else "")
        assert told in words(get(self.teacher, "pupil", pupil.pk).text)
        parent = words(get(Client(), "parent", link_for(pupil).token).text).partition("Next ")[2]
        assert (f"the lesson “{lesson}”" if lesson else str(TOPICS[league])) in parent

    def unfinished(self):
        standings = standings_in(list(Assignment.objects.filter(ended_at=None)), [self.pupil])
        return [e for e in standings if e.errand.has_an_end and not (e.is_done or e.misfit)]


@pytest.mark.parametrize("seed", SEEDS)
def test_every_page_names_one_next_step_and_assigned_is_true(seed, teacher, pupil, classmate):
    school = School(seed, teacher, pupil)
    for day in range(3):
        school.child.arrive(day)
        for _ in range(4):
            school.assign()
            school.check_that_every_page_agrees()
            school.child.client = client_of(school.pupil)
            school.child.follow_the_big_button(school.rng.choice([0, 5, 15]))
    numbers = {
        int(card[1:] or 0)
        for each in Question.objects.exclude(skill="typing")
        for card in each.cards.split()
    }
    numbers |= {int(card[1:] or 0) for each in Table.objects.all() for card in each.piles.split()}
    assert max(numbers) <= school.pupil.highest


@pytest.mark.parametrize("seed", SEEDS)
def test_every_saved_assignment_is_finished_by_the_big_button(seed, teacher, pupil):
    school = School(seed, teacher, pupil)
    while len(school.unfinished()) < 2:
        school.assign()
    waiting = {each.assignment for each in school.unfinished()}
    for day in range(14):
        school.child.arrive(day)
        Clock.moment += timedelta(hours=1)
        school.child.client = client_of(school.pupil)
        assert school.child.follow_the_big_button(300).is_sent_home
        waiting &= {each.assignment for each in school.unfinished()}
        if not waiting:
            break
    assert waiting == set()
