from datetime import timedelta
from itertools import product

import pytest
from django.urls import reverse

from games.decks import STANDARD_DECK
from lessons.classrooms.decks import deck_fault, deck_of
from lessons.classrooms.models import Assignment


@pytest.fixture
def assign(as_teacher, classroom):
    def send(name="assign", **form):
        url = reverse(f"classrooms:{name}", args=[classroom.pk])
        return as_teacher.post(url, {"league": "sum", **form}, follow=True)

    return send


def leagues_of(pupil):
    return [assignment.league for assignment in Assignment.objects.open_to(pupil)]


def test_work_reaches_the_class_a_group_or_one_pupil(assign, classroom, pupil, classmate):
    group = pupil.groups.create(classroom=classroom, name="Сови")
    assign(league="number", who=f"group:{group.pk}")
    assign(league="product", who=f"pupil:{classmate.pk}")
    assign(league="sum")
    assert leagues_of(pupil) == ["number", "sum"]
    assert leagues_of(classmate) == ["product", "sum"]


def test_every_term_is_stored_and_shown(assign, classroom):
    terms = {"game": "hold_the_line", "lesson": "product-table-of-7", "lowest": 2, "highest": 8}
    due = classroom.today()
    page = assign(league="product", tables=[7, 3], no_serpents="on", goal=21, due=due, **terms)
    assert Assignment.objects.filter(tables="37", serpents=False, goal=21, due=due, **terms)
    for shown in ("The table of 7", "Hold the Line", "3, 7", "from 2 to 8", "Goal: 21 answers"):
        assert shown in page.text


def test_a_form_sent_twice_assigns_once(assign):
    assign(goal=30)
    assign(goal=30)
    assert Assignment.objects.count() == 1


@pytest.mark.parametrize(
    ("form", "reason"),
    [
        ({"game": "horde", "highest": 5}, "these have none: 1, 2, 3, 4."),
        ({"game": "horde", "lowest": 2}, "these have none: 9."),
        ({"game": "horde", "league": "product", "tables": [2]}, "partner that makes ten"),
        ({"lowest": 7, "highest": 3}, "no cards are left"),
        ({"tables": [2]}, "only in the Product league"),
        ({"lesson": "product-table-of-7"}, "another league: Product league"),
        ({"lesson": "no-such"}, "valid choice"),
        ({"due": "2020-01-01"}, "This day has passed."),
        ({"goal": 0}, "greater than or equal to 1"),
        ({"goal": 10**9}, "less than or equal to 1000"),
    ],
)
def test_what_cannot_be_played_is_refused_with_the_reason_in_sight(assign, form, reason):
    page = assign(**form)
    assert reason in page.text
    assert "<details open>" in page.text
    assert not Assignment.objects.exists()


def test_horde_takes_a_range_in_which_every_card_has_a_partner(assign):
    assign(game="horde", lowest=3, highest=7)
    assert Assignment.objects.get().game == "horde"


@pytest.mark.parametrize(("game", "numbers"), [("hold_the_line", 3), ("horde", 5)])
def test_a_pupil_s_numbers_narrow_an_assignment_only_if_its_game_still_works(pupil, game, numbers):
    pupil.highest_number, pupil.no_serpents = 5, True
    deck = deck_of(Assignment(league="sum", game=game, lowest=3, highest=7), pupil)
    assert deck.heads == deck.tails == (3, 4, 5, 6, 7)[:numbers]
    assert not deck.serpents


def test_any_tables_and_range_make_even_piles_that_four_can_be_dealt():
    for tables, highest in product(range(10), range(1, 10)):
        deck = deck_of(Assignment(tables="123456789"[:tables], highest=highest))
        heads = sum(card.is_head for card in deck.cards)
        assert abs(len(deck.cards) - 2 - 2 * heads) <= 3
        assert deck_fault("hold_the_line", deck) is None
    assert deck_of(Assignment()) == STANDARD_DECK


def test_nothing_is_assigned_to_another_class_s_pupil(assign, stranger):
    assign(who=f"pupil:{stranger.pk}")
    assert "Nothing was assigned" in assign("assign_quickly", pupil=stranger.pk).text
    assert not Assignment.objects.exists()


def test_a_report_s_button_assigns_to_several_pupils_and_leads_back(assign, pupil, classmate):
    pupils = [pupil.pk, classmate.pk]
    page = assign("assign_quickly", lesson="sum-doubles", pupil=pupils, next="/classes/")
    assert page.redirect_chain == [("/classes/", 302)]
    assert sorted(Assignment.objects.values_list("pupil", "lesson")) == [
        (pk, "sum-doubles") for pk in pupils
    ]


def test_a_link_fills_the_form_in(as_teacher, classroom, pupil):
    wanted = {"who": f"pupil:{pupil.pk}", "league": "product", "tables": [7, 8]}
    page = as_teacher.get(reverse("classrooms:assign", args=[classroom.pk]), wanted)
    assert f'value="pupil:{pupil.pk}" selected' in page.text
    assert page.text.count(" checked") == 3


def test_an_assignment_ends_and_opens_again(as_teacher, classroom, pupil):
    assignment = classroom.assignments.create(league="sum")
    url = reverse("classrooms:end_assignment", args=[assignment.pk])
    as_teacher.post(url)
    assert leagues_of(pupil) == []
    as_teacher.post(url, {"reopen": ""})
    assert leagues_of(pupil) == ["sum"]


def test_the_goal_of_an_overdue_assignment_can_still_be_changed(as_teacher, classroom):
    due = classroom.today() - timedelta(days=3)
    assignment = classroom.assignments.create(league="sum", goal=80, due=due)
    url = reverse("classrooms:assignment", args=[assignment.pk])
    as_teacher.post(url, {"goal": 40, "due": due})
    assert Assignment.objects.filter(goal=40, due=due).exists()


def test_with_no_public_address_assignments_say_they_work_only_in_class(assign, settings):
    assert "work only in class" in assign().text
    settings.PUBLIC_URL = "https://school.example"
    assert "work only in class" not in assign().text
