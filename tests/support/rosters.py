"""Builds class lists in each format that teachers save."""

import io
import tempfile
import zipfile
from collections import defaultdict
from html.parser import HTMLParser
from pathlib import Path
from xml.sax.saxutils import escape

import xlsxwriter
import xlwt
from django.core.management import call_command

from lessons.classrooms.rosters import Name

_FAMILIES = ("Бондар", "Ґонта", "Дмитренко", "Їжакевич", "Лис", "Нечуй-Вітренко", "Шевчук")
_GIVEN = ("Дар’я", "Устим", "Єва-Марія", "Ілля")
CLASS_OF_28 = [Name(family, given) for family in _FAMILIES for given in _GIVEN]


def csv(rows, separator=",", encoding="utf-8", line_end="\n"):
    def quoted(cell):
        return f'"{cell}"' if separator in cell else cell

    lines = [separator.join(quoted(str(cell)) for cell in row) + line_end for row in rows]
    return "".join(lines).encode(encoding)


def xlsx(rows, *, hidden=(), **more_sheets):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as workbook:
        for title, content in {"First": rows, **more_sheets}.items():
            sheet = workbook.add_worksheet(title)
            for number, row in enumerate(content):
                sheet.write_row(number, 0, row)
            if title in hidden:
                sheet.hide()
    return file.getvalue()


def xls(rows):
    workbook, file = xlwt.Workbook(), io.BytesIO()
    sheet = workbook.add_sheet("First")
    for number, row in enumerate(rows):
        for column, cell in enumerate(row):
            sheet.write(number, column, cell)
    workbook.save(file)
    return file.getvalue()


def archive(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, content in parts.items():
            packed.writestr(name, content)
    return file.getvalue()


def _table(rows, row_markup, cell_markup):
    return "".join(
        row_markup.format("".join(cell_markup.format(escape(str(cell))) for cell in row))
        for row in rows
    )


def _open_document(kind, rows, more=""):
    table = _table(
        rows,
        "<table:table-row>{}</table:table-row>",
        '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>',
    )
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "style", "table", "text")
    )
    content = (
        f"<office:document-content {spaces}><office:automatic-styles>"
        '<style:style style:name="struck">'
        '<style:text-properties style:text-line-through-style="solid"/>'
        f"</style:style></office:automatic-styles><office:body><office:{kind}>"
        f'<table:table table:name="First">{table}{more}</table:table>'
        f"</office:{kind}></office:body></office:document-content>"
    )
    return archive(
        {
            "mimetype": f"application/vnd.oasis.opendocument.{kind}",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": content,
        }
    )


def ods(rows, more=""):
    return _open_document("spreadsheet", rows, more)


def odt(rows):
    return _open_document("text", rows)


def web_page(rows):
    table = _table(rows, "<tr>{}</tr>\n", "<td>{}</td>\n")
    return f"<html><style>td {{}}</style><body><table>{table}</table></body></html>".encode()


def word_table(rows):
    cell = "<w:tc><w:p><w:r><w:t>{}</w:t></w:r></w:p></w:tc>"
    return f"<w:tbl>{_table(rows, '<w:tr>{}</w:tr>', cell)}</w:tbl>"


def word_paragraph(text, *, numbered=False):
    numbering = "<w:pPr><w:numPr/></w:pPr>" if numbered else ""
    return f"<w:p>{numbering}<w:r><w:t>{escape(text)}</w:t></w:r></w:p>"


def word(*blocks):
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    body = f'<w:document xmlns:w="{space}"><w:body>{"".join(blocks)}</w:body></w:document>'
    return archive({"word/document.xml": body})


def docx(rows):
    return word(word_table(rows))


FORMATS = (csv, xlsx, xls, ods, docx, odt, web_page)


def read_file(data, *options):
    """What `read_roster` prints for a file with these bytes."""
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "list")).write_bytes(data)
        call_command(
            "read_roster", path, *options, stdout=(out := io.StringIO()), stderr=io.StringIO()
        )
    return [tuple(line.split("\t")) for line in out.getvalue().splitlines()]


def read_pasted(text, *options):
    return read_file(text.encode(), *options)


class FormFields(HTMLParser):
    """What a browser would send for the preview's form, with no button pressed."""

    def __init__(self, page):
        super().__init__()
        self.fields, self.area = defaultdict(list), None
        self.feed(page.text.partition("data-resend>")[2].partition("</form>")[0])

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "input" and (given.get("type") != "checkbox" or "checked" in given):
            self.fields[given["name"]].append(given.get("value", ""))
        self.area = given["name"] if tag == "textarea" else None

    def handle_data(self, data):
        if self.area:
            self.fields[self.area].append(data.removeprefix("\n").replace("\n", "\r\n"))
            self.area = None


def as_shown(page, **changes):
    return {**FormFields(page).fields, **changes}
