from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import get_language

from lessons.checks.results import copies_of
from lessons.classrooms.access import classroom_for, teacher_page
from lessons.common.downloads import download
from lessons.reports.exports.checks import questions_sheet, results_sheet
from lessons.reports.exports.spreadsheets import SEPARATORS, as_csv, as_xlsx


@teacher_page
def export(request: HttpRequest, classroom_id: int, rows: str, extension: str) -> HttpResponseBase:
    classroom = classroom_for(request, classroom_id)
    copies = [copy for check in classroom.checks.all() for copy in copies_of(check)]
    sheet = results_sheet(copies) if rows == "pupils" else questions_sheet(copies)
    separator = SEPARATORS.get(request.GET.get("excel", "")) or SEPARATORS[get_language()]
    content = as_xlsx([sheet]) if extension == "xlsx" else as_csv(sheet, separator)
    return download(content, f"{sheet.title} {classroom}", extension)
