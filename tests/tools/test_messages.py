import pytest

from tools import messages
from tools.catalogues import CATALOGUE
from tools.extraction import Text, texts_in_python, texts_in_template

CARDS = Text("one card", "%(n)s cards")
GREETING = Text("Hello, %(name)s")


def test_texts_are_found_in_templates():
    template = """<p title="(it's)">{% translate "Play" %} {% translate "Take" context "move" %}
      {% blocktranslate count n=2 trimmed %}
        one card {% plural %} {{ n }} cards
      {% endblocktranslate %} {% include "x.html" with label=_("It's 100%") %}"""
    assert list(texts_in_template(template)) == [
        Text("Play"),
        Text("Take", context="move"),
        CARDS,
        Text("It's 100%%"),
    ]


def test_texts_are_found_in_python_even_inside_f_strings():
    source = """f"{_('Play')}!"; ngettext_lazy("one card", "%(n)s cards", 2); gettext(name)"""
    assert set(texts_in_python(source)) == {Text("Play"), CARDS}


def test_a_catalogue_reads_back_as_written(tmp_path):
    translations = {
        CARDS: ("%(n)s карта", "%(n)s карти", "%(n)s карт"),
        Text('Say\n"take"', context="move"): ("Скажи\n«беру»",),
    }
    messages.write(tmp_path, translations)
    assert messages.read(tmp_path) == translations
    assert "Date" not in (tmp_path / CATALOGUE).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("text", "translations", "others", "fault"),
    [
        (GREETING, {}, {}, "untranslated"),
        (GREETING, {GREETING: ("Привіт, %(імя)s",)}, {}, "placeholders differ"),
        (CARDS, {CARDS: ("карта", "%(n)s карти", "%(n)s карт")}, {}, "placeholders differ"),
        (CARDS, {CARDS: ("%(n)s карта", "%(n)s карти", "")}, {}, "plural forms"),
        (GREETING, {GREETING: ("О, %(name)s",), Text("Old"): ("Старе",)}, {}, "no longer used"),
        (GREETING, {GREETING: ("О, %(name)s",)}, {GREETING: ("Гей, %(name)s",)}, "another app"),
    ],
)
def test_the_check_names_each_kind_of_fault(text, translations, others, fault):
    [found] = messages.faults({text}, translations, others)
    assert fault in found
