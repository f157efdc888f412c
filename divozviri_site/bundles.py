"""Join the static sources into site.css, site.js and art.svg, so a page needs three requests.

Each language also has a service worker, which carries the waiting page inside it.
"""

import hashlib
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import django_htmx
from django.conf import settings
from django.core.files.base import ContentFile
from django.core.management import call_command
from django.template.loader import render_to_string
from django.utils import translation
from whitenoise.storage import CompressedManifestStaticFilesStorage

from divozviri_site.headers import CONTENT_SECURITY_POLICY

SOURCES = Path(__file__).resolve().parent / "static"
WORKER = SOURCES / "worker"
HTMX = Path(django_htmx.__file__).parent / "static" / "django_htmx" / "htmx-2.min.js"

CSS_COMMENT = re.compile(r"/\*.*?\*/\n?", re.DOTALL)
COMMENT_LINE = re.compile(r"^ *//.*\n", re.MULTILINE)
DRAWING = re.compile(r"<svg\b[^>]*\b(viewBox=\"[^\"]+\")[^>]*>(.*)</svg>", re.DOTALL)
TITLE_OR_INDENT = re.compile(r"<title>.*?</title>|(?<=>)\s*\n\s*", re.DOTALL)


def stylesheet() -> str:
    places = {"base": -1, "fallbacks": 1}
    sheets = sorted(SOURCES.glob("css/*.css"), key=lambda path: (places.get(path.stem, 0), path))
    return CSS_COMMENT.sub("", _joined(sheets))


def script() -> str:
    """htmx, our scripts as one function, and start.js, which calls it when the page is there."""
    scripts = _joined(sorted(SOURCES.glob("js/*.js")), between="\n;\n")
    ours = f"function runScripts() {{\n{scripts}}}\n{_joined([SOURCES / 'start.js'])}"
    return f"{_joined([HTMX])}\n;\n{COMMENT_LINE.sub('', ours)}"


def sprite() -> str:
    """A symbol for each drawing. Opened by itself it shows the logo, and so is the favicon too."""
    symbols = "\n".join(_symbol(path) for path in sorted(SOURCES.glob("art/*.svg")))
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">\n'
        f'{symbols}\n<use href="#logo"/></svg>\n'
    )


def worker(language: str) -> str:
    art = {"logo": _inline("logo"), "cloud": _inline("icon-offline")}
    with translation.override(language):
        page = render_to_string("site/waiting.html", art)
    styles = CSS_COMMENT.sub("", _joined([SOURCES / "css/base.css", WORKER / "waiting.css"]))
    files = {
        f"/waiting/page.{ending}": {"type": f"text/{kind}; charset=utf-8", "text": text}
        for ending, kind, text in [
            ("html", "html", page),
            ("css", "css", styles),
            ("js", "javascript", COMMENT_LINE.sub("", _joined([WORKER / "waiting.js"]))),
        ]
    }
    headers = {"Content-Security-Policy": CONTENT_SECURITY_POLICY, "Cache-Control": "no-store"}
    constants = f"const FILES = {json.dumps(files)};\nconst HEADERS = {json.dumps(headers)};\n"
    return constants + COMMENT_LINE.sub("", _joined([WORKER / "worker.js"]))


def workers() -> dict[str, str]:
    return {f"worker-{code}.js": worker(code) for code, _name in settings.LANGUAGES}


BUNDLES = {"site.css": stylesheet, "site.js": script, "art.svg": sprite}


class BundlingStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    def post_process(self, paths: dict[str, Any], **options: Any) -> Iterator[Any]:
        if options.get("dry_run"):
            return
        built = {name: build() for name, build in BUNDLES.items()}
        for name, text in (built | workers()).items():
            self.delete(name)
            self.save(name, ContentFile(text.encode()))
            paths[name] = (self, name)
        yield from super().post_process(paths, **options)


def collect_if_changed() -> None:
    stamp = Path(settings.STATIC_ROOT).with_suffix(".stamp")
    fingerprint = _fingerprint()
    manifest = Path(settings.STATIC_ROOT) / BundlingStorage.manifest_name
    if manifest.exists() and stamp.exists() and stamp.read_bytes() == fingerprint:
        return
    stamp.unlink(missing_ok=True)
    bundled = ["art", "css", "js", "start.js", "worker", "django_htmx"]
    call_command("collectstatic", interactive=False, clear=True, ignore=bundled, verbosity=0)
    stamp.write_bytes(fingerprint)


def _fingerprint() -> bytes:
    digest = hashlib.sha256()
    for path in [Path(__file__), HTMX, *sorted(SOURCES.rglob("*.*"))]:
        digest.update(path.name.encode() + path.read_bytes())
    # These are also made of a template and of translations.
    digest.update("".join(workers().values()).encode())
    return digest.hexdigest().encode()


def _joined(paths: list[Path], between: str = "\n") -> str:
    return between.join(path.read_text(encoding="utf-8") for path in paths)


def _inline(drawing: str) -> str:
    return TITLE_OR_INDENT.sub("", _joined([SOURCES / "art" / f"{drawing}.svg"]))


def _symbol(path: Path) -> str:
    drawing = DRAWING.search(path.read_text(encoding="utf-8"))
    if not drawing:
        raise ValueError(f"{path} is not an SVG drawing with a viewBox")
    view_box, shapes = drawing.groups()
    return f'<symbol id="{path.stem}" {view_box}>{TITLE_OR_INDENT.sub("", shapes).strip()}</symbol>'
