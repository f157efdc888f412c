"""How a list is laid out: headers, titles, totals, and the parts of a name."""

import pytest
from django.core.management import CommandError

from tests.support.rosters import read_pasted

CLASS = [("Бондар", "Дар’я"), ("Ґонта", "Устим"), ("Шевчук", "Єва-Марія")]


def listed(pattern, before="", after=""):
    """The class, one pupil a line: {n} and {r} number it, {f}, {g} and {p} are a name's parts."""
    patronymics = ["Ігорівна", "Ілліч", "Юріївна"]
    towns = ["Київ", "Буча", "Львів"]
    lines = [
        pattern.format(n=at + 1, r="I" * (at + 1), f=f, g=g, p=patronymics[at], town=towns[at])
        for at, (f, g) in enumerate(CLASS)
    ]
    return "\n".join([*filter(None, [before]), *lines, after])


@pytest.mark.parametrize(
    "pattern",
    [
        "{f} {g}",
        "{g} {f}",
        "{f} {g} {p}",
        "{g} {p} {f}",
        "{f}, {g}",
        "{g},{f}",
        '"{f}, {g} {p}"',
        '"{f};{g}"',
        '="{f}";="{g}"',
        "{n}. {f} {g};",
        "{n}){f} {g},",
        "{n} {f} {g}.",
        "№{n} - {f} {g}",
        "• {f} {g}",
        "- {f} {g}",
        "а) {f} {g}",
        "{f}:{g}",
        "АБ12345{n};{f} {g}",
        "{n}.\t{f}\t{g}\t{p}",
        "{n}.\t{f}, {g}",
        "| {n} | {f} | {g} |",
        ";;{f};{g};;",
        "2-Б;{f} {g};ж",
        "Ліцей Обрій;Сонечко;{f};{g}",
        "{f} {g} 0{n}.09.2019 +380 00 000 00 00",
        "{f} {g}, 0{n}.09.2019, вул. Садова, {n}",
        "{f} {g} (з 1 жовтня)",
        "{f} {g} - пільга",
        "{f} {g} тел. 000",
        "{f} {g} <pupil{n}@example.org>",
        "{f}   {g}   {p}   ж",
        "{f} {g}\n",
        "{r}. {f} {g}",
        "{r}) {g} {f}",
        "{r};{f};{g}",
        "1.{n}. {f} {g}",
        "12345{n} {f} {g}",
        "0{n}.09.2019 {f} {g}",
        "2-Б {f} {g}",
        "{f} {g} мама Мороз Ольга",
        "{town};{f} {g}",
        "{town};{f};{g}",
        "{f};{g};{town}",
        "{g};{p};{f}",
    ],
)
def test_a_list_with_no_header_gives_the_names_alone(pattern):
    assert read_pasted(listed(pattern)) == CLASS


@pytest.mark.parametrize(
    ("header", "pattern"),
    [
        ("Ім'я;Прізвище", "{g};{f}"),
        ("ІМʼЯ;ПО БАТЬКОВІ;ПРІЗВИЩЕ", "{g};{p};{f}"),
        ("Прізвище;Ім’я та по батькові", "{f};{g} {p}"),
        ("Фамилия;Имя;Отчество", "{f};{g};{p}"),
        ("№ п/п;П.І.Б. дитини", "{n};{f} {g} {p}"),
        ("Прізвище, ім’я, по батькові", "{f} {g} {p}"),
        ("Прізвище, ім'я (за наявності) здобувача освіти\tКлас", "{f} {g}\t2-Б"),
        ("ПІБ матері;ПІБ учня", "Мороз Ольга;{f} {g}"),
        ("Прізвище батька;Ім’я батька;Прізвище;Ім’я", "Мороз;Іван;{f};{g}"),
        ("№;ПІБ;;;Стать", "{n};{f};{g};{p};ж"),
        ("Учень;Ім’я", "{f};{g}"),
        ("Учні", "{n};{f};{g}"),
        ("Ім’я", "{g} {f}"),
        ("Прізвище", "{f} {g}"),
        ("Student ID,Username,Class name,Name", "{n},user,Owls,{g} {f}"),
        ("Surname,Name", "{f},{g}"),
        ("first_name,middle_name,last_name,parent_name", "{g},Ann,{f},Olha Moroz"),
        ("FirstName,LastName", "{g},{f}"),
        ("ПІБ заявника;ПІБ дитини", "Мороз Ольга;{f} {g}"),
        ("ПІБ відповідальної особи;Учень", "Мороз Ольга;{f} {g}"),
        ("Ваше прізвище та ім’я;Прізвище та ім’я дитини", "Мороз Ольга;{f} {g}"),
        ("ПІБ;ПІБ контактної особи", "{f} {g};Мороз Ольга"),
        ("Прізвище;Ім’я;Прізвище (англ.);Ім’я (англ.)", "{f};{g};Moroz;Olha"),
        ("Your full name,What is your child's full name?", "Olha Moroz,{g} {f}"),
        ("Staff Surname,Staff Forename,Surname,Forename", "Green,Sue,{f},{g}"),
        ("Preferred Name,Surname", "{g},{f}"),
        ("Surname,Preferred Forename,Legal Forename", "{f},Bo,{g}"),
        ("№\nПрізвище\nІм’я", "{n}\n{f}\n{g}"),
        ("Last,First", "{f},{g}"),
        ('"Student (Last, First)",Grade', '"{f}, {g}",2'),
        ("Хто;Коли", "{f} {g};0{n}.09"),
        ("sep=;\nПрізвище;Ім’я", "{f};{g}"),
        ("№;Учень;;Мати;\n;Прізвище;Ім’я;Прізвище;Ім’я", "{n};{f};{g};Мороз;Ольга"),
        ("№;ПІБ;Батьки;\n;;ПІБ;Телефон", "{n};{f} {g};Мороз Ольга;000"),
        ("№;ПІБ;Вересень;\n;;пн;вт\n1;2;3;4", "{n};{f} {g};н;"),
        ("№  Прізвище  Ім’я  Дата народження", "{n}  {f}  {g}  01.02.2019"),
    ],
)
def test_a_header_says_which_columns_are_the_pupils(header, pattern):
    assert read_pasted(listed(pattern, header)) == CLASS


@pytest.mark.parametrize("pattern", ["{f} {g}", "{n}. {f} {g}", "{n};{f};{g}", "{f},{g}"])
@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Список учнів 2-Б класу, 2026/2027 н. р.", "Усього: 3"),
        ("Учні 2-Б", "25 грудня 2026 р."),
        ("2-Б", "Разом 3 учні\nХлопців: 1\nДівчат: 2"),
        ("Веселі бджілки\n", "\nМороз О. П."),
        ("Сонечко", "Класний керівник ________ Мороз Ольга Петрівна"),
        ("Класний керівник: Мороз Ольга\nЛіцей «Обрій»", "Класний керівник;Мороз Ольга"),
        ("Вчителька:\nМороз Ольга", "Батьки\nБондар Ірина\nҐонта Василь"),
        ("Директор ліцею\nОльга МОРОЗ\nСписок учнів", "Склала: Мороз Ольга"),
        ("Бучанської міської ради", "Вибули:\n1. Лис Іван"),
        ("Класний керівник\nМороз Ольга Петрівна\n", "Батьківський комітет\n1. Мороз Ольга"),
        ("Другий Б", ""),
        ("Мої другокласники", "Медична сестра Ольга Мороз"),
        ("ПОГОДЖЕНО\nОльга МОРОЗ", "Присутніх;3\nВідсутніх;0"),
        ("Mrs Green’s class\nYear 2", "Total,3\nPage 1 of 1"),
    ],
)
def test_titles_totals_and_signatures_are_not_pupils(pattern, before, after):
    assert read_pasted(listed(pattern, before, after)) == CLASS


@pytest.mark.parametrize(
    ("pasted", "pupils"),
    [
        ("Liam van der Berg\nZoë O'Neill", [("van der Berg", "Liam"), ("O’Neill", "Zoë")]),
        ("van der Berg, Liam\nKing, Tia", [("van der Berg", "Liam"), ("King", "Tia")]),
        ("Mary Jane Watts\nJohn F. Reed Jr.", [("Watts", "Mary Jane"), ("Reed Jr", "John")]),
        ("Bondar Daria\nGonta Ustym", [("Bondar", "Daria"), ("Gonta", "Ustym")]),
        ("Mason Reed\nPia James", [("Reed", "Mason"), ("James", "Pia")]),
        ("Zed Thomas\nTia Wu", [("Thomas", "Zed"), ("Wu", "Tia")]),
        ("Thomas, Zed\nWu, Tia", [("Thomas", "Zed"), ("Wu", "Tia")]),
        ("Абрамчук Ія\nБогдан Еней", [("Абрамчук", "Ія"), ("Богдан", "Еней")]),
        ("Коваль;Іван;Київ", [("Коваль", "Іван")]),
        ("Tia M\nKofi L", [("M", "Tia"), ("L", "Kofi")]),
        ('Robert "Bo" Reed M\nAmy Wu F', [("Reed", "Robert"), ("Wu", "Amy")]),
        ("Juan Carlos García López", [("García López", "Juan Carlos")]),
        ("Reed, Amy May\n" * 2 + "Wu, Tom Lee", [("Reed", "Amy May")] * 2 + [("Wu", "Tom Lee")]),
        ("Tom Wu\nEmma Child\nAmy Wu", [("Wu", "Tom"), ("Child", "Emma"), ("Wu", "Amy")]),
        ("Т. І. Давидович", [("Давидович", "Т.")]),
        ("Коваль Анна Квітослава", [("Коваль", "Анна Квітослава")]),
        ("Добрий Еней\nВечір Ія", [("Добрий", "Еней"), ("Вечір", "Ія")]),
        ("Коваль Еней ВПО", [("Коваль", "Еней")]),
        ("Коваль Анна Марія", [("Коваль", "Анна Марія")]),
        ("Коваль Анна - Марія", [("Коваль", "Анна-Марія")]),
        ("Аль Хасан Омар\nЛі Мін Хо", [("Аль Хасан", "Омар"), ("Лі", "Мін Хо")]),
        ("Алієв Самір Рашид огли", [("Алієв", "Самір")]),
        ("Попович Іван Петрович", [("Попович", "Іван")]),
        ("Іван Петрович Попович", [("Попович", "Іван")]),
        ("Іван Попович", [("Попович", "Іван")]),
        ("Коваль М.П.\nБондар Д. І.", [("Коваль", "М."), ("Бондар", "Д.")]),
        ("Максим К.\nМаксим Л.", [("К.", "Максим"), ("Л.", "Максим")]),
        ("Оля\nЗорян\nТарас", [("", "Оля"), ("", "Зорян"), ("", "Тарас")]),
        ("Оля, Зорян, Тарас", [("", "Оля"), ("", "Зорян"), ("", "Тарас")]),
        ("Школа Максим\nEmma Page", [("Школа", "Максим"), ("Page", "Emma")]),
        ("Прізвище;Ім’я\nРоман;Шевченко", [("Роман", "Шевченко")]),
        ("1 Кіт Ян\n2 Школа Зорян\n3 Кіт Ія", [("Кіт", "Ян"), ("Школа", "Зорян"), ("Кіт", "Ія")]),
        ("Зорян Ігорович Кравець", [("Кравець", "Зорян")]),
        ("Прізвище;Ім’я\nШкола;Зорян\nРазом;один", [("Школа", "Зорян")]),
        ("Коваль Мар?яна", [("Коваль", "Мар’яна")]),
        ("Коваль Іван\nКоваль Іван", [("Коваль", "Іван")] * 2),
        (
            "Кіт;Ян\nКіт;Ія\nКіт;Лев\nКіт;Ада",
            [("Кіт", given) for given in ["Ян", "Ія", "Лев", "Ада"]],
        ),
    ],
)
def test_a_name_is_split_as_its_owner_would_split_it(pasted, pupils):
    assert read_pasted(pasted) == pupils


@pytest.mark.parametrize(
    "pasted",
    [
        "Бондар Дар’я, Ґонта Устим, Шевчук Єва-Марія",
        "Список 2-Б:\nБондар Дар’я, Ґонта Устим, Шевчук Єва-Марія",
        "1. Бондар Дар’я 2. Ґонта Устим 3. Шевчук Єва-Марія",
        "Бондар\tДар’я\nҐонта Устим\n3\tШевчук Єва-Марія",
        "Бондар Дар’я\nҐонта Устим\nЄва-Марія Шевчук",
        "1. Бондар Дар’я\n2. Ґонта Устим\nШевчук Єва-Марія",
        "1. Бондар Дар’я\n2. Ґонта Устим\n3. Шевчук Єва-Марія\nОльга МОРОЗ",
        "1. Бондар Дар’я\nҐонта Устим\n2. Шевчук Єва-Марія\n3.\n4.",
        "№;ПІБ\n;Бондар Дар’я\n2;<b>Ґонта</b> Устим\n3;Шевчук Єва-Марія",
        "1. Бондар Дар’я\n2-Б клас\n2. Ґонта Устим\n3. Шевчук Єва-Марія",
        '"Бондар Дар’я\nҐонта Устим\nШевчук Єва-Марія',
        "№;ПІБ;№;ПІБ\n1;Бондар Дар’я;3;Шевчук Єва-Марія\n2;Ґонта Устим;;",
        "ПІБ\nБондар Дар’я\n\nПІБ\nҐонта Устим\nШевчук Єва-Марія",
        "Група 1\nБондар Дар’я\nУсього 1\nГрупа 2\nҐонта Устим\nШевчук Єва-Марія",
        "Бондар Дар’я\nСписок 2\nҐонта Устим\nШевчук Єва-Марія",
        "Бондар Дар’я\nХлопці\nҐонта Устим\nШевчук Єва-Марія",
        "Дівчата\nБондар Дар’я\nХлопці\nҐонта Устим\nДівчата\nШевчук Єва-Марія",
        "№;ПІБ\n1;Бондар Дар’я\n2;Ґонта Устим\nКласний керівник;\n3;Шевчук Єва-Марія",
        'Прізвище;Ім’я;Примітка\nБондар;Дар’я;"хто?\nЛис Іван"\nҐонта;Устим;\nШевчук;Єва-Марія;',
    ],
)
def test_an_untidy_list_loses_nobody(pasted):
    assert read_pasted(pasted) == CLASS


@pytest.mark.parametrize(
    "pasted",
    [
        "1;Бондар Дар’я;3;Шевчук Єва-Марія\n2;Ґонта Устим;4;Лис Іван",
        "1. Бондар Дар’я     3. Шевчук Єва-Марія\n2. Ґонта Устим      4. Лис Іван",
    ],
)
def test_a_numbered_list_may_go_on_in_a_second_column(pasted):
    assert read_pasted(pasted) == [*CLASS, ("Лис", "Іван")]


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        ("", "is empty"),
        ("Прізвище;Ім’я\n;\n", "no pupils"),
        ("Список учнів 2-Б класу\nУсього: 0", "no pupils"),
        (
            "Дата;Тема\n01.09;Додавання чисел\n02.09;Віднімання чисел",
            "may be a name, or other words",
        ),
        ("Білик Орко;Лис Анна-Марія\nГук Іван;Мороз Ольга\nКіт Ян;Яр Оля", "which column"),
        ("1;2;3\n4;5;6", "no pupils"),
        ("ПІБ учня;ПІБ матері\n;Мороз Ольга", "which column"),
        ("1 Кіт Ян\n2 ми ще не знаємо хто тут буде\n3 Кіт Ія", "Row 2: It may be a name"),
        ("ПІБ матері;Телефон\nМороз Ольга;000", "which column"),
        ("Бондар Дар’я;Лис Іван\nҐонта Устим;Мороз Ольга", "which column"),
        (listed("{f} {g};{f} Оксана;{f} Петро"), "which column"),
        (listed("{f} Оксана Петрівна;{f} {g}"), "which column"),
        (listed("{f};{g};{f};Ольга", "Прізвище;Ім’я;Прізвище;Ім’я"), "which column"),
        ("ПІБ;Клас\n#VALUE!;2-А\nЛис Іван;2-А", "Row 2: It may be a name"),
        ("ПІБ;Роль\n;Attendee\n;Attendee", "no pupils"),
        ("Tom Wu\nTia Child\nAmy Wu", "Row 2: It may be a name"),
        ("Бондар Дар’я\n????? ?????", "Row 2: Letters are garbled"),
        ("Прізвище;Ім’я\n\nБондар;Ол?на", "Row 3: Letters are garbled"),
        ("Бондар Дар’я\nЛис А" + "а" * 60, "Row 2: The name is longer than 60"),
    ],
)
def test_a_refusal_names_its_cause(pasted, cause):
    with pytest.raises(CommandError, match=cause):
        read_pasted(pasted)


OTHERS = "Лис Іван\nМороз Ольга\nКоваль Анна"


@pytest.mark.parametrize(
    "heading",
    ["2-{}", "2{} клас", "Клас: 2 «{}»", "Список учнів 2-{} класу, 2026/2027 н. р.", "2-{};\nПІБ;"],
)
def test_several_classes_under_their_headings_are_refused_by_name(heading):
    pasted = listed("{f} {g}", heading.format("А"), f"{heading.format('Б')}\n{OTHERS}")
    with pytest.raises(CommandError, match=r"several classes \(2-А, 2-Б\)"):
        read_pasted(pasted)
    assert read_pasted(pasted, "--class", "2а") == CLASS


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("2-А клас", "2-A клас"),
        ("2-А клас", "Прибули з 2-Б класу"),
        ("2 клас", "3 клас"),
        ("Група 1-А", "Група 1-Б"),
        ("1-А\n2-А", "Хлопці"),
    ],
)
def test_one_class_in_two_parts_is_not_taken_for_several(first, second):
    assert len(read_pasted(listed("{f} {g}", first, f"{second}\n{OTHERS}"))) == 6


@pytest.mark.parametrize("pattern", ["{f} {g};{n}-А", "{f} {g}\n{n}-А"])
def test_a_club_may_have_pupils_of_several_classes(pattern):
    assert read_pasted(listed(pattern)) == CLASS


def test_a_list_holds_at_most_500_pupils():
    assert len(read_pasted("Коваль Іван\n" * 500)) == 500
    for pasted in ("Коваль Іван\n" * 501, "Коваль Іван," * 501, "Лис Ян\n" * 100_000):
        with pytest.raises(CommandError, match="500 pupils"):
            read_pasted(pasted)
