"""Making a history, and reading reports back."""

import csv
import io
import re
from datetime import datetime
from html import unescape
from unittest.mock import patch

from django.urls import reverse
from python_calamine import CalamineWorkbook

from games.leagues import League
from lessons.answers.models import Round, Source
from lessons.answers.rounds import Reply, ask, judge
from lessons.curriculum.facts import Fact
from lessons.curriculum.kinds.fact import Arithmetic


def at(moment):
    """Set the clock, to a time in UTC."""
    return patch("django.utils.timezone.now", return_value=datetime.fromisoformat(f"{moment}Z"))


def practise(pupil, league, facts, *, times=1, off_by=0, hinted=False):
    """Facts are written as "34 78"; each gets one attempt, ``times`` over."""
    for digits in facts.split() * times:
        fact = Fact(League(league), *map(int, digits))
        round_ = Round.objects.create(pupil=pupil)
        question = ask(round_, 0, Arithmetic.of(fact), Source.DRILL, hinted=hinted)
        judge(round_, Reply(question.pk, 1, str(fact.value + off_by)))


def first_facts(count):
    return " ".join([f"{head}{tail}" for head in range(1, 10) for tail in range(1, 10)][:count])


def get(client, name, *args, **query):
    response = client.get(reverse(f"reports:{name}", args=args), query)
    assert response.status_code == 200
    return response


def words(html):
    return " ".join(unescape(re.sub("<[^>]+>", " ", html)).split())


def section(response, name):
    """The words of the section with this id, up to its rule."""
    html = re.search(rf'id="{name}">(.*?)(<p class="rule"|</section>)', response.text, re.S)[1]
    return words(html)


def cells(response, league):
    """The words of each element that shows a pupil's figures in the league."""
    pattern = rf'<(td|div)[^>]* data-league="{league}"[^>]*>(.*?)</\1>'
    return [words(html) for _, html in re.findall(pattern, response.text, re.S)]


def sheets_of(response):
    """Each sheet of an XLSX by its name, as a dictionary for each row."""
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(response.getvalue()))
    tables = {name: workbook.get_sheet_by_name(name).to_python() for name in workbook.sheet_names}
    return {
        name: [dict(zip(header, row, strict=True)) for row in rows]
        for name, (header, *rows) in tables.items()
    }


def rows_of(response, separator=","):
    if "csv" not in response["Content-Type"]:
        [rows] = sheets_of(response).values()
        return rows
    text = io.StringIO(response.getvalue().decode("utf-8-sig"), newline="")
    return list(csv.DictReader(text, delimiter=separator))
