"""The files of the reports, as jobs make them: each from the numbers of its rows."""

from collections.abc import Iterator
from datetime import date

from lessons.checks.results import copies_of
from lessons.classrooms.models import Classroom, Pupil
from lessons.classrooms.pupils import pupils_of
from lessons.reports.exports.checks import questions_sheet, results_sheet
from lessons.reports.exports.everything import everything_on
from lessons.reports.exports.sheets import answers_sheet, operations_sheet, summary_sheet
from lessons.reports.exports.spreadsheets import as_file, as_xlsx
from lessons.reports.models import PrintedSheet
from lessons.reports.parents.report import family_reports
from lessons.reports.periods import Period


def results(
    classroom_id: int, table: str, days: list[str], preset: str, extension: str, separator: str
) -> Iterator[bytes]:
    classroom = Classroom.objects.get(pk=classroom_id)
    first, last = map(date.fromisoformat, days)
    pupils, period = pupils_of(classroom), Period(first, last, preset)
    if table == "summary":
        sheet = summary_sheet(pupils, period)
    elif table == "operations":
        sheet = operations_sheet(pupils, period)
    else:
        sheet = answers_sheet(classroom, pupils, period)
    return as_file(sheet, extension, separator)


def checks(classroom_id: int, rows: str, extension: str, separator: str) -> Iterator[bytes]:
    classroom = Classroom.objects.get(pk=classroom_id)
    copies = [copy for check in classroom.checks.all() for copy in copies_of(check)]
    sheet = results_sheet(copies) if rows == "pupils" else questions_sheet(copies)
    return as_file(sheet, extension, separator)


def pupil_data(pupil_id: int) -> Iterator[bytes]:
    return as_xlsx(everything_on(Pupil.objects.get(pk=pupil_id)))


def worksheets(sheet_ids: list[int]) -> bytes:
    from lessons.reports.worksheets.pages import worksheets_pdf

    sheets = PrintedSheet.objects.select_related("pupil").in_bulk(sheet_ids)
    return worksheets_pdf([sheets[each] for each in sheet_ids])


def for_families(classroom_id: int, pupil_id: int | None = None) -> bytes:
    """One pupil's report, or the whole class's."""
    from lessons.reports.parents.paper import family_pdf

    classroom = Classroom.objects.get(pk=classroom_id)
    pupils = [classroom.pupils.get(pk=pupil_id)] if pupil_id else pupils_of(classroom)
    return family_pdf(family_reports(classroom, pupils))
