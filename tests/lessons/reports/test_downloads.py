import codecs
import io
import re
import tracemalloc
from collections import Counter
from zipfile import ZipFile

import pytest
from django.http import HttpResponse
from django.utils import translation

from lessons.classrooms.models import Group, Pupil
from lessons.classrooms.pupils import link_for
from lessons.reports.exports import spreadsheets
from lessons.reports.exports.spreadsheets import Sheet, as_csv, as_xlsx
from tests.support.cast import call
from tests.support.pdfs import pages_of
from tests.support.playing import Player, skirmish
from tests.support.reports import get, practise, rows_of, sheets_of


@pytest.mark.parametrize("table", ["summary", "answers"])
@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", "{=1+1}"])
def test_a_name_never_runs_in_excel(as_teacher, classroom, table, name):
    practise(Pupil.objects.create(classroom=classroom, given_name=name), "sum", "12")
    [row, *_] = rows_of(get(as_teacher, "export", classroom.pk, table, "csv"))
    assert row["Given name"] == (name if name[0] == "{" else f"'{name}")
    workbook = get(as_teacher, "export", classroom.pk, table, "xlsx").getvalue()
    cells = ZipFile(io.BytesIO(workbook)).read("xl/worksheets/sheet1.xml").decode()
    assert f"<t>{name}</t>" in cells
    assert "<f" not in cells


@pytest.mark.parametrize("text", ["<r>&</r>", "a\nb", '"; ,', "https://school.example"])
def test_any_text_comes_back_from_a_workbook(text):
    [row] = sheets_of(HttpResponse(as_xlsx([Sheet("Rows", ["Text"], [[text]])])))["Rows"]
    assert row["Text"] == text


@pytest.mark.parametrize(
    ("language", "excel", "start"),
    [("uk", "", "Прізвище;Ім’я"), ("uk", "en", "Прізвище,Ім’я"), ("en", "", "Family name,Given")],
)
def test_a_csv_has_the_mark_and_the_separator_that_excel_expects(
    as_teacher, pupil, language, excel, start
):
    as_teacher.cookies["django_language"] = language
    response = get(as_teacher, "export", pupil.classroom_id, "summary", "csv", excel=excel)
    assert response.getvalue().startswith(codecs.BOM_UTF8 + start.encode())


def test_rows_keep_the_language_of_their_request(as_teacher, pupil):
    call(pupil, "sum", "S S", 19, "∞")
    as_teacher.cookies["django_language"] = "uk"
    response = get(as_teacher, "export", pupil.classroom_id, "answers", "csv")
    with translation.override("en"):
        first, second = rows_of(response, ";")
    assert (first["Ліга"], first["Запитання"]) == ("Ліга Суми", "Мудрозмій та Мудрозмій")
    assert (first["Введено"], second["Введено"]) == ("19", "∞")


@pytest.mark.parametrize(
    "write", [lambda sheet: as_csv(sheet, ","), lambda sheet: as_xlsx([sheet])]
)
def test_four_times_the_rows_take_no_more_memory(write):
    def peak(rows):
        tracemalloc.start()
        sum(map(len, write(Sheet("Rows", ["Text"], ([f"{n} {'x' * 200}"] for n in range(rows))))))
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    peak(1)
    assert peak(8000) < 1.3 * peak(2000)


@pytest.mark.parametrize(("rows", "sizes"), [(6, [3, 3]), (7, [3, 3, 1])])
def test_rows_past_excels_limit_go_on_to_another_sheet(monkeypatch, rows, sizes):
    monkeypatch.setattr(spreadsheets, "ROWS_ON_A_SHEET", 3)
    sheets = sheets_of(HttpResponse(as_xlsx([Sheet("Rows", ["n"], [[n] for n in range(rows)])])))
    assert [len(each) for each in sheets.values()] == sizes
    assert [row["n"] for each in sheets.values() for row in each] == list(range(rows))


def test_a_childs_export_has_every_table_about_them_and_no_one_else(
    as_teacher, as_pupil, pupil, classmate
):
    Player(as_pupil, skirmish([pupil, "gentle"], "H8", "T5")).pick("lay H8 T5").type(3).type(13)
    practise(classmate, "product", "78")
    Group.objects.create(classroom=pupil.classroom, name="Сови").pupils.set([pupil, classmate])
    token = link_for(pupil).token
    sheets = sheets_of(get(as_teacher, "pupil_data", pupil.pk))
    tables = {each.related_model._meta.db_table for each in Pupil._meta.related_objects}
    assert tables < set(sheets)
    assert [row["Typed"] for row in sheets["Answers"]] == [3, 13]
    assert sheets["classrooms_pupil"][0]["family_name"] == "Ґудзик"
    assert sheets["classrooms_group"][0]["name"] == "Сови"
    assert [row["notation"] for row in sheets["play_storedmove"]] == ["lay H8 T5"]
    assert not any(each in str(sheets) for each in ("Іван", "H7 T8", token, pupil.pictures))


def problems(page):
    return re.findall(r"(\d+) ([+×]) (\d) =(?: (\d+)(?! [+×]|\d))?", page)


def test_a_worksheet_is_of_the_pupils_weak_facts_with_a_key(as_teacher, pupil):
    weak = "67 68 69 76 78 79 86 87"
    pupil.classroom.assignments.create(league="product")
    practise(pupil, "product", weak, off_by=1)
    practise(pupil, "product", "23 24", times=2)
    pdf = get(as_teacher, "worksheet_pdf", pupil.classroom_id, who=f"pupil:{pupil.pk}").content
    sheet, key = map(problems, pages_of(pdf))
    assert sorted(head + tail for head, _, tail, _ in sheet) == sorted(weak.split() * 3)
    assert key == [(head, "×", tail, str(int(head) * int(tail))) for head, _, tail, _ in sheet]
    assert not any(value for *_, value in sheet)


def test_a_groups_worksheet_is_of_its_own_pupils_facts(as_teacher, classroom, pupil, classmate):
    group = Group.objects.create(classroom=classroom, name="Сови")
    group.pupils.set([pupil, Pupil.objects.create(classroom=classroom, given_name="Яна")])
    practise(pupil, "sum", "85", off_by=1)
    practise(classmate, "sum", "96", off_by=1)
    pages = pages_of(
        get(as_teacher, "worksheet_pdf", classroom.pk, who=f"group:{group.pk}").content
    )
    assert len(pages) == 2
    assert "8 + 5" in pages[0]
    assert "9 + 6" not in pages[0]
    assert len(set(problems(pages[0]))) == 8


def test_one_fact_to_reteach_comes_with_its_neighbours(as_teacher, pupil):
    pdf = get(as_teacher, "worksheet_pdf", pupil.classroom_id, league="product", facts="78").content
    facts = {head + tail for head, _, tail, _ in problems(pages_of(pdf)[0])}
    assert len(facts) == 8
    assert facts > {"78", "68", "88", "77", "79"}


def test_each_pupil_may_have_a_sheet_of_their_own(as_teacher, classroom, pupil, classmate):
    practise(classmate, "product", "78", off_by=1)
    classroom.assignments.create(league="product", pupil=classmate)
    first, second, key = pages_of(get(as_teacher, "worksheet_pdf", classroom.pk, own="on").content)
    assert str(pupil) in first
    assert "×" not in first
    assert "7 × 8" in second
    assert len(problems(key)) == 48


@pytest.mark.parametrize("query", [{"who": "pupil:0"}, {"league": "x"}, {"facts": "7"}])
def test_a_bad_choice_for_a_worksheet_gets_the_form_again(as_teacher, pupil, query):
    assert "errorlist" in get(as_teacher, "worksheet_pdf", pupil.classroom_id, **query).text


def own_sheet(as_teacher, pupil):
    pdf = get(as_teacher, "worksheet_pdf", pupil.classroom_id, who=f"pupil:{pupil.pk}").content
    return problems(pages_of(pdf)[1])


@pytest.mark.parametrize("weak", ["19 28 37 46 55 64 73 82 91", "37 64", "58 67 76 85 49 94 12"])
def test_no_answer_fills_much_of_a_worksheet(as_teacher, pupil, weak):
    practise(pupil, "sum", weak, off_by=1)
    key = own_sheet(as_teacher, pupil)
    assert max(Counter(value for *_, value in key).values()) <= 8
    assert len({head + tail for head, _, tail, _ in key} & set(weak.split())) >= min(
        4, len(weak.split())
    )


@pytest.mark.parametrize(("tables", "heads"), [("", set("234")), ("7", {"7"})])
def test_a_worksheet_follows_the_assignment_before_any_answer(as_teacher, pupil, tables, heads):
    pupil.classroom.assignments.create(league="product", tables=tables)
    key = own_sheet(as_teacher, pupil)
    assert {sign for _, sign, _, _ in key} == {"×"}
    assert {head for head, *_ in key} - {"1"} == heads
    assert (
        "league=product"
        in get(as_teacher, "pupil", pupil.pk).text.partition("worksheet.pdf")[2][:60]
    )


def test_a_worksheet_has_the_facts_that_are_still_counted(as_teacher, pupil):
    practise(pupil, "sum", "78", ms=20_000)
    assert ("7", "+", "8", "15") in own_sheet(as_teacher, pupil)
