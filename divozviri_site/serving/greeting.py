"""What the terminal says once the server is up."""

import io
import sys

from django.conf import settings
from django.utils.translation import gettext as _

from divozviri_site.backups import automatic
from divozviri_site.serving import network


def text(host: str, port: int, setup_path: str | None) -> str:
    url = network.own_url(host, port)
    lines = [_("Divozviri is at %(url)s") % {"url": f"{url}/"}]
    if settings.PUBLIC_URL:
        lines.append(_("Its public address is %(url)s") % {"url": f"{settings.PUBLIC_URL}/"})
    elif host == network.EVERYWHERE:
        lines += class_network(port)
    if settings.SIGN_UP:
        lines.append(_("Sign-up is on: anyone with an email address can make an account."))
    if settings.DEMO:
        lines.append(_("This is the demo: its pupils are made up, and anyone can be its teacher."))
    elif setup_path:
        link = (settings.PUBLIC_URL or url) + setup_path
        lines.append(_("Create the first teacher with this one-time link: %(url)s") % {"url": link})
        lines.append(_("A family starts with the same link."))
        if automatic.backups():
            lines.append(_("There are backups here. The first teacher can restore one."))
    lines.append(_("Data folder: %(place)s") % {"place": settings.DATA_DIR})
    lines.append(_("Keep this window open. Ctrl+C stops the server."))
    return "\n".join(lines)


def class_network(port: int) -> list[str]:
    urls = network.class_urls(port)
    if not urls:
        return [_("This computer is on no network yet. Join the class Wi-Fi.")]
    return [*(_("Tablets open %(url)s") % {"url": url} for url in urls), _qr_code(urls[0])]


def _qr_code(url: str) -> str:
    import segno

    drawing = io.StringIO()
    # Half blocks where the terminal has them, and otherwise coloured spaces.
    has_blocks = (sys.stdout.encoding or "").lower().startswith("utf")
    segno.make_qr(url).terminal(drawing, compact=has_blocks, border=2)
    return drawing.getvalue()
