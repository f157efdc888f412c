"""Lists from other systems and from chats, in which not every row is one pupil."""

import io

import pytest
import xlsxwriter
import xlwt
from django.core.management import CommandError, call_command

from lessons.classrooms import rosters
from lessons.classrooms.rosters.files import sheets_of
from tests.support import rosters as saved
from tests.support.rosters import read_pasted

# Еней is among no known given names, and Лис has no family name's ending.
CLASS = [("Бондаренко", "Дар’я"), ("Лис", "Еней"), ("Ґонта", "Устим"), ("Шевчук", "Єва-Марія")]
PARENTS = ["Ольга", "Ірина", "Василь", "Олена"]


def rows(*patterns):
    """Each pupil on a line for each pattern: {f} {g} is the child, and {p} {f} a parent."""
    return "".join(
        pattern.format(n=at + 1, f=f, g=g, p=PARENTS[at]) + "\n"
        for at, (f, g) in enumerate(CLASS)
        for pattern in patterns
    )


def verdicts(data):
    data = data.encode() if isinstance(data, str) else data
    lines = rosters.read(sheets_of(data), rosters.Choice()).lines
    return [line.verdict.name for line in lines if line.verdict.name != "HEADER"]


@pytest.mark.parametrize(
    ("header", "pattern", "pupil", "adult"),
    [
        ("sourcedId,role,givenName,familyName", "7,{role},{g},{f}", "student", "guardian"),
        ("First Name,Last Name,Role", "{g},{f},{role}", "Student", "aide"),
        ("Full name (FULL_NAME),User type (USER_TYPE)", "{g} {f},{role}", "LEARNER", "CLASS_COACH"),
        ("Name,Type", "{g} {f},{role}", "Pupil", "Staff"),
        ("Name\tJoined\tRole", "{g} {f}\t9:01\t{role}", "Attendee", "Organizer"),
        ("Роль;ПІБ", "{role};{f} {g}", "учениця", "Класний керівник"),
        ("ПІБ;Хто це", "{f} {g};{role}", "Учень", "Мама учня"),
        ("ПІБ;Роль", "{f} {g};{role}", "", "Вчителька"),
        ("ПІБ;Роль", "{f} {g};{role}", "Здобувач освіти", "Адміністратор"),
        ("", "{f};{g};{role}", "учень", "вчитель"),
        ("", "{role};{f} {g}", "Учень", "Батьки"),
    ],
)
def test_a_role_column_keeps_the_pupils_and_names_the_adults(header, pattern, pupil, adult):
    grown = pattern.format(f="Мороз", g="Ольга", role=adult)
    pasted = f"{header}\n{grown}\n{rows(pattern.replace('{role}', pupil))}{grown}"
    assert read_pasted(pasted) == CLASS
    assert verdicts(pasted) == ["ADULT", *["TAKEN"] * 4, "ADULT"]


def test_a_report_of_several_tables_gives_each_pupil_once_and_no_title():
    table = "Name\tJoined\tRole\nОльга Мороз\t9:00\tOrganizer\n" + rows("{g} {f}\t9:01\tAttendee")
    report = f"1. Meeting\nTitle\tЛічба\n\n2. Who Came\n{table}\n3. What Happened\n{table}"
    assert read_pasted(report) == CLASS


def test_an_unknown_role_among_pupils_is_doubtful():
    pasted = "ПІБ;Роль\n" + rows("{f} {g};Учень") + "Мороз Ольга;Спостерігач"
    assert verdicts(pasted)[-1] == "MAY_BE_ADULT"


@pytest.mark.parametrize(
    ("header", "pattern"),
    [
        ("Позначка часу,Ваше ім’я,Як звати дитину?", "02.09.2026 18:1{n},{p} {f},{f} {g}"),
        ("Позначка часу,Прізвище та ім’я,ПІБ дитини", "02.09.2026 18:1{n},{f} {p},{f} {g}"),
        ("Прізвище,Ім’я,Прізвище та ім’я вашої дитини", "{f},{p},{f} {g}"),
        ("Ім’я мами,Прізвище мами,Ім’я дитини,Прізвище дитини", "{p},Мороз,{g},{f}"),
        ("ПІБ одного з батьків дитини,ПІБ дитини,Роль", "{f} {p},{f} {g},Мама"),
        ("Прізвище дитини,Ім’я дитини,Чи має дитина планшет?", "{f},{g},Так"),
        ("ID,Completion time,Name,Child’s name", "{n},9/2/26,{p} {f},{g} {f}"),
        ("Timestamp,Parent/Guardian Name,Student Name", "9/2/26,{p} {f},{g} {f}"),
        ("Timestamp,What is your name?,What is your child called?", "9/2/26,{p} {f},{g} {f}"),
        ("Позначка часу,Представтеся,Кого ви записуєте? (ПІБ учня)", "2.9,{p} {f},{f} {g}"),
        ("Relationship,Contact name,Last name,First name", "Mother,{p} {f},{f},{g}"),
    ],
)
def test_a_form_enrols_the_child_and_not_the_parent(header, pattern):
    assert read_pasted(f"{header}\n{rows(pattern)}") == CLASS


@pytest.mark.parametrize(
    "header",
    [
        "Позначка часу,Прізвище та ім’я,Кого записуєте?",
        "Позначка часу,Хто заповнює?,Кого записуєте?",
        "Коли,Прізвище та ім’я,Кого записуєте?",
        "",
    ],
)
@pytest.mark.parametrize("column", ["3", "C"])
def test_where_no_header_says_whose_name_it_is_the_caller_names_the_column(header, column):
    pasted = f"{header}\n{rows('02.09.2026 18:1{n},{f} {p},{f} {g}')}"
    with pytest.raises(CommandError, match=r"which column.*--name-column"):
        read_pasted(pasted)
    assert read_pasted(pasted, "--name-column", column) == CLASS


def test_columns_are_named_by_their_headers_too():
    pasted = "Хто;Раз;Два\n" + rows("{p};{g};{f}")
    assert read_pasted(pasted, "--family-column", "два", "--given-column", "Раз") == CLASS
    assert read_pasted("Еней Лис", "--order", "given-first") == [("Лис", "Еней")]
    for options, cause in [
        (["--name-column", "Три"], "no column “Три”"),
        (["--family-column", "1"], "with --given-column"),
        (["--sheet", "Другий"], "no sheet “Другий”"),
        (["--class", "5-В"], "no class “5-В”"),
    ]:
        with pytest.raises(CommandError, match=cause):
            read_pasted(pasted, *options)


@pytest.mark.parametrize(
    "pasted",
    [
        "Student ID,Last name,First name,Contact name\n"
        + rows("1{n},{f},{g},{p} {f}", "1{n},{f},{g},Іван {f}"),
        "Дата;ПІБ;Був\n" + rows("01.09;{f} {g};так") + rows("02.09;{f} {g};ні"),
        "№;Дата;ПІБ\n" + rows("{n};01.09;{f} {g}") + rows("1{n};02.09;{f} {g}"),
        "ПІБ;Спорідненість;Телефон\n" + rows("{f} {g};мати;1") + "Лис Еней;батько;2",
        "Позначка часу,ПІБ дитини\n" + rows("18:1{n},{f} {g}") + "20:41,Еней Лис",
        "ПІБ;Дата народження\n" + rows("{f} {g};0{n}.02.2019") + "Лис Еней;2.2.2019",
        "№;Учень;Гурток\n" + rows("{n};{f} {g};шахи") + "5;Лис Еней;спів\n6;Ґонта Устим;спів",
        "№;Учень;Батьки\n" + rows("{n};{f} {g};{f} {p}") + "5;Лис Еней;Лис Іван",
        rows("{f} {g}") * 2,
    ],
)
def test_a_child_on_several_rows_is_one_pupil(pasted):
    assert read_pasted(pasted) == CLASS
    assert set(verdicts(pasted)) == {"TAKEN", "REPEAT"}


@pytest.mark.parametrize(
    "pasted",
    [
        rows("{f} {g}") + "Лис Еней",
        "№;ПІБ;Клас\n" + rows("{n};{f} {g};2-А") + "5;Лис Еней;2-А",
        "ПІБ;Дата народження\n" + rows("{f} {g};0{n}.02.2019") + "Лис Еней;09.03.2019",
        "Номер учня;ПІБ;Ліга\n" + rows("{n};{f} {g};1", "{n};{f} {g};2") + "5;Лис Еней;1\n" * 2,
    ],
)
def test_namesakes_are_two_pupils(pasted):
    assert read_pasted(pasted) == [*CLASS, ("Лис", "Еней")]


def test_a_row_that_may_be_a_repeat_or_a_namesake_is_left_to_the_caller():
    pasted = "ПІБ;Телефон\n" + rows("{f} {g};{n}") + "Лис Еней;5"
    with pytest.raises(CommandError, match=r"Row 6: It may repeat row 3.*--doubtful"):
        read_pasted(pasted)
    assert read_pasted(pasted, "--doubtful", "skip") == CLASS
    assert read_pasted(pasted, "--doubtful", "take") == [*CLASS, ("Лис", "Еней")]


@pytest.mark.parametrize(
    "sender",
    [
        "{p} {f}, [02.09.2026 18:1{n}]\n",
        "{p} 🌸, [2 вер. 2026 р., 18:1{n}:05]:\n",
        "[02.09.2026 18:1{n}] {p} {f}: ",
        "[18:1{n}, 02.09.2026] +380 00 000 000{n}: ",
        "\u200e[9/2/26, 6:1{n}:00\u202fPM] {p} {f}: ",
        "[середа, 2 вересня 2026 р. 18:1{n}] \u2068Мама {p}\u2069: ",
        "02.09.26, 18:1{n} - {p} {f}: ",
        "{p} {f} 18:1{n}\n",
        "{p} {f}, 18:1{n}\n",
        "{p} {f}:\n",
        "> {p} {f}:\n",
        "{p} {f}: ",
        "{p} {f} (мама) — ",
    ],
)
@pytest.mark.parametrize("message", ["{f} {g}", "Доброго ранку!\n{n}. {f} {g} ✅\nДякую"])
def test_a_chats_senders_and_greetings_are_no_pupils(sender, message):
    pasted = rows(sender + message).replace("Лис", "Лисенко")
    assert read_pasted(pasted) == [CLASS[0], ("Лисенко", "Еней"), *CLASS[2:]]


def test_a_name_above_a_bare_time_may_be_the_senders():
    pasted = "Ольга Мороз\n18:10\nБондаренко Дар’я\nҐонта Устим"
    assert verdicts(pasted) == ["MAY_BE_ADULT", "SENDER", "TAKEN", "TAKEN"]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Доброго ранку!", "Гарного дня!"),
        ("ДОБРОГО РАНКУ", "Дякую"),
        ("Добрий Вечір, Шановні Батьки", "Чекаю на всіх завтра о 9:00"),
        ("Привіт, Оксана!", "З повагою, Наталія Савицька"),
        ("Hi all, here is the list", "Thanks"),
        ("Надсилаю наших першачків 👇", "Якщо когось забула, напишіть"),
    ],
)
def test_the_words_round_a_list_in_a_message_are_no_pupils(before, after):
    assert read_pasted(f"{before}\n{rows('{f} {g}')}{after}") == CLASS


@pytest.mark.parametrize(
    "message",
    [
        "Доброго дня! Мельник Тимофій",
        "Мій син Мельник Тимофій",
        "Запишіть Мельника Тимофія",
        "Мельник Тимофій, дякую",
        "Наталія Петрівна",
        "Тимофій",
        "Яр Еней",
        "Оксана Мельник",
    ],
)
def test_a_message_that_may_hold_a_name_is_doubtful(message):
    pasted = rows("[18:1{n}] {p} {f}: {f} {g}") + f"[18:20] Оксана Мельник: {message}"
    assert verdicts(pasted)[-1] in {"MAY_BE_TEXT", "MAY_BE_ADULT"}


@pytest.mark.parametrize("below", ["", "\n18:10"])
def test_a_parent_who_signs_above_the_childs_name_is_not_taken(below):
    pasted = rows("{p} {f}\n{f} {g}" + below).replace("Лис", "Лисенко")
    assert read_pasted(pasted, "--doubtful", "skip") == [CLASS[0], ("Лисенко", "Еней"), *CLASS[2:]]


@pytest.mark.parametrize(
    ("before", "after", "verdict"),
    [
        ("Вчителі:\nМороз Ольга\nУчні:\n", "", "OTHERS"),
        ("Мороз Ольга Петрівна\n", "", "MAY_BE_ADULT"),
        ("", "Мороз Іван і Марія", "MAY_BE_SEVERAL"),
        ("", "Мороз Іван - Кіт Ольга", "MAY_BE_SEVERAL"),
    ],
)
def test_a_row_that_is_unlike_a_pupils_is_not_taken(before, after, verdict):
    pasted = before + rows("{f} {g}") + after
    assert read_pasted(pasted, "--doubtful", "skip") == CLASS
    assert verdict in verdicts(pasted)


def test_boys_and_girls_may_stand_side_by_side():
    assert read_pasted("Дівчата;Хлопці\nБондаренко Дар’я;Лис Еней\n;Ґонта Устим") == CLASS[:3]


def test_a_rare_name_in_a_chat_is_taken_if_a_sender_has_that_family_name():
    assert read_pasted(rows("[18:1{n}] {p} {f}: {f} {g}")) == CLASS


def test_one_message_may_hold_the_whole_class():
    listed = ", ".join(map(" ".join, CLASS))
    assert read_pasted(f"[02.09.2026 18:10] Ольга Мороз: {listed}", "--doubtful", "take") == CLASS


MARKED = [["ПІБ"], *([" ".join(name)] for name in CLASS), ["Мороз Іван"], ["Кіт Ольга"]]


def marked_xlsx():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as workbook:
        workbook.add_worksheet("Notes")
        sheet, struck = workbook.add_worksheet(), workbook.add_format({"font_strikeout": True})
        for at, (name,) in enumerate(MARKED):
            sheet.write(at + 2, 1, name, struck if at == 5 else None)
        sheet.write(3, 2, "стара адреса", struck)
        sheet.set_row(8, options={"hidden": True})
    return file.getvalue()


def marked_xls():
    workbook, file = xlwt.Workbook(), io.BytesIO()
    sheet = workbook.add_sheet("First")
    for at, (name,) in enumerate(MARKED):
        sheet.write(at, 0, name, xlwt.easyxf("font: struck_out on" if at == 5 else ""))
    sheet.row(6).hidden = True
    workbook.save(file)
    return file.getvalue()


def marked_ods():
    cell = "<table:table-cell {}><text:p>{}</text:p></table:table-cell>"
    row = "<table:table-row {}>" + cell + "</table:table-row>"
    more = row.format("", 'table:style-name="struck"', "Мороз Іван")
    return saved.ods(MARKED[:5], more + row.format('table:visibility="collapse"', "", "Кіт Ольга"))


def marked_docx():
    table = saved.word_table(MARKED).replace("<w:t>Мороз", "<w:rPr><w:strike/></w:rPr><w:t>Мороз")
    table = table.replace("<w:t>Лис", '<w:rPr><w:strike w:val="0"/></w:rPr><w:t>Лис')
    return saved.word(table.replace("<w:t>Кіт", "<w:rPr><w:vanish/></w:rPr><w:t>Кіт"))


def marked_page():
    page = saved.web_page(MARKED).decode().replace("Мороз Іван", "<s>Мороз Іван</s>")
    return page.replace("<tr><td>Кіт", '<tr style="display:none"><td>Кіт').encode()


@pytest.mark.parametrize("build", [marked_xlsx, marked_xls, marked_ods, marked_docx, marked_page])
def test_a_struck_out_or_hidden_row_is_left_out_with_that_reason(build):
    assert verdicts(build()) == [*["TAKEN"] * 4, "STRUCK", "HIDDEN"]


@pytest.mark.parametrize(
    ("header", "others", "row", "verdict"),
    [
        ("ПІБ;Примітка", "", "Мороз Іван;вибув 12.10", "LEFT"),
        ("ПІБ;Примітка", "прибув", "Мороз Іван;ВИБУВ", "LEFT"),
        ("ПІБ", "", "Мороз Ольга (вибула)", "LEFT"),
        ("ПІБ", "", "Мороз Еней вибув", "LEFT"),
        ("ПІБ", "", "Мороз Іван - вибув до іншої школи", "LEFT"),
        ("ПІБ;Дата вибуття", "-", "Мороз Іван;12.10.2026", "LEFT"),
        ("ПІБ;Вибув", "ні", "Мороз Іван;так", "LEFT"),
        ("Name;status", "active", "Мороз Іван;tobedeleted", "LEFT"),
        ("Name;enabledUser", "true", "Мороз Іван;false", "LEFT"),
        ("ПІБ;Відмітка про вибуття", "немає", "Мороз Іван;наказ № 12", "LEFT"),
        ("Name;Active", "Yes", "Мороз Іван;No", "LEFT"),
        ("ПІБ", "", "Мороз Іван (виб.)", "LEFT"),
        ("ПІБ;Примітка", "", "Мороз Іван;вибув із ліцею 5, зарахований 01.09", "MAY_HAVE_LEFT"),
        ("ПІБ;Примітка", "", "Мороз Іван;не навчається з 01.10", "MAY_HAVE_LEFT"),
        ("ПІБ;Рішення", "Переведено до 3 класу", "Переведенцев Іван;", "TAKEN"),
        ("ПІБ;Примітка", "", "Мороз Іван;переведений", "MAY_HAVE_LEFT"),
        ("ПІБ;Примітка", "", "Мороз Еней;змінив прізвище", "TAKEN"),
    ],
)
def test_a_note_that_a_child_has_left_is_heeded(header, others, row, verdict):
    assert verdicts(f"{header}\n{rows('{f} {g};' + others)}{row}") == [*["TAKEN"] * 4, verdict]


def test_the_command_says_what_it_left_out_apart_from_the_list(tmp_path, capsys):
    (path := tmp_path / "list.csv").write_text(
        "ПІБ;Роль\nМороз Ольга;Вчитель\nЛис Іван;Учень", "utf-8"
    )
    call_command("read_roster", path)
    assert capsys.readouterr() == ("Лис\tІван\n", "Left out: rows 2. The role is not a pupil’s.\n")
