import gzip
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
