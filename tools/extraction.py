"""Find the translatable texts in a package's Python and templates."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from django.utils.translation.template import templatize

from tools.catalogues import ROOT, packages

# What each function's leading arguments are.
SIGNATURES = {
    "_": ["singular"],
    "gettext": ["singular"],
    "gettext_noop": ["singular"],
    "ngettext": ["singular", "plural"],
    "pgettext": ["context", "singular"],
    "npgettext": ["context", "singular", "plural"],
}

STRING = r"""u?(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
TEMPLATE_CALL = re.compile(rf"\b(?:n?p?gettext|_)\({STRING}(?:, ?(?:{STRING}|count))*\)")


class Text(NamedTuple):
    singular: str
    plural: str | None = None
    context: str | None = None


def texts_of(package: Path) -> Iterator[Text]:
    for path in sorted(package.rglob("*.py")):
        yield from texts_in_python(path.read_text(encoding="utf-8"))
    for path in sorted(ROOT.glob("templates/**/*.*")):
        if _owner(path) == package:
            yield from texts_in_template(path.read_text(encoding="utf-8"))


def texts_in_template(source: str) -> Iterator[Text]:
    # A template looks every text up with its % doubled, but templatize leaves _("…") as it is.
    calls = [
        call.replace("%", "%%") if call.startswith("_") else call
        for call in TEMPLATE_CALL.findall(templatize(source))
    ]
    return texts_in_python("\n".join(calls))


def texts_in_python(source: str) -> Iterator[Text]:
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and (text := _text_of(node)):
            yield text


def _text_of(call: ast.Call) -> Text | None:
    name = str(getattr(call.func, "id", None) or getattr(call.func, "attr", ""))
    roles = SIGNATURES.get(name.removesuffix("_lazy"), [])
    strings = [
        argument.value
        for argument in call.args[: len(roles)]
        if isinstance(argument, ast.Constant) and isinstance(argument.value, str)
    ]
    if not roles or len(strings) != len(roles) or not all(strings):
        return None
    return Text(**dict(zip(roles, strings, strict=True)))


def _owner(template: Path) -> Path:
    app = ROOT / "lessons" / template.relative_to(ROOT / "templates").parts[0]
    return app if app in packages() else ROOT / "divozviri_site"
