"""A league is one figure that opens into its operations, each with its own map and findings."""

import re
from random import Random

import pytest
from django.test import Client
from django.urls import reverse

from games.leagues import League
from lessons.answers.models import Round, Source
from lessons.answers.rounds import Reply, ask, judge
from lessons.classrooms.models import Assignment, Classroom, Pupil
from lessons.classrooms.pupils import link_for
from lessons.curriculum.bonds import Bond
from lessons.curriculum.facts import Fact
from lessons.curriculum.items import items_in
from lessons.curriculum.kinds.hidden_card import HiddenCard
from lessons.curriculum.kinds.house import House
from lessons.curriculum.kinds.inverse import Inverse
from lessons.curriculum.kinds.missing_number import MissingNumber
from lessons.curriculum.kinds.stronger import Stronger
from lessons.curriculum.kinds.together import Together
from lessons.curriculum.operations import Operation
from lessons.curriculum.two_digits import STEPS
from lessons.reports.parents.report import family_reports
from lessons.reports.periods import Period
from lessons.reports.typed import answers_to
from lessons.reports.worksheets.choosing import own_sheets
from tests.support.cast import client_of
from tests.support.journeys import begin
from tests.support.pdfs import text_of
from tests.support.playing import table_for
from tests.support.reports import (
    at,
    attempt,
    cells,
    come_to_know,
    first_facts,
    follow,
    get,
    practise,
    press,
    rows_of,
    section,
    words,
)

SUM, NUMBER, PRODUCT = League
THIRTEEN_LESS_EIGHT, FIFTY_SIX_BY_SEVEN = Fact(SUM, 8, 5).inverse, Fact(PRODUCT, 7, 8).inverse


@pytest.fixture(autouse=True)
def _on_friday():
    with at("2026-03-20T09:00"):
        yield


@pytest.fixture
def overview(as_teacher, classroom):
    return lambda: get(as_teacher, "overview", classroom.pk)


def heading(page, operation):
    return words(re.search(rf'id="name-{operation}">(.*?)</summary>', page.text, re.S)[1])


def shown(page, operation):
    [heat_map] = [each for each in page.context["heat_maps"] if each.operation == operation]
    return {cell.item: cell for cell in heat_map.cells}


def inverses(slugs):
    return " ".join(f"{slug}-inverse" for slug in slugs.split())


def test_every_page_agrees_on_a_league_and_on_each_operation(as_teacher, overview, pupil):
    """Two sums were known and one is lost. 13 − 8 is learnt, and the bonds of 5 are missed."""
    with at("2026-02-10T09:00"):
        practise(pupil, "sum", "85 23", times=2)
        attempt(pupil, Inverse.of(THIRTEEN_LESS_EIGHT), off_by=1)
    practise(pupil, "sum", "23", times=2, off_by=1)
    for _ in range(2):
        attempt(pupil, Inverse.of(THIRTEEN_LESS_EIGHT))
    practise(pupil, "sum", "bonds-5", off_by=1)

    league = "start 2 + learnt 1 − lost 1 = 2"
    addition, subtraction = "start 2 + learnt 0 − lost 1 = 1", "start 0 + learnt 1 − lost 0 = 1"
    [cell] = cells(overview(), "sum")
    assert cell.startswith("40% of 5 answers")
    assert cell.endswith(f"{league} addition: 1; subtraction: 1; number bonds: 0")
    own = get(as_teacher, "pupil", pupil.pk)
    for page in (own, get(as_teacher, "league", pupil.classroom_id, "sum")):
        assert re.fullmatch(
            f"Addition 0% of 2 answers .* {re.escape(addition)}", heading(page, "addition")
        )
        assert heading(page, "subtraction").startswith("Subtraction 100% of 2 answers")
        assert heading(page, "subtraction").endswith(subtraction)
        assert section(page, "weeks").endswith("16.03 40%* 5")
    family = words(get(Client(), "parent", link_for(pupil).token).text)
    assert (
        f"Addition and subtraction {league} addition: {addition} subtraction: {subtraction}"
        in family
    )
    assert (
        "Addition and subtraction 40%* 5 3 2 1 1 2 addition 0%* 2 1 2 0 1 1 "
        "subtraction 100%* 2 1 0 1 0 1 number bonds 0%* 1 1 0 0 0 0"
    ) in text_of(get(as_teacher, "parent_pdf", pupil.pk).content)
    columns = ["Answers", "Known at the start", "Facts learnt", "Facts lost", "Facts known"]
    summary, operations = (
        [
            [row[name] for name in columns]
            for row in rows_of(get(as_teacher, "export", pupil.classroom_id, table, "xlsx"))
        ]
        for table in ("summary", "operations")
    )
    assert summary[0] == [5, 2, 1, 1, 2]
    assert operations[:3] == [[2, 2, 0, 1, 1], [2, 0, 1, 0, 1], [1, 0, 0, 0, 0]]


def test_a_pupil_who_knew_the_whole_deck_has_lost_nothing_to_the_guests(
    as_teacher, overview, pupil
):
    with at("2026-02-10T09:00"):
        practise(pupil, "sum", first_facts(81), times=2)
    assert cells(overview(), "sum") == [
        "no answers knows 81 of 81 met start 81 + learnt 0 − lost 0 = 81"
    ]
    page = get(as_teacher, "pupil", pupil.pk, league="sum")
    assert "knows 81 of 81 met · still to come: 40 ·" in heading(page, "addition")


@pytest.mark.parametrize(
    ("to_twelve", "answered", "products", "quotients"),
    [(False, "78", 121, 110), (True, "78", 169, 156), (False, "b3", 169, 110)],
)
def test_the_maps_go_to_twelve_if_the_class_does_or_once_did(
    as_teacher, pupil, to_twelve, answered, products, quotients
):
    with at("2026-01-10T09:00"):
        practise(pupil, "product", answered)
    Classroom.objects.update(tables_to_twelve=to_twelve)
    for page in (
        get(as_teacher, "league", pupil.classroom_id, "product"),
        get(as_teacher, "pupil", pupil.pk, league="product"),
    ):
        assert len(shown(page, "multiplication")) == products
        assert len(shown(page, "division")) == quotients
        assert all(fact.head for fact in shown(page, "division"))


def test_a_pupil_s_map_shows_how_far_the_notation_has_come(as_teacher, pupil):
    practise(pupil, "sum", "12-inverse")
    stages = []
    for kind in (HiddenCard, MissingNumber, Inverse):
        attempt(pupil, kind.of(THIRTEEN_LESS_EIGHT))
        cell = re.search(
            r"/85-inverse/.*?>(.*?)</a>", get(as_teacher, "pupil", pupil.pk).text, re.S
        )
        stages.append(words(cell[1]))
    assert stages == [
        "13 − 8 : 1/1 right so far only as a picture",
        "13 − 8 : 2/2 right so far only with a gap",
        "13 − 8 : 3/3",
    ]


@pytest.mark.parametrize("league", League)
def test_a_cell_opens_just_the_answers_that_it_counts(pupil, league):
    rng, tasks = Random(1), []
    if league == NUMBER:
        for step in STEPS:
            kind = Together if step.operation == Together.operation else Stronger
            tasks += [kind.of(*pair) for pair in rng.sample(step.pairs(), 8)]
    else:
        for head, tail in [(3, 4), (4, 3), (4, 4), (1, 10), (10, 1), (1, 0)]:
            fact = Fact(league, head, tail).inverse
            practise(pupil, league, fact.forward.slug)
            tasks += [HiddenCard.of(fact), MissingNumber.of(fact, True), Inverse.of(fact)]
        for ways in (Bond(league, 12).ways, Bond(league, 4).ways):
            tasks += [House.seeking(rng.sample(ways, n + 1)) for n in range(len(ways))]
    for task in tasks:
        attempt(pupil, task)
    logged, today = list(pupil.answers.all()), Period.named("today", pupil.classroom.today())
    for item in {answer.task.item for answer in logged}:
        found = answers_to(item, [pupil], today)
        assert set(found.latest) == {answer for answer in logged if answer.task.item == item}
        assert found.accuracy.answers == len(found.latest)


def test_a_step_s_page_counts_slips_by_kind_and_says_what_was_asked(as_teacher, pupil):
    attempt(pupil, Stronger.of(63, 36), typed=33)
    attempt(pupil, Stronger.of(52, 27), typed=35)
    attempt(pupil, Stronger.of(41, 18))
    page = get(as_teacher, "pupil_fact", pupil.pk, "number", STEPS[-1].slug)
    assert section(page, "typed").endswith("from the larger 2 times right 1 time")
    assert "63 − 36 33" in words(page.text)
    slips = section(get(as_teacher, "league", pupil.classroom_id, "number"), "slips")
    assert slips.endswith("The smaller digit taken from the larger 2")


@pytest.mark.parametrize(
    "cell", ["product/05-inverse", "sum/bb", "number/36-inverse", "sum/bonds-1"]
)
def test_what_no_league_holds_has_no_page(as_teacher, classroom, cell):
    results = reverse("reports:overview", args=[classroom.pk])
    assert as_teacher.get(f"{results}{cell}/").status_code == 404


def test_the_number_league_is_tens_and_ones_as_one_skill_and_its_steps(as_teacher, overview, pupil):
    with at("2026-02-10T09:00"):
        practise(pupil, "number", first_facts(19), times=2)
        assert cells(overview(), "number")[0].endswith("tens and ones: nearly known")
        practise(pupil, "number", first_facts(30), ms=20_000)
        assert str(pupil) not in section(overview(), "still-counts")
    attempt(pupil, Together.of(30, 20), off_by=1)
    come_to_know(pupil, STEPS[:1])
    practise(pupil, "number", STEPS[0].slug, times=4)
    assert cells(overview(), "number")[0].endswith(
        "skills: knows 2 of 2 met +1 rising start 1 + learnt 1 − lost 0 = 2 "
        "tens and ones: known; two-digit addition: 1"
    )
    family = words(get(Client(), "parent", link_for(pupil).token).text)
    assert "last 30 days. Newly mastered: adding whole tens. Next" in family
    assert "Skills known: two-digit numbers" in family
    summary = rows_of(get(as_teacher, "export", pupil.classroom_id, "summary", "xlsx"))[1]
    assert summary["Facts known"] == summary["Known at the start"] + 1


def test_tens_and_ones_are_lost_once_many_numbers_go_wrong(as_teacher, overview, pupil):
    with at("2026-02-10T09:00"):
        practise(pupil, "number", first_facts(30), times=2)
    practise(pupil, "number", first_facts(6), times=2, off_by=1)
    assert cells(overview(), "number")[0].endswith("lost 0 = 1 tens and ones: known")
    practise(pupil, "number", "17", times=2, off_by=1)
    assert cells(overview(), "number")[0].endswith("lost 1 = 0 tens and ones: shaky")
    assert "Lost for now: tens and ones." in words(get(as_teacher, "pupil", pupil.pk).text)


def test_sure_addition_hides_no_trouble_with_subtraction(as_teacher, overview, pupil):
    practise(pupil, "sum", first_facts(81))
    practise(pupil, "sum", inverses("85 74 75 94"), times=3, off_by=1)
    assert (
        f"{pupil} needs help with “Subtracting across ten”: 11 − 7, 12 − 7 and 13 − 8. "
        "Subtraction. Shaky facts: 4 of 4."
    ) in section(overview(), "needs-help")
    press(as_teacher, overview(), "needs-help")
    for day in (23, 24, 25):
        with at(f"2026-03-{day}T09:00"):
            lesson = Assignment.objects.get().lesson
            begin(client_of(pupil), kind="lesson", league="sum", lesson=lesson).call_all()
            left = section(overview(), "needs-help")
    assert str(pupil) not in left


def test_recalled_products_hide_no_counting_in_division(overview, pupil):
    practise(pupil, "product", first_facts(40), ms=2000)
    practise(pupil, "product", inverses("32 33 34 35 36 37"), times=2, ms=12_000)
    assert (
        "is slow with “Dividing by 3”: 6 ÷ 3, 9 ÷ 3 and 12 ÷ 3. Division. Slow facts: 6 of 6."
    ) in section(overview(), "still-counts")


@pytest.mark.parametrize(
    ("league", "slug", "named", "lesson"),
    [
        ("number", STEPS[-1].slug, "subtracting across a ten", "number-subtraction-crossing"),
        ("sum", "bonds-7", "the bonds of 7", "sum-bonds-to-8"),
    ],
)
def test_one_stubborn_step_or_house_is_a_finding_that_its_lesson_clears(
    as_teacher, overview, pupil, league, slug, named, lesson
):
    practise(pupil, league, slug, times=3, off_by=1)
    assert 'id="stubborn"' not in overview().text
    practise(pupil, league, slug, off_by=1)
    assert f"{pupil} keeps missing {named}." in section(overview(), "stubborn")
    press(as_teacher, overview(), "stubborn")
    assert Assignment.objects.get().lesson == lesson
    begin(client_of(pupil), kind="lesson", league=league, lesson=lesson).call_all()
    assert 'id="stubborn"' not in overview().text


def test_two_right_by_chance_do_not_hide_a_stubborn_step(as_teacher, overview, pupil):
    pupil.classroom.assignments.create(league="number")
    come_to_know(pupil, STEPS[1:2])
    practise(pupil, "number", STEPS[-1].slug, times=4, off_by=1)
    practise(pupil, "number", STEPS[-1].slug, times=2)
    assert "keeps missing subtracting across a ten." in section(overview(), "stubborn")
    assert "act out 63 − 36" in words(get(as_teacher, "parent_preview", pupil.pk).text)
    [sheet] = own_sheets([pupil], NUMBER)
    assert {task.item for task in sheet.problems} == {STEPS[-1]}


def test_a_stubborn_house_is_named_beside_a_need_for_other_help(overview, pupil):
    practise(pupil, "sum", "85 74 75 bonds-7", times=4, off_by=1)
    assert "needs help with “Crossing ten”" in section(overview(), "needs-help")
    assert "keeps missing the bonds of 7." in section(overview(), "stubborn")


def test_no_finding_rests_on_a_table_or_a_step_that_will_not_be_asked_again(overview, pupil):
    practise(pupil, "product", "b3 b4 c5", times=4, off_by=1)
    practise(pupil, "number", STEPS[-2].slug, times=4, off_by=1)
    Classroom.objects.update(tables_to_twelve=True)
    assert str(pupil) in section(overview(), "needs-help")
    Classroom.objects.update(tables_to_twelve=False)
    assert str(pupil) not in section(overview(), "needs-help")
    assert 'id="stubborn"' in overview().text
    Pupil.objects.update(highest_number=4)
    assert 'id="stubborn"' not in overview().text


def test_what_the_class_misses_of_any_operation_is_retaught_on_paper(as_teacher, overview, pupil):
    practise(pupil, "product", "78-inverse bonds-24 a7", off_by=1)
    assert "10 × 7 1 pupil 56 ÷ 7 1 pupil the factor pairs of 24 1 pupil" in section(
        overview(), "reteach"
    )
    paper = text_of(follow(as_teacher, overview(), "reteach").content)
    assert all(each in paper for each in ("10 × 7 = 70", "56 ÷ 7 = 8"))
    assert paper.count("= 24") == len(Bond(PRODUCT, 24).ways)


def test_a_parent_hears_what_is_being_learnt_now(as_teacher, pupil):
    practise(pupil, "sum", first_facts(20))
    practise(pupil, "sum", "85-inverse", times=2)
    assert "Being learnt" not in get(Client(), "parent", link_for(pupil).token).text
    practise(pupil, "sum", "21-inverse 31-inverse 41-inverse 51-inverse", times=2)
    told = (
        "practised addition and subtraction on 1 of the last 30 days. "
        "Being learnt now: subtraction, such as 13 − 8."
    )
    page = words(get(Client(), "parent", link_for(pupil).token).text)
    assert told in page
    assert "say it together: 13 − 8 = 5" in page
    assert told in words(get(as_teacher, "parents", pupil.classroom_id).text)
    assert told in text_of(get(as_teacher, "parent_pdf", pupil.pk).content)


def test_a_check_set_before_a_topic_does_not_make_it_what_is_being_learnt(pupil):
    practise(pupil, "sum", "21 31 32")
    for fact in items_in(Operation.DIVISION)[20:40]:
        round_ = Round.objects.create(pupil=pupil)
        question = ask(round_, 0, Inverse.of(fact), Source.CHECK)
        judge(round_, Reply(question.pk, 1, str(fact.value + 1)))
    [report] = family_reports(pupil.classroom, [pupil])
    assert (report.newest, report.focus.operation) == (None, Operation.ADDITION)


def test_help_at_home_goes_to_shaky_facts_before_what_is_new(pupil):
    practise(pupil, "sum", first_facts(30), times=2)
    practise(pupil, "sum", "69 78 89", off_by=1)
    practise(pupil, "sum", "21-inverse 31-inverse 41-inverse 51-inverse 61-inverse", times=2)
    [report] = family_reports(pupil.classroom, [pupil])
    assert (report.main.needs_help, report.newest.operation) == (False, Operation.SUBTRACTION)
    assert report.focus.operation == Operation.ADDITION


def test_a_pupil_who_is_stuck_at_a_step_is_not_also_ready_to_move_on(overview, pupil):
    Assignment.objects.create(classroom=pupil.classroom, league="number")
    come_to_know(pupil, STEPS[:-1])
    assert str(pupil) in section(overview(), "ready")
    practise(pupil, "number", STEPS[-1].slug, times=4, off_by=1)
    assert str(pupil) in section(overview(), "stubborn")
    assert str(pupil) not in section(overview(), "ready")


def test_a_replay_shows_a_hidden_card_as_it_was_asked(as_teacher, pupil):
    seat = table_for([pupil, "gentle"], "horde").seats.get(pupil=pupil)
    attempt(pupil, HiddenCard.of(THIRTEEN_LESS_EIGHT), typed=21, round_=seat.round)
    replay = words(get(as_teacher, "replay", pupil.pk, seat.table_id).text)
    assert "8 + ? = 13: 21 a slip another operation" in replay


def test_the_live_view_shows_a_house_as_it_was_asked_and_answered(as_teacher, pupil):
    client_of(pupil)
    for _ in range(3):
        attempt(pupil, House.seeking(Bond(PRODUCT, 24).ways), typed=55)
    assert "? × ? = 24, typed 5 × 5" in section(
        get(as_teacher, "live", pupil.classroom_id), "stuck"
    )


def test_no_ukrainian_report_has_england_s_signs(as_teacher, pupil):
    client_of(pupil)
    practise(pupil, "product", "78 79 76 78-inverse bonds-24", times=4, off_by=1)
    as_teacher.cookies["django_language"] = "uk"
    room, cells_ = pupil.classroom_id, ("78", "78-inverse", "bonds-24")
    pages = [get(as_teacher, name, room) for name in ("overview", "live", "parents")]
    pages += [get(as_teacher, name, pupil.pk) for name in ("pupil", "parent_preview")]
    pages += [get(as_teacher, "fact", room, "product", cell) for cell in cells_]
    pages.append(get(as_teacher, "league", room, "product"))
    papers = [
        get(as_teacher, "parents_pdf", room),
        get(as_teacher, "worksheet_pdf", room, league="product"),
    ]
    texts = [*(page.getvalue().decode() for page in pages), *(text_of(e.content) for e in papers)]
    assert [text for text in texts if re.search("[×÷]", text)] == []
    assert "56 : 7 = 8" in words(texts[6])


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_every_answer_has_its_operation_and_the_same_signs_in_any_language(
    as_teacher, pupil, extension
):
    attempt(pupil, Inverse.of(FIFTY_SIX_BY_SEVEN))
    attempt(pupil, House.seeking(Bond(PRODUCT, 24).ways), typed=46)
    attempt(pupil, House.seeking(Bond(SUM, 7).ways), typed=34)
    as_teacher.cookies["django_language"] = "uk"
    rows = rows_of(get(as_teacher, "export", pupil.classroom_id, "answers", extension), ";")
    assert [row["Дія"] for row in rows] == ["ділення", "пари множників", "склад числа"]
    assert rows[0]["Запитання"] == "56 ÷ 7"
    assert [row["Введено"] for row in rows[1:]] == ["4 × 6", "3 + 4"]
    as_teacher.cookies["django_language"] = "en"
    rows = rows_of(get(as_teacher, "export", pupil.classroom_id, "answers", extension))
    assert [int(row["Counts toward accuracy"]) for row in rows] == [1, 1, 1]
