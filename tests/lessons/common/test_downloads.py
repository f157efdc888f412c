from urllib.parse import unquote

import pytest

from lessons.common.downloads import download


def saved_as(response):
    header = response["Content-Disposition"]
    assert header.isascii()
    return unquote(header.partition("utf-8''")[2]) or header.split('"')[1]


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("2-Б, Мар’яна", "2-Б, Мар’яна.pdf"),
        ('../2/Б: "сови"', "2 Б сови.pdf"),
        ("a\r\nSet-Cookie: b", "a Set-Cookie b.pdf"),
        ("Я" * 300, "Я" * 100 + ".pdf"),
        ("???", "divozviri.pdf"),
    ],
)
def test_any_name_becomes_a_file_name(name, file):
    assert saved_as(download(b"%PDF", name, "pdf")) == file


def test_pieces_are_streamed():
    response = download(iter([b"a;", b"b"]), "answers", "csv")
    assert response.streaming
    assert response.getvalue() == b"a;b"
    assert response["Content-Type"] == "text/csv; charset=utf-8"
