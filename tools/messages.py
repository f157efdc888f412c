"""Keep the Ukrainian catalogues in step with the source.

    python -m tools.messages [APP]          update, and print what is still untranslated
    python -m tools.messages APP --fill     the same, taking translations from standard input
    python -m tools.messages [APP] --check  change nothing, and fail on any fault

--fill reads lines like those that an update prints. A line break in a text is written \\n.

    Play now => Грати
    %(count)s card => %(count)s карта || %(count)s карти || %(count)s карт
    a context :: Take => Беру
"""

import argparse
import io
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

from tools.catalogues import CATALOGUE, compile_changed, packages
from tools.extraction import Text, texts_of

Forms = tuple[str, ...]
Translations = dict[Text, Forms]

PLURAL_FORMS = 3
HEADER = r"""# Ukrainian, model-written.
msgid ""
msgstr ""
"Language: uk\n"
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : "
"n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);\n"

"""
PLACEHOLDER = re.compile(r"%%|%(?:\(\w+\))?[.\d]*[sdfr]|\{\w*(?::[^}]*)?\}|</?\w+")


def read(package: Path) -> Translations:
    if not (package / CATALOGUE).exists():
        return {}
    with (package / CATALOGUE).open("rb") as file:
        messages = [message for message in read_po(file, abort_invalid=True) if message.id]
    translations = {}
    for message in messages:
        text = Text(*_as_forms(message.id))._replace(context=message.context)
        translations[text] = _as_forms(message.string or "")
    return translations


def write(package: Path, translations: Translations) -> None:
    """Sorted, with no line numbers or dates, so that a diff shows only changed texts."""
    catalogue = Catalog(locale="uk")
    for text, forms in sorted(translations.items(), key=lambda item: _label(item[0])):
        if text.plural:
            catalogue.add((text.singular, text.plural), forms, context=text.context).flags.clear()
        else:
            catalogue.add(text.singular, "".join(forms), context=text.context).flags.clear()
    output = io.BytesIO()
    write_po(output, catalogue, width=0, omit_header=True)
    (package / CATALOGUE).parent.mkdir(parents=True, exist_ok=True)
    (package / CATALOGUE).write_bytes(HEADER.encode() + output.getvalue().rstrip() + b"\n")


def update(package: Path, given: dict[str, Forms], elsewhere: Translations) -> None:
    known = elsewhere | {text: forms for text, forms in read(package).items() if all(forms)}
    translations = {
        text: given.get(_label(text)) or known.get(text, ("",)) for text in texts_of(package)
    }
    if translations or (package / CATALOGUE).exists():
        write(package, translations)
    for label in given.keys() - {_label(text) for text in translations}:
        print(f"# {package.name} has no text {label!r}")
    for text, forms in translations.items():
        if not all(forms):
            print(f"{_label(text)} => {'one || few || many' if text.plural else ''}")


def faults(texts: set[Text], translations: Translations, others: Translations) -> Iterator[str]:
    for text in translations.keys() - texts:
        yield f"no longer used: {_label(text)}"
    for text in texts:
        if fault := _fault(text, translations.get(text, ("",)), others.get(text)):
            yield f"{fault}: {_label(text)}"


def _fault(text: Text, forms: Forms, elsewhere: Forms | None) -> str | None:
    if not any(forms):
        return "untranslated"
    if not all(forms) or len(forms) != (PLURAL_FORMS if text.plural else 1):
        return "wrong number of plural forms"
    # Ukrainian's first form also serves 21 and 31, so it needs all that the English plural has.
    wanted = set(PLACEHOLDER.findall(text.plural or text.singular))
    if any(set(PLACEHOLDER.findall(form)) != wanted for form in forms):
        return "placeholders differ"
    if elsewhere and elsewhere != forms:
        # Django merges the catalogues, so only one of the two would ever be shown.
        return f"«{forms[0]}» here but «{elsewhere[0]}» in another app (agree, or add a context)"
    return None


def _as_forms(value: str | Iterable[str]) -> Forms:
    return (value,) if isinstance(value, str) else tuple(value)


def _label(text: Text) -> str:
    label = f"{text.context} :: {text.singular}" if text.context else text.singular
    return label.replace("\n", "\\n").strip()


def _parse(lines: Iterable[str]) -> dict[str, Forms]:
    pairs = (line.partition(" => ") for line in lines if line.strip())
    return {
        label.strip(): tuple(form.strip().replace("\\n", "\n") for form in forms.split("||"))
        for label, _, forms in pairs
    }


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("app", nargs="?", choices=[package.name for package in packages()])
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--fill", action="store_true")
    action.add_argument("--check", action="store_true")
    options = parser.parse_args()

    given = _parse(sys.stdin) if options.fill else {}
    before = {package: read(package) for package in packages()}
    found = []
    for package in [package for package in before if options.app in (None, package.name)]:
        others = {
            text: forms
            for other, translations in before.items()
            for text, forms in translations.items()
            if other != package and all(forms)
        }
        if not options.check:
            update(package, given, others)
        for fault in sorted(faults(set(texts_of(package)), read(package), others)):
            if options.check or not fault.startswith("untranslated"):
                found.append(f"# {package.name}: {fault}")
    if not options.check:
        compile_changed()
    print(*found, sep="\n", end="\n" if found else "")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
