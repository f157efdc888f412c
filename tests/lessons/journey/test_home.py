from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from games.leagues import League
from lessons.classrooms.models import Assignment, Pupil
from lessons.curriculum.deals import RULES
from lessons.curriculum.path import LESSONS, lessons_of
from lessons.journey.maps import league_of, map_of
from lessons.journey.models import Sitting
from lessons.journey.plans import plan_for
from lessons.play.models import Table
from lessons.reports.parents.report import family_reports
from tests.support.cast import call, make_sitting
from tests.support.journeys import begin, press_next, text_of


def passed(pupil, *slugs, **fields):
    fields = {"kind": "lesson", "league": "sum", "ended_at": timezone.now()} | fields
    for slug in slugs:
        make_sitting(pupil, lesson=slug, cleared=slug, **fields)


def knows_the_rules(pupil):
    passed(pupil, *(lesson.slug for lesson in RULES))


def played(pupil, game, times):
    for _ in range(times):
        table = Table.objects.create(game=game, league="sum", ended_at=timezone.now())
        table.seats.create(pupil=pupil, number=0, league="sum", score=0)


def page(client, name="home", *args):
    return text_of(client.get(reverse(f"journey:{name}", args=args)).content.decode())


def offered(pupil):
    offer = plan_for(pupil).offer
    return offer.lesson.slug if offer.lesson else offer.game or offer.kind


def test_a_newcomer_begins_with_the_rules_and_then_the_league(pupil, assign):
    assign("number")
    assert offered(pupil) == "make-a-creature"
    knows_the_rules(pupil)
    assert offered(pupil) == "number-tens-and-ones"
    assert plan_for(pupil).aside.kind == "placement"


def test_knowing_facts_skips_their_lesson_but_only_playing_a_game_skips_its_rules(pupil):
    for fact in LESSONS["sum-within-5"].facts * 2:
        call(pupil, "sum", str(fact.creature), fact.value)
    assert offered(pupil) == "make-a-creature"
    played(pupil, "hold_the_line", 3)
    assert offered(pupil) == "horde"
    played(pupil, "horde", 3)
    assert offered(pupil) == "sum-within-9"


@pytest.mark.parametrize(
    ("fields", "rules"),
    [({"game": "horde"}, "horde"), ({"lesson": "sum-doubles"}, "make-a-creature")],
)
def test_a_newcomer_sent_straight_to_a_game_is_offered_its_rules(
    pupil, as_pupil, assign, fields, rules
):
    assign(**fields)
    assert plan_for(pupil).aside.lesson.slug == rules
    assert "How to play" in page(as_pupil)
    knows_the_rules(pupil)
    assert plan_for(pupil).aside is None


def test_the_placement_is_offered_at_the_end_of_the_last_rules_lesson(pupil, as_pupil):
    passed(pupil, *(lesson.slug for lesson in RULES[:-1]))
    walker = begin(as_pupil, kind="lesson", league="sum", lesson=RULES[-1].slug)
    assert "Show what you know" in walker.play().text


def test_a_stray_tap_on_another_league_does_not_move_the_pupil_there(pupil, as_pupil):
    passed(pupil, "make-a-creature", league="product")
    begin(as_pupil, kind="lesson", league="product", lesson="product-equal-groups")
    assert league_of(pupil) == "sum"
    passed(pupil, "product-equal-groups", league="product")
    assert league_of(pupil) == "product"


@pytest.mark.parametrize(
    ("league", "grade", "onward"),
    [
        ("sum", 1, "number-tens-and-ones"),
        ("number", 1, None),
        ("number", 2, "product-equal-groups"),
    ],
)
def test_the_end_of_a_path_leads_on_to_the_next_league(pupil, league, grade, onward):
    pupil.classroom.grade = grade
    knows_the_rules(pupil)
    passed(pupil, *(lesson.slug for lesson in lessons_of(league)), league=league)
    aside = plan_for(pupil).aside
    assert (offered(pupil), aside and aside.lesson.slug) == ("hold_the_line", onward)


def test_a_lesson_taken_off_the_map_is_not_taken_up_again(pupil, as_pupil):
    begin(as_pupil, kind="lesson", league="sum", lesson="the-serpent")
    pupil.no_serpents = True
    assert offered(pupil) == "make-a-creature"


def test_an_assigned_table_s_missed_facts_come_back_in_practice(pupil, assign):
    assign("product", tables="7")
    played(pupil, "hold_the_line", 1)
    for tail in range(4, 10):
        call(pupil, "product", f"H7 T{tail}", 7 * tail + 1)
    assert offered(pupil) == "practice"


@pytest.mark.parametrize("case", ["narrowed", "group's lesson", "classmate's lesson", "lapsed"])
def test_parents_are_told_the_lesson_that_is_next_on_the_map(
    case, pupil, classmate, as_pupil, assign
):
    knows_the_rules(pupil)
    call(pupil, "sum", "H9 T9", 18)
    passed(pupil, "sum-within-5")
    expected = "sum-within-9"
    if case == "narrowed":
        Pupil.objects.update(highest_number=3)
        expected = None
    elif case == "group's lesson":
        group = pupil.groups.create(classroom=pupil.classroom, name="A")
        expected = assign(lesson="sum-doubles", group=group).lesson
    elif case == "classmate's lesson":
        assign(lesson="sum-doubles", pupil=classmate)
    else:
        passed(pupil, "sum-within-9", kind="placement")
        for tail in (2, 3, 4):
            call(pupil, "sum", f"H4 T{tail}", tail + 5)
    pupil.refresh_from_db()
    told = family_reports(pupil.classroom, [pupil, classmate])[0].lesson
    map_ = as_pupil.get(reverse("journey:map", args=["sum"])).context["map"]
    assert [each and each.slug for each in (told, map_.next_lesson)] == [expected] * 2


@pytest.mark.parametrize(("grade", "league"), [(1, "sum"), (3, "product")])
def test_with_no_assignment_the_grade_gives_the_league(pupil, grade, league):
    pupil.classroom.grade = grade
    assert league_of(pupil) == league


def test_the_teacher_s_lesson_wins_until_it_is_passed_for_that_assignment(pupil, assign):
    knows_the_rules(pupil)
    passed(pupil, "sum-crossing-ten")
    assignment = assign(lesson="sum-crossing-ten")
    assert offered(pupil) == "sum-crossing-ten"
    passed(pupil, "sum-crossing-ten", assignment=assignment)
    assert offered(pupil) == "sum-within-5"


def test_an_assignment_whose_goal_is_reached_gives_way_to_the_next(pupil, as_pupil, assign):
    assign("product", game="hold_the_line")
    short = assign(game="horde", goal=2, pupil=pupil)
    call(pupil, "sum", "H1 T2", 4, 3, assignment=short)
    assert "Answers: 1 of 2" in page(as_pupil)
    assert offered(pupil) == "horde"
    call(pupil, "sum", "H1 T2", 3, assignment=short)
    assert offered(pupil) == "hold_the_line"


def test_an_assigned_game_wins_over_a_highest_number_that_would_leave_no_game(pupil, assign):
    assign(game="horde")
    pupil.highest_number = 4
    assert offered(pupil) == "horde"


def test_an_unfinished_game_comes_first_but_not_before_a_new_assignment(pupil, as_pupil, assign):
    assign(game="horde")
    url = press_next(as_pupil)
    assert plan_for(pupil).seat.get_absolute_url() == url
    assign(lesson="sum-doubles")
    assert (plan_for(pupil).seat, len(plan_for(pupil).other_seats)) == (None, 1)


def test_an_unfinished_sitting_goes_on_where_it_stopped(as_pupil):
    walker = begin(as_pupil, kind="practice", league="sum")
    assert press_next(as_pupil) == walker.url


def test_many_missed_facts_make_practice_the_first_thing_of_a_day(pupil):
    knows_the_rules(pupil)
    passed(pupil, "sum-within-5")
    for tail in range(1, 7):
        call(pupil, "sum", f"H2 T{tail}", tail + 3)
    assert offered(pupil) == "sum-within-9"
    Sitting.objects.update(ended_at=timezone.now() - timedelta(days=2))
    assert offered(pupil) == "practice"


def test_after_the_daily_time_the_page_suggests_stopping_but_locks_nothing(pupil, as_pupil):
    assert "enough for today" not in page(as_pupil)
    Pupil.objects.update(seconds_that_day=60 * pupil.classroom.daily_minutes)
    assert "enough for today" in page(as_pupil)
    assert begin(as_pupil, kind="practice", league="sum").task


def test_what_the_teacher_leaves_out_is_not_on_the_map(pupil):
    pupil.no_serpents, pupil.highest_number = True, 5
    slugs = {lesson.slug for league in League for lesson, _ in map_of(pupil, league).stops}
    assert slugs.isdisjoint(["the-serpent", "snatch", "number-doubling", "sum-crossing-ten"])
    assert {"horde", "sum-within-9", "product-table-of-5"} <= slugs


@pytest.mark.parametrize("highest", [1, 2])
@pytest.mark.parametrize("kind", ["practice", "placement"])
def test_the_narrowest_numbers_still_leave_a_sitting_that_ends(as_pupil, highest, kind):
    Pupil.objects.update(highest_number=highest)
    walker = begin(as_pupil, kind=kind, league="number")
    walker.call_all()
    assert walker.sitting.ended_at


@pytest.mark.parametrize("league", League)
def test_the_map_has_one_next(as_pupil, league):
    html = as_pupil.get(reverse("journey:map", args=[league])).content.decode()
    assert html.count('aria-current="step"') == 1


def test_the_book_gives_away_no_strength_that_was_not_called(pupil, as_pupil):
    call(pupil, "product", "H7 T8", 56)
    text = page(as_pupil, "book", "product")
    assert "7 × 8 = 56 7 × 9 = ?" in text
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
    with django_assert_max_num_queries(13):
        page(as_pupil)


def test_the_teacher_s_lesson_is_next_on_the_map_too(as_pupil, assign):
    assign(lesson="sum-doubles")
    html = as_pupil.get(reverse("journey:map", args=["sum"])).content.decode()
    assert 'value="sum-doubles" id="next"' in html


def test_another_lesson_left_unfinished_does_not_displace_the_teacher_s(pupil, as_pupil, assign):
    assignment = assign(lesson="sum-doubles")
    begin(as_pupil, kind="lesson", league="sum", lesson="sum-within-5", assignment=assignment.pk)
    assert offered(pupil) == "sum-doubles"
