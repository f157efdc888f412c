import gzip
import re
from xml.etree import ElementTree

import pytest
from django.templatetags.static import static

from divozviri_site import bundles


@pytest.mark.django_db
@pytest.mark.parametrize("name", bundles.BUNDLES)
def test_a_bundle_is_served_whole_and_cached_for_good(client, name):
    response = client.get(static(name), headers={"Accept-Encoding": "gzip"})
    body = response.getvalue()
    if response.get("Content-Encoding") == "gzip":
        body = gzip.decompress(body)
    assert body.decode() == bundles.BUNDLES[name]()
    assert "immutable" in response["Cache-Control"]


def test_the_sprite_has_an_untitled_symbol_for_each_drawing():
    sprite = ElementTree.fromstring(bundles.sprite())
    drawings = {path.stem for path in bundles.SOURCES.glob("art/*.svg")}
    assert {symbol.get("id") for symbol in sprite.findall("{*}symbol")} == drawings
    assert sprite.find(".//{*}title") is None


# An old browser drops a whole rule for one of these, and each has an older way to say the same.
NEEDLESSLY_NEW = re.compile(
    r":(is|where)\(|:not\([^()]*,|&|@(layer|scope|property)|@media[^{]*[<>]"
    r"|(margin|padding|border|inset)-(inline|block)|[{;] *(inset|translate|rotate|scale):"
    r"|color-mix|oklch|subgrid|overflow: clip"
    r"|display: (inline-)?flex;[^}]*(align-items|justify-content): (start|end)"
    # One selector that it cannot read takes the others of its list along.
    r"|:has\([^{]*\), |, [^{};()]*:has\("
)


@pytest.mark.parametrize(
    "rule",
    [
        "a:not(.b, .c) { color: red; }",
        ":is(a, b) { color: red; }",
        "a { color: red; translate: -50%; }",
        "a { padding-inline: 0; }",
        "a { & b { color: red; } }",
        "a, b:has(i) { color: red; }",
        "@media (width < 30rem) { a { color: red; } }",
    ],
)
def test_needlessly_new_css_is_noticed(rule):
    assert NEEDLESSLY_NEW.search(rule)


def test_the_stylesheet_has_nothing_needlessly_new():
    assert list(filter(NEEDLESSLY_NEW.search, bundles.stylesheet().splitlines())) == []


def test_no_template_takes_a_browser_with_javascript_on_for_one_whose_script_runs():
    """Such a control has the class `without-script`. Only a <meta> cannot."""
    templates = list((bundles.SOURCES.parents[1] / "templates").rglob("*.html"))
    noscript = re.compile("<noscript>(?!<meta )")
    assert templates
    assert [each for each in templates if noscript.search(each.read_text(encoding="utf-8"))] == []
