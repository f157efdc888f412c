"""What a child's link changes about the pages of other apps, which know nothing of links."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from lessons.classrooms.signin import sessions
from lessons.classrooms.signin.devices import CLASS_COOKIE, remembered_family
from lessons.homework import links
from lessons.homework.phones import COOKIE, LINK_KEY, Phone

# Where "I'm done", Home and a sign-in that has lapsed all lead.
WAYS_IN = ("signin:front", "signin:start")


class PhoneMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if request.method == "POST" and COOKIE in request.COOKIES:
            _give_way_to_the_class(request, response)
        return response

    def process_view(self, request: HttpRequest, *_view: object) -> HttpResponse | None:
        token = request.session.get(LINK_KEY)
        if token and not links.with_tokens([token]).exists():
            sessions.sign_out(request)
        if _asks_for_the_way_in(request) and _shows_tiles(request):
            sessions.leave_the_seats(request)
            return redirect("homework:phone")
        return None


def _asks_for_the_way_in(request: HttpRequest) -> bool:
    """With a class's code, or with ``anew``, the visitor has asked for another way."""
    match = request.resolver_match
    if not (match and match.view_name in WAYS_IN) or {"code", "anew"} & set(request.GET):
        return False
    return not (request.user.is_authenticated or sessions.pupil_of(request))


def _shows_tiles(request: HttpRequest) -> bool:
    """A family's own device keeps its names, which have the brothers and sisters too."""
    phone = Phone.of(request)
    if not phone.shows_tiles:
        return False
    family = remembered_family(request)
    return not family or links.with_tokens(phone.tokens).exclude(pupil__classroom=family).exists()


def _give_way_to_the_class(request: HttpRequest, response: HttpResponse) -> None:
    """A pupil has come in by another way, or a parent has handed the device to the children."""
    phone, session = Phone.of(request), request.session
    is_taken = sessions.PUPIL_KEY in session and LINK_KEY not in session
    if phone.shows_tiles and (is_taken or CLASS_COOKIE in response.cookies):
        phone.shows_tiles = False
        phone.keep_in(response)
