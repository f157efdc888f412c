import re
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from games.leagues import League
from lessons.answers.models import Answer
from lessons.classrooms.models import Assignment, Classroom, Pupil
from lessons.curriculum.deals import RULES
from lessons.journey.models import Sitting
from lessons.journey.plans import plan_for
from lessons.play.models import Table
from tests.support.cast import call, client_of
from tests.support.children import FIRST_MORNING, Clock
from tests.support.journeys import (
    begin,
    big_button,
    knows_the_rules,
    passed,
    placed,
    press_next,
    take_a_step,
    text_of,
)


def page(client, name="home", *args):
    return text_of(client.get(reverse(f"journey:{name}", args=args)).content.decode())


def buttons(client):
    main = client.get(reverse("journey:home")).text.partition("<main")[2].partition("</main>")[0]
    return [
        text_of(each) for each in re.findall(r'class="button[^>]*>(.*?)</(?:a|button)>', main, re.S)
    ]


def offered(client):
    fields = big_button(client.get(reverse("journey:home")).text)[1]
    return fields.get("lesson") or fields.get("kind")


@pytest.fixture
def next_morning(monkeypatch, pupil):
    """The device of a pupil who has signed in a day later."""
    monkeypatch.setattr(Clock, "moment", FIRST_MORNING)
    monkeypatch.setattr("django.utils.timezone.datetime", Clock)

    def next_morning():
        Clock.moment += timedelta(days=1)
        return client_of(pupil)

    return next_morning


def test_the_first_day_is_one_rule_the_placement_and_a_short_game(as_pupil):
    assert "How to play What you know A game" in re.sub(r"[^\w ]| Done", "", page(as_pupil))
    sittings = [take_a_step(as_pupil).sitting for _ in range(3)]
    assert [each.lesson or each.kind for each in sittings] == [
        "make-a-creature",
        "placement",
        "game",
    ]
    assert [each.right_value for each in Answer.objects.order_by("pk")[:3]] == ["2", "3", "5"]
    assert "All of today’s steps are done" in page(as_pupil)
    assert press_next(as_pupil) == "/"
    assert as_pupil.get(reverse("journey:home")).url == reverse("signin:start")


def test_the_home_page_has_few_choices_until_free_play_opens(as_pupil):
    doors = ["Map", "My book", "Practice", "Play together", "My rivals"]
    assert buttons(as_pupil) == ["Make a creature", *doors]
    for _ in range(3):
        take_a_step(as_pupil)
    assert buttons(as_pupil) == ["See you tomorrow", "Hold the Line", *doors]


def test_a_stray_game_does_not_take_the_place_of_the_first_lesson(as_pupil):
    as_pupil.post("/play/", {"kind": "solo", "game": "horde", "league": "sum", "players": 2})
    assert Table.objects.get().game == "horde"
    assert offered(as_pupil) == "make-a-creature"


def test_a_lesson_left_overnight_comes_after_the_review_of_what_it_missed(pupil, next_morning):
    knows_the_rules(pupil)
    placed(pupil)
    passed(pupil, "sum-within-5")
    client = next_morning()
    walker = begin(client, kind="lesson", league="sum", lesson="sum-within-9").see_examples()
    missed = walker.task
    walker.post(typed=missed.right + 1).post(typed=missed.right)
    client = next_morning()
    review = take_a_step(client)
    assert (review.sitting.kind, missed in review.asked) == ("review", True)
    assert offered(client) == "sum-within-9"


def test_a_game_put_aside_is_the_next_day_s_last_step_and_can_be_given_up(pupil, next_morning):
    knows_the_rules(pupil)
    client = next_morning()
    while offered(client) != "game":
        take_a_step(client, knows=lambda task: task.right < 6)
    seat = press_next(client)
    assert "Put it aside" in client.get(f"{seat}?leave").text
    assert "Go on with the game" in page(client)
    client = next_morning()
    assert [take_a_step(client).sitting.step for _ in range(2)] == ["review", "new"]
    assert press_next(client) == seat
    ending = client.post(seat, {"do": "give_up"}, follow=True)
    assert "All of today’s steps are done" in ending.text
    assert [each.score for each in Table.objects.get().seats.all()] == [None, None]


@pytest.mark.parametrize("change", ["highest number", "game"])
def test_a_game_left_overnight_is_not_taken_up_for_another(pupil, next_morning, change):
    knows_the_rules(pupil)
    tables = []
    for _ in "today", "tomorrow":
        client = next_morning()
        while offered(client) != "game":
            take_a_step(client, knows=lambda task: task.right < 6)
        tables.append(press_next(client))
        if change == "game":
            Table.objects.update(game="horde")
        else:
            Pupil.objects.update(highest_number=3)
    assert tables[0] != tables[1]


def test_one_lesson_from_the_map_does_not_cancel_the_placement(pupil):
    passed(pupil, "sum-within-5")
    assert plan_for(pupil).is_placing
    passed(pupil, "sum-within-9")
    assert not plan_for(pupil).is_placing


def test_a_rules_lesson_that_is_given_up_is_not_learnt_and_holds_nothing_up(pupil, next_morning):
    client = next_morning()
    assert "another time" in client.post(press_next(client), {"do": "give_up"}, follow=True).text
    assert offered(client) == "placement"
    assert offered(next_morning()) == "make-a-creature"


def test_a_free_game_waits_for_free_play_and_begins_with_the_rule_that_it_needs(as_pupil):
    for _ in range(3):
        take_a_step(as_pupil)
    walker = begin(as_pupil, league="sum", game="hold_the_line")
    assert walker.play().sitting.cleared == "fierce-beasts"
    press_next(as_pupil, walker.url)
    table = Table.objects.latest("pk")
    assert (len(table.piles.split()), table.most_calls) == (36, None)
    assert "Go on with the game" in page(as_pupil)
    as_pupil.post(f"/play/{table.pk}/0/", {"do": "give_up"})
    assert "Go on with the game" not in page(as_pupil)


def test_a_teacher_opens_the_serpents_and_horde_sooner(as_pupil, as_teacher, classroom):
    def chosen():
        as_pupil.post(
            "/play/", {"kind": "solo", "game": "hold_the_line", "league": "sum", "players": 2}
        )
        return "Horde" in as_pupil.get("/play/").text, "S" in Table.objects.latest("pk").piles

    assert chosen() == (False, False)
    form = {"name": "2-А", "grade": 2, "time_zone": "UTC", "daily_minutes": 10}
    form |= {"serpents_opened": "on", "horde_opened": "on"}
    as_teacher.post(reverse("classrooms:settings", args=[classroom.pk]), form)
    assert chosen() == (True, True)


def test_games_of_the_first_release_keep_horde_and_the_serpents_open(pupil, as_pupil):
    for game in ["hold_the_line"] * 3 + ["horde"]:
        table = Table.objects.create(game=game, league="sum", piles="H1 S", ended_at=timezone.now())
        table.seats.create(pupil=pupil, number=0, league="sum", score=0)
    games = plan_for(pupil).games
    assert [each.game for each in games] == ["hold_the_line", "horde"]
    assert (games[0].lesson, games[0].deal.deck.serpents) == (None, True)
    assert offered(as_pupil) == "placement"


def test_one_assigned_lesson_does_not_move_the_pupil_to_its_league(pupil, assign):
    lesson = assign("number", lesson="number-comparing")
    assert plan_for(pupil).league == "number"
    passed(pupil, lesson.lesson, league="number", assignment=lesson)
    assert plan_for(pupil).league == "sum"


def test_the_teacher_s_lesson_wins_until_it_is_passed_for_that_assignment(pupil, as_pupil, assign):
    knows_the_rules(pupil)
    placed(pupil)
    passed(pupil, "sum-crossing-ten")
    assignment = assign(lesson="sum-crossing-ten")
    assert offered(as_pupil) == "sum-crossing-ten"
    passed(pupil, "sum-crossing-ten", assignment=assignment)
    assert offered(as_pupil) == "sum-within-5"


def test_work_set_after_the_day_s_steps_is_begun_at_once(as_pupil, assign):
    for _ in range(3):
        take_a_step(as_pupil)
    assign("product", lesson="product-table-of-7")
    assert offered(as_pupil) == "product-table-of-7"


def test_a_stored_goal_counts_attempts_and_then_gives_way(pupil, as_pupil, assign):
    assign("product")
    short = assign(goal=2, pupil=pupil)
    call(pupil, "sum", "H1 T2", 4, 3, assignment=short)
    assert ("Answers: 1 of 2" in page(as_pupil), plan_for(pupil).league) == (True, "sum")
    call(pupil, "sum", "H1 T2", 3, assignment=short)
    assert plan_for(pupil).league == "product"


def test_a_stored_lesson_whose_numbers_leave_it_nothing_is_still_given(pupil, as_pupil, assign):
    knows_the_rules(pupil)
    assign(lesson="sum-crossing-ten", highest=3)
    assert offered(as_pupil) == "sum-crossing-ten"


def test_an_unfinished_sitting_goes_on_where_it_stopped(pupil, as_pupil):
    knows_the_rules(pupil)
    assert press_next(as_pupil) == press_next(as_pupil)
    assert len({begin(as_pupil, kind="practice", league="sum").url for _ in range(2)}) == 1


def test_after_the_daily_time_the_page_suggests_stopping_but_locks_nothing(pupil, as_pupil):
    assert "enough for today" not in page(as_pupil)
    Pupil.objects.update(seconds_that_day=60 * pupil.classroom.daily_minutes)
    assert "enough for today" in page(as_pupil)
    assert buttons(as_pupil)[:2] == ["See you tomorrow", "Make a creature"]
    assert begin(as_pupil, kind="practice", league="sum").task


def test_what_the_teacher_leaves_out_is_not_on_the_map(pupil):
    pupil.no_serpents, pupil.highest_number = True, 5
    slugs = {lesson.slug for league in League for lesson, _ in plan_for(pupil).stops(league)}
    assert slugs.isdisjoint(["the-serpent", "horde", "number-doubling", "sum-crossing-ten"])
    assert {"attack-and-defend", "sum-within-9", "product-table-of-5"} <= slugs


@pytest.mark.parametrize("highest", [1, 2])
def test_the_narrowest_numbers_still_leave_a_day_that_ends(as_pupil, highest):
    Pupil.objects.update(highest_number=highest)
    assert [take_a_step(as_pupil).sitting.step for _ in range(2)] == ["new", "game"]


def test_only_the_plan_s_league_has_a_next_stone_and_later_ones_are_shut(pupil, as_pupil):
    Classroom.objects.update(grade=1)
    placed(pupil, "number")
    passed(pupil, "number-tens-and-ones", league="number")
    maps = [as_pupil.get(reverse("journey:map", args=[each])).text for each in League]
    assert [each.count('aria-current="step"') for each in maps] == [0, 1, 0]
    assert ['<li class="open">' in each for each in maps] == [True, True, False]


def test_the_book_gives_away_no_strength(pupil, as_pupil):
    call(pupil, "product", "H7 T8", 56)
    text = page(as_pupil, "book", "product")
    assert "Elebra hatched" in text
    assert "7 × 8" in text
    assert "=" not in text
    assert "56" not in text
    assert "1 of 81" in text


@pytest.mark.parametrize("name", ["map", "book"])
def test_there_is_no_fourth_league(as_pupil, name):
    assert as_pupil.get(reverse(f"journey:{name}", args=["minus"])).status_code == 404


@pytest.mark.parametrize(
    "form",
    [
        {},
        {"league": "sum"},
        {"league": "sum", "kind": "lesson"},
        {"league": "sum", "kind": "lesson", "lesson": "sum-crossing-ten"},
        {"league": "sum", "kind": "lesson", "lesson": "number-tens-and-ones"},
        {"league": "sum", "game": "chess"},
        {"league": "sum", "game": "horde"},
        {"league": "sum", "kind": "lesson", "lesson": "the-serpent"},
        {"league": "sum", "kind": "review", "step": "review"},
        {"league": "product", "kind": "placement"},
    ],
)
def test_a_button_that_no_page_offers_leads_home(as_pupil, form):
    assert as_pupil.post(reverse("journey:begin"), form).url == reverse("journey:home")
    assert (Sitting.objects.count(), Table.objects.count()) == (0, 0)


def test_another_class_s_assignment_is_not_taken_up(as_pupil, stranger):
    theirs = Assignment.objects.create(classroom=stranger.classroom, league="sum")
    walker = begin(as_pupil, kind="practice", league="sum", assignment=theirs.pk)
    assert walker.sitting.assignment is None


def test_the_home_page_s_queries_do_not_grow(
    pupil, as_pupil, assign, django_assert_max_num_queries
):
    for lesson in RULES:
        passed(pupil, lesson.slug, assignment=assign(lesson=lesson.slug, goal=10))
    with django_assert_max_num_queries(15):
        page(as_pupil)
