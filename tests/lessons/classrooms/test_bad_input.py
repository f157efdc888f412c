"""Whatever is typed or left out, a teacher's form answers with a page and never a failure."""

import random

from django.urls import reverse

from lessons.classrooms import colleagues
from tests.support.confirming import OpenForm

VALUES = (
    *("", " ", "\0", "0", "-1", "1", "3", "9" * 30, "1_0", "٣", "1e9", "9999-12-31", "0001-01-01"),
    *("<b>", "я" * 5000, "Лис Іван", "sum", "horde", "UTC", "pupil:1", "group:x", "//x", "\r\n"),
)
FORMS = {
    "erase_class": "name",
    "list": "name grade time_zone",
    "settings": "name grade time_zone daily_minutes",
    "next_year": "name grade staying listed once_more of_class",
    "add_pupils": "names file seen family given add swap",
    "new_group": "name pupils",
    "assignments:new": "who league game lesson tables lowest highest goal days minutes starts due",
    "assignments:quick": "league lesson pupil next",
    "teachers": "username",
    "pupil": "form given_name family_name highest_number comment classroom",
    "assignments:change": "goal starts due",
    "join": "name username password again",
}
SOUND = {
    **{"name": "Сови", "grade": "2", "time_zone": "UTC", "daily_minutes": "10", "league": "sum"},
    **{"seen": "", "add": "0", "given": "Іван", "given_name": "Іван", "highest_number": "5"},
}


def test_no_form_fails_on_bad_input(as_teacher, client, teacher, classroom, pupil):
    arguments = {
        "list": [],
        "pupil": [pupil.pk],
        "assignments:change": [classroom.assignments.create(league="sum").pk],
        "join": [colleagues.invite(teacher).token],
    }
    chance = random.Random(2)
    for name, listed in FORMS.items():
        url = reverse(
            name if ":" in name else f"classrooms:{name}", args=arguments.get(name, [classroom.pk])
        )
        fields = listed.split()
        for _ in range(8):
            form = {field: SOUND[field] for field in fields if field in SOUND}
            if name in ("erase_class", "next_year"):
                form["seen"] = OpenForm(as_teacher, url).fields["seen"]
            form["form"] = chance.choice(["name", "support", "comment", "move"])
            form |= {field: chance.choice(VALUES) for field in chance.choices(fields, k=2)}
            visitor = client if name == "join" else as_teacher
            assert visitor.post(url, form).status_code in {200, 302}, (name, form)
            assert visitor.get(url, form).status_code in {200, 302, 405}, (name, form)
