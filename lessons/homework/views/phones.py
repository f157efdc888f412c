"""The pages of a phone at home. Only a tap signs in or out: a messenger's preview is a GET."""

from functools import wraps
from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from lessons.classrooms.signin import sessions
from lessons.common.web import View, page_or_form
from lessons.homework import links, phones
from lessons.homework.models import ChildLink
from lessons.homework.phones import Phone

# With `no-referrer`, a browser would also hide the form's origin, and the CSRF check would fail.
PRIVATE = {"Referrer-Policy": "strict-origin", "X-Robots-Tag": "noindex, nofollow, noarchive"}
# Between the tokens in the address of the icon.
SEPARATOR = "."
CREAM = "#fff8ea"
ICONS = ((192, "any"), (512, "any"), (512, "maskable"))


def private(view: View) -> View:
    """Keep the address from going any further."""

    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        response = view(request, **kwargs)
        for header, value in PRIVATE.items():
            response[header] = value
        return response

    return guarded


@private
@page_or_form
def tiles(request: HttpRequest, token: str = "") -> HttpResponse:
    """A tile for the child whose link this is, and one for each whom the phone remembers."""
    phone = Phone.of(request)
    remembered, opened = phone.links(), links.with_tokens([token]).first() if token else None
    offered = [*remembered, opened] if opened and opened not in remembered else remembered
    tapped = request.POST.get("child")
    for link in (each for each in offered if str(each.pk) == tapped):
        phones.sign_in(request, link)
        # Whoever plays first, the family has opened this link to keep it.
        phone.remember(opened or link)
        to_the_day = redirect("journey:home")
        phone.keep_in(to_the_day)
        return to_the_day
    is_dead = bool(token and not opened)
    context = {
        "links": offered,
        "remembered": remembered,
        "opened": opened,
        "is_dead": is_dead or bool(tapped) or (bool(phone.tokens) and not offered),
    }
    status = HTTPStatus.NOT_FOUND if is_dead else HTTPStatus.OK
    response = render(request, "homework/phone.html", context, status=status)
    if phone.shows_tiles and not (remembered or token):
        Phone(forgotten=phone.forgotten).keep_in(response)
    return response


@page_or_form
def forget(request: HttpRequest, link_id: int) -> HttpResponse:
    phone, response = Phone.of(request), redirect("homework:phone")
    link: ChildLink | None = next((each for each in phone.links() if each.pk == link_id), None)
    if link is None:
        return response
    if request.method != "POST":
        return render(request, "homework/forget.html", {"pupil": link.pupil})
    if request.session.get(phones.LINK_KEY) == link.token:
        sessions.sign_out(request)
    phone.forget(link)
    phone.keep_in(response)
    messages.success(request, _("This phone has forgotten the child."))
    return response


@private
@require_safe
def icon(request: HttpRequest, tokens: str) -> HttpResponse:
    """Where the icon on the home screen leads. On iOS it starts with none of Safari's cookies."""
    phone = Phone.of(request)
    named = tokens.split(SEPARATOR)[-phones.MOST_CHILDREN :]
    phone.remember(*(each for each in Phone(named).links() if each.pk not in phone.forgotten))
    response = redirect("signin:front")
    phone.keep_in(response)
    return response


@private
@require_safe
def manifest(request: HttpRequest, token: str = "") -> HttpResponse:
    """The web app manifest. That of a link's page has its child before the phone remembers them."""
    phone, start = Phone.of(request), reverse("signin:front")
    tokens = dict.fromkeys([*phone.tokens, token] if token else phone.tokens)
    if tokens and (token or phone.shows_tiles):
        start = reverse("homework:icon", args=[SEPARATOR.join(tokens)])
    content = {
        # One app, whoever its children are.
        "id": "/",
        "scope": "/",
        "start_url": start,
        "name": _("Divozviri"),
        "short_name": _("Divozviri"),
        "description": _("Arithmetic with wonder beasts"),
        "lang": get_language(),
        "display": "standalone",
        "background_color": CREAM,
        "theme_color": CREAM,
        "icons": [_icon(size, purpose) for size, purpose in ICONS],
    }
    return JsonResponse(content, content_type="application/manifest+json")


def _icon(size: int, purpose: str) -> dict[str, str]:
    source = static(f"icons/{size}.png")
    return {"src": source, "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
