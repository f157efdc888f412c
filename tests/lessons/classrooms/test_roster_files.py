"""How a list is saved: formats, encodings, limits and damage."""

import io
import itertools
import random
import tracemalloc
import zipfile

import pytest
import xlsxwriter
from django.core.management import CommandError, call_command

from lessons.classrooms.rosters.sheets import MAX_BYTES
from tests.support import rosters as saved
from tests.support.rosters import read_file

CLASS = [("Бондар", "Дар’я"), ("Ґонта", "Устим"), ("Шевчук", "Єва-Марія"), ("Їжакевич", "Ілля")]
REGISTER = [
    ["Список учнів 2-Б класу"],
    [],
    ["№", "Прізвище", "Ім’я", "Дата народження", "Мати"],
    *([number, *name, "01.02.2019", "Мороз Ольга"] for number, name in enumerate(CLASS, 1)),
    ["", "Усього", 4],
]
WHOLE_NAMES = [[" ".join(name)] for name in CLASS]


@pytest.mark.parametrize("rows", [REGISTER, WHOLE_NAMES], ids=["register", "bare"])
@pytest.mark.parametrize("save", saved.FORMATS)
def test_every_format_gives_the_same_pupils(save, rows):
    assert read_file(save(rows)) == CLASS


@pytest.mark.parametrize("rows", [REGISTER, WHOLE_NAMES, CLASS], ids=["register", "bare", "pairs"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1251"]
)
def test_a_list_saved_another_way_gives_the_same_pupils(rows, encoding):
    spellings = (str, str.upper, str.lower, lambda cell: f" {cell.replace(' ', chr(0xA0) * 2)}  ")
    for separator, line_end, spell in itertools.product(",;\t|", ["\n", "\r\n", "\r"], spellings):
        if encoding == "cp1251" and spell is str.upper:
            continue  # the same bytes are KOI8-U in lower case: see below
        respelled = [[spell(str(cell)) for cell in row] for row in rows]
        data = saved.csv(respelled, separator, encoding, line_end)
        assert read_file(data) == CLASS, data.decode(encoding)


@pytest.mark.parametrize(
    ("encoding", "pupils"),
    [
        ("koi8-u", CLASS[1:]),
        ("mac-cyrillic", CLASS),
        ("cp866", [("Бондар", "Олена"), ("Шевчук", "Максим")]),
        ("cp1251", [("Кіт", "Ян")]),
        ("cp1252", [("Müller", "Zoë"), ("Núñez", "José")]),
    ],
)
def test_an_old_code_page_is_told_by_its_letters(encoding, pupils):
    assert read_file(saved.csv([["Surname", "Name"], *pupils], encoding=encoding)) == pupils


@pytest.mark.parametrize(
    ("encoding", "spell", "pupils"),
    [
        ("cp1250", str, [("Wałęsa", "Michał")]),
        ("cp1250", str, [("Nowak", "Łucja")]),
        ("mac-roman", str, [("Müller", "Zoë"), ("Núñez", "José")]),
        ("cp1251", str.upper, [("Бондар", "Олена"), ("Шевчук", "Максим")]),
        ("cp1251", str.upper, CLASS),
    ],
)
def test_an_encoding_that_is_mistaken_for_another_gives_no_list_until_it_is_named(
    encoding, spell, pupils
):
    data = saved.csv([map(spell, pupil) for pupil in pupils], encoding=encoding)
    with pytest.raises(CommandError, match="--encoding"):
        read_file(data)
    assert read_file(data, "--encoding", encoding) == pupils


@pytest.mark.parametrize("encoding", ["utf-8", "no-such"])
def test_an_encoding_that_does_not_fit_is_refused_by_name(encoding):
    with pytest.raises(CommandError, match=f"not in the encoding {encoding}"):
        read_file(saved.csv(CLASS, encoding="cp1251"), "--encoding", encoding)


def test_utf8_that_excel_scrambled_is_not_taken_for_names():
    with pytest.raises(CommandError, match="garbled"):
        read_file(saved.csv(CLASS[1:3]).decode("cp1251").encode())


@pytest.mark.parametrize("filling", [b"\n", b"\r\n", b" \n", b";;\n", b";"])
def test_a_file_of_blank_lines_takes_little_memory(filling):
    read_file(saved.csv(CLASS))  # whatever is loaded once
    data = saved.csv(CLASS) + filling * ((MAX_BYTES - 200) // len(filling))
    tracemalloc.start()
    try:
        assert read_file(data) == CLASS
        assert tracemalloc.get_traced_memory()[1] < 10 * MAX_BYTES
    finally:
        tracemalloc.stop()


def test_a_csv_that_was_opened_in_one_column_is_split():
    assert read_file(saved.xlsx([[";".join(map(str, row))] for row in REGISTER])) == CLASS


@pytest.mark.parametrize("save", saved.FORMATS)
def test_a_single_row_is_one_pupil_or_a_run_of_whole_names(save):
    assert read_file(save(CLASS[:1])) == CLASS[:1]
    assert read_file(save([[name for (name,) in WHOLE_NAMES]])) == CLASS


def test_the_sheet_with_the_list_is_found_among_others():
    data = saved.xlsx(
        [["Fill in carefully"], ["Ask your office"], ["Rainbow Owls"]],
        Pupils=REGISTER,
        Meals=WHOLE_NAMES[:2],
        Parents=[["ПІБ матері"], ["Мороз Ольга"]],
        Old=[["ПІБ"], ["Лис Іван"]],
        hidden=["Old"],
    )
    assert read_file(data) == CLASS


def test_a_workbook_of_two_classes_is_refused_with_their_sheets_names():
    with pytest.raises(CommandError, match=r"different lists \(First, Second\)"):
        read_file(data := saved.xlsx(REGISTER, Second=[["ПІБ"], ["Лис Іван"]]))
    assert read_file(data, "--sheet", "Second") == [("Лис", "Іван")]


def test_a_word_list_may_be_numbered_paragraphs():
    pupils = [saved.word_paragraph(name, numbered=True) for (name,) in WHOLE_NAMES]
    stamp = saved.word_table([["ЗАТВЕРДЖУЮ"], ["Директор Мороз Ольга"]])
    data = saved.word(stamp, saved.word_paragraph("Наші Бджілки"), *pupils)
    assert read_file(data) == CLASS


def test_a_word_table_may_be_split_between_pages_and_signed():
    first, second = saved.word_table(REGISTER[:5]), saved.word_table(REGISTER[5:])
    assert read_file(saved.word(first, second, saved.word_paragraph("Мороз Ольга"))) == CLASS


def test_a_table_or_a_sheet_titled_as_the_parents_is_not_the_class():
    parents = [["1", "Мороз Ольга"], ["2", "Лис Ірина"]]
    tables = map(saved.word_table, (REGISTER, parents))
    assert read_file(saved.word(next(tables), saved.word_paragraph("Батьки"), *tables)) == CLASS
    assert read_file(saved.xlsx(REGISTER, Батьки=[["№", "ПІБ"], *parents])) == CLASS


@pytest.mark.parametrize(
    "page",
    [
        "<table><tr><td rowspan=2>№<td colspan=2>Учень<td>Мати<tr><td>Прізвище<td>Ім’я<td>ПІБ"
        "<tr><td>1<td>Бондар<td>Дар’я<td>Лис Ірина<tr><td>2<td>Ґонта<td>Устим<td></table>",
        "<html><ul><li>Бондар Дар’я<li>Ґонта Устим</ul>",
    ],
    ids=["merged rows", "unclosed lines"],
)
def test_a_web_page_is_read_as_a_browser_shows_it(page):
    assert read_file(page.encode()) == CLASS[:2]


def test_words_runs_are_joined_and_its_struck_out_changes_left():
    paragraph = (
        "<w:p><w:r><w:t>Шев</w:t></w:r><w:del><w:r><w:t>ченко</w:t></w:r></w:del>"
        "<w:r><w:t>чук Єва</w:t><w:noBreakHyphen/><w:t>Марія</w:t></w:r></w:p>"
    )
    assert read_file(saved.word(paragraph)) == [("Шевчук", "Єва-Марія")]


def with_a_cell_in_the_far_corner():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet()
        sheet.write("A1", "Лис Іван")
        sheet.write("XFD1048576", "x")
    return file.getvalue()


def understating_its_size():
    data = bytearray(saved.archive({"word/document.xml": b" " * 30_000_000}))
    size_at = data.rindex(b"PK\x01\x02") + 24
    data[size_at : size_at + 4] = (100).to_bytes(4, "little")
    return bytes(data)


ENDLESS_ROWS = (
    '<table:table-row table:number-rows-repeated="1000000"><table:table-cell '
    'table:number-columns-repeated="90" office:value-type="string"><text:p>1</text:p>'
    "</table:table-cell></table:table-row>"
)
OUTSIDE_ENTITY = '<!DOCTYPE p [<!ENTITY b SYSTEM "other.txt">]><p>&b;</p>'
OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
REFUSALS = {
    "empty": (lambda: b" \r\n", "is empty"),
    "too large": (lambda: b"a" * (MAX_BYTES + 1), "larger than 2 MB"),
    "packed": (lambda: saved.archive({"xl/a.xml": b" " * 21_000_000}), "20 MB when unpacked"),
    "understated": (understating_its_size, "damaged"),
    "far corner": (with_a_cell_in_the_far_corner, "very far"),
    "repeated rows": (lambda: saved.ods(CLASS, ENDLESS_ROWS), "too many rows"),
    "many rows": (lambda: saved.xlsx([["Лис Іван"]] * 2500), "500 pupils"),
    "many pupils": (lambda: saved.docx([["Лис Іван"]] * 501), "500 pupils"),
    "entities": (
        lambda: saved.archive({"word/document.xml": OUTSIDE_ENTITY}),
        "damaged",
    ),
    "cut short": (lambda: saved.xlsx(REGISTER)[:-200], "damaged"),
    "broken UTF-8": (lambda: saved.csv(REGISTER).replace(b"\xd1", b"\xff", 1), "garbled"),
    "password": (lambda: OLD_OFFICE + "EncryptedPackage\0".encode("utf-16-le"), "has a password"),
    "old Word": (lambda: OLD_OFFICE + "WordDocument\0".encode("utf-16-le"), "DOC files cannot"),
    "PDF": (lambda: b"%PDF-1.7\n", "PDF files cannot"),
    "archive": (lambda: saved.archive({"list.csv": "Лис Іван"}), "ZIP files cannot"),
    "photo": (lambda: b"\xff\xd8\xff\xe0", "is a picture"),
    "program": (lambda: bytes(range(256)), "not a list"),
}


@pytest.mark.parametrize("kind", REFUSALS)
def test_an_unreadable_file_is_refused_with_its_cause(kind):
    build, cause = REFUSALS[kind]
    with pytest.raises(CommandError, match=cause):
        read_file(build())


def damage(data, chance):
    if zipfile.is_zipfile(io.BytesIO(data)) and chance.random() < 0.7:
        # A damaged archive fails its checksum, so most damage is done before packing.
        archive = zipfile.ZipFile(io.BytesIO(data))
        parts = {name: archive.read(name) for name in archive.namelist()}
        name = chance.choice([name for name in parts if "theme" not in name])
        return saved.archive(parts | {name: damage(parts[name], chance)})
    for _ in range(chance.randint(1, 3)):
        start = chance.randrange(len(data) + 1)
        end = start + chance.choice([0, 1, 1, 4, 30, len(data)])
        patch = chance.choice([b"", b"\xff" * 4, b'"', chance.randbytes(2), data[start:end] * 2])
        data = data[:start] + patch + data[end:]
    return data


@pytest.mark.parametrize("save", saved.FORMATS)
def test_a_damaged_file_gives_only_pupils_or_a_clear_refusal(save):
    chance, whole = random.Random(5), save(REGISTER)
    rounds = 300 if save is saved.csv else 20
    refusals = []
    for _ in range(rounds):
        try:
            pupils = read_file(damage(whole, chance))
        except CommandError as refusal:
            refusals.append(str(refusal))
        else:
            assert pupils
            assert all(given and (family + given).isprintable() for family, given in pupils)
            assert not any("2019" in part for pupil in pupils for part in pupil)
    assert refusals
    assert all(refusal.endswith(".") for refusal in refusals)


def test_the_command_prints_family_name_tab_given_name(tmp_path, capsys):
    (tmp_path / "list.xlsx").write_bytes(saved.xlsx(REGISTER[:5]))
    call_command("read_roster", tmp_path / "list.xlsx")
    assert capsys.readouterr().out == "Бондар\tДар’я\nҐонта\tУстим\n"


def test_the_command_fails_with_the_cause(tmp_path):
    with pytest.raises(CommandError, match=r"list\.csv"):
        call_command("read_roster", tmp_path / "list.csv")
    (tmp_path / "list.csv").write_bytes(saved.csv(REGISTER[:3]))
    with pytest.raises(CommandError, match="no pupils"):
        call_command("read_roster", tmp_path / "list.csv")
