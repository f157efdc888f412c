"""Whole lessons of shared tables, with every mishap of a classroom drawn at random."""

import math
import re
from collections import Counter
from datetime import UTC, datetime, timedelta
from html import unescape
from random import Random

import pytest

from lessons.answers.models import Answer
from lessons.classrooms.models import Pupil
from lessons.play.models import Seat, Table
from tests.support.cast import client_of
from tests.support.tablets import COVER, POLL, SNATCHER, Tablet

ON_THEIR_OWN = ["Анна", "Богдан", "Віра", "Гнат", "Дана"]
AT_ONE_DEVICE = ["Ема", "Жан", "Зоя"]
TICK = 3
# A classmate may pick, slip and answer, and lose almost a minute before each.
LONGEST_WAIT = 3 * 60
LONGEST_GAME = 60 * 60
MISHAPS = [
    "drop",
    "reload",
    "double tap",
    "walk-away",
    "pause",
    "bot asked for",
    "an answer after the end",
]


class Lesson:
    def __init__(self, seed, classroom, teacher, monkeypatch):
        self.chance, self.second, self.met = Random(seed), 0, Counter()
        began = datetime(2026, 3, 20, 7, tzinfo=UTC)
        # Under ``timezone.now``, so that the fields' defaults read this clock too.
        now = {"now": lambda tz: began + timedelta(seconds=self.second)}
        clock = type("Clock", (datetime,), now)
        monkeypatch.setattr("django.utils.timezone.datetime", clock)
        monkeypatch.setattr("lessons.play.starting.SystemRandom", lambda: self.chance)
        self.classroom, self.teacher, self.resumes_at = classroom, teacher, None
        self.pupils = {
            name: Pupil.objects.create(classroom=classroom, given_name=name, highest_number=6)
            for name in ON_THEIR_OWN + AT_ONE_DEVICE
        }
        self.tablets = [Tablet(client_of(self.pupils[name]), name, self) for name in ON_THEIR_OWN]
        self.pauses_at = self.chance.randrange(100)
        # The first answer that is typed after the bell is overtaken by the teacher's End.
        self.bell_at = math.inf
        self.back_at, self.waiting = Counter(), {}
        # Who typed what, by question and attempt.
        self.typed = {}

    def sit_at_one_device(self, game):
        host, *others = AT_ONE_DEVICE
        tablet = Tablet(client_of(self.pupils[host]), host, self)
        tablet.open("/play/", {"kind": "one_device", "game": game, "league": "sum", "players": 3})
        for pupil in map(self.pupils.get, others):
            tablet.open(f"{tablet.path}pupils/{pupil.pk}/", {"picture": pupil.pictures.split()})
        self.tablets.append(tablet)
        return tablet

    def teacher_does(self, does, **form):
        self.teacher.post(f"/classes/{self.classroom.pk}/tables/", {"do": does, **form})

    def is_here(self, name):
        return self.second >= self.back_at[name]

    def play(self, for_at_most=LONGEST_GAME):
        """Whether everyone has come to the end of their game in that time."""
        ends = self.second + for_at_most
        while self.second < ends:
            self.second += TICK
            self.teach()
            for tablet in self.chance.sample(self.tablets, len(self.tablets)):
                tablet.tick()
                self.befall(tablet)
                self.use(tablet)
            if all(tablet.has_finished for tablet in self.tablets):
                return True
        return False

    def teach(self):
        if self.resumes_at and self.second >= self.resumes_at:
            self.resumes_at, self.pauses_at = None, self.second + self.chance.randrange(400)
            self.teacher_does("resume")
        elif self.second >= self.pauses_at and not self.resumes_at:
            self.resumes_at = self.second + self.chance.randrange(5, 90)
            self.teacher_does("pause")
            self.met["pause"] += 1
        elif self.second % 450 == 0:
            seat = self.chance.choice(Seat.objects.all())
            self.teacher_does(f"bot:{seat.number}", table=seat.table_id)

    def befall(self, tablet):
        roll = self.chance.random()
        # A tablet that is left lying keeps its connection, or a drop would free the others.
        if not (tablet.is_online and (tablet.has_finished or self.is_here(tablet.holder))):
            return
        if tablet.has_finished:
            # Or ten idle minutes would sign the child out before the others have finished.
            if self.second % 120 == 0:
                tablet.open(tablet.path.partition("?")[0])
        elif roll < 0.02:
            tablet.offline_until = self.second + self.chance.choice([4, 10, 25, 45])
            self.met["drop"] += 1
        elif roll < 0.04 and not tablet.unsent and tablet.holder in ON_THEIR_OWN:
            tablet.open(tablet.path)
            self.met["reload"] += 1
        elif roll < 0.046:
            self.walk_off(tablet.holder, self.chance.choice([70, 150, 330]))

    def walk_off(self, name, seconds):
        self.back_at[name] = self.second + seconds
        self.met["walk-away"] += 1

    def use(self, tablet):
        is_shared = tablet.holder in AT_ONE_DEVICE
        is_watched = any(map(self.is_here, AT_ONE_DEVICE if is_shared else [tablet.holder]))
        wants_to_play = is_watched and not (tablet.unsent or tablet.has_finished)
        if not wants_to_play or (is_shared and self.share(tablet)) or self.act(tablet):
            self.waiting.pop(tablet, None)
        else:
            self.wait(tablet)

    def wait(self, tablet):
        assert POLL.search(tablet.html), f"nothing to tap, and nothing will come: {tablet.text}"
        moves = re.findall(r'name="seen" value="(\d+)"', tablet.html)
        if self.resumes_at or not tablet.is_online or self.waiting.get(tablet, [0])[0] != moves:
            self.waiting[tablet] = moves, self.second
        assert self.second - self.waiting[tablet][1] <= LONGEST_WAIT, tablet.text

    def act(self, tablet):
        if tablet.invitation and tablet.is_online:
            tablet.open(tablet.invitation)
            return True
        if not tablet.is_at_a_table:
            return False
        screen = tablet.screen
        way_on = [each for each in screen.buttons if re.match("bot:|come_back|deal", each)]
        if way_on:
            form = screen.fields | {"do": way_on[0]}
            self.met["bot asked for"] += way_on[0].startswith("bot:")
        elif "snatch" in screen.buttons and self.chance.random() < 0.5:
            form = screen.fields | {"do": "snatch"}
        elif "cover" in screen.buttons:
            form = screen.fields | {"do": "cover"}
        elif not (form := screen.choose(self.chance)):
            return False
        if "typed" in form:
            key = int(form["question"]), int(form["attempt"])
            assert key not in self.typed, "an answer that was typed is asked for again"
            self.typed[key] = tablet.holder, form["typed"]
            if self.second >= self.bell_at:
                self.bell_at = math.inf
                self.teacher_does("end")
                self.met["an answer after the end"] += 1
        tablet.send(form)
        return True

    def share(self, tablet):
        """What those at one device do between turns. The page holds a link until it can go."""
        cover = COVER.search(tablet.html)
        needed = cover[2].strip() if cover else tablet.holder
        if not tablet.is_online:
            return bool(cover) or not self.is_here(needed)
        seats = Seat.objects.filter(table=tablet.path.split("/")[2])
        for seat in seats.filter(table__ended_at=None, pupil__isnull=False).exclude(bot=""):
            if self.is_here(seat.pupil.given_name) and cover:
                return self.change_players(tablet, f"come_back:{seat.number}")
        if not self.is_here(needed):
            # The last player's seat cannot go to a bot, and nor can any in a pause.
            number = seats.get(pupil__given_name=needed).number
            return self.change_players(tablet, f"bot:{number}")
        if cover:
            names = [each for each in SNATCHER.findall(tablet.html) if self.is_here(each[1])]
            taps_a_name = names and self.chance.random() < 0.2
            address, name = self.chance.choice(names) if taps_a_name else (cover[1], needed)
            assert 'name="card"' not in tablet.html
            tablet.holder = name
            tablet.open(unescape(address))
        return bool(cover)

    def change_players(self, tablet, does):
        address = tablet.path.partition("?")[0]
        if f'value="{does}"' in tablet.client.get(f"{address}?players").text:
            tablet.open(f"{address}?cover=on", {"do": does})
        return True


@pytest.mark.parametrize(
    "seed", [1, 2, *(pytest.param(seed, marks=pytest.mark.long) for seed in range(3, 21))]
)
def test_everyone_has_a_way_on_and_each_answer_is_stored_once_for_its_child(
    seed, classroom, teacher, client, monkeypatch
):
    classroom.horde_opened = classroom.serpents_opened = True
    classroom.save()
    lesson = Lesson(seed, classroom, client, monkeypatch)
    client.force_login(teacher)
    game, other = ["horde", "hold_the_line"][:: 1 if seed % 2 else -1]

    lesson.teacher_does(game)
    shared = lesson.sit_at_one_device(game)
    lesson.play(for_at_most=4 * TICK)
    lesson.walk_off(Seat.objects.filter(number=1).first().pupil.given_name, 400)
    assert lesson.play()
    assert not Seat.objects.filter(score=None).exists()

    # The pupils open the second tables themselves, tapping twice, and the bell cuts them short.
    ended = shared.path.partition("?")[0]
    for _tap in range(2):
        shared.open(ended, {"do": "again"})
    shared.holder = Seat.objects.filter(number=0).last().pupil.given_name
    for host, *friends in (lesson.tablets[:2], lesson.tablets[2:5]):
        new = {"kind": "live", "game": other, "league": "sum", "players": 1 + len(friends)}
        for _tap in range(2):
            host.open("/play/", new)
        for friend in friends * 2:
            friend.open(f"/play/{host.path.split('/')[2]}/join/", {})
    assert Table.objects.filter(ended_at=None).count() == 3
    lesson.bell_at = lesson.second + 45
    assert lesson.play()

    stored = Answer.objects.filter(is_credit=False).values_list(
        "question", "attempt", "pupil__given_name", "typed_value"
    )
    assert sorted(stored) == sorted(key + typed for key, typed in lesson.typed.items())
    assert len(stored) > 40
    assert [mishap for mishap in MISHAPS if not lesson.met[mishap]] == []
