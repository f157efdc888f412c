"""A parent's pages lie open on a device that the children use too, but not for long."""

from collections.abc import Callable

from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from lessons.classrooms.access import is_parent
from lessons.classrooms.signin.sessions import IDLE_LIMIT, NOTED_EVERY, sign_out, was_noted_within
from lessons.common import disk

View = Callable[[HttpRequest], HttpResponse]

# While the session has it, `page.html` signs out by itself too, which clears the screen.
SEEN_KEY = "parent_seen"


def sign_out_idle_parents(get_response: View) -> View:
    """It spares a parent who has said at the sign-in that the device is theirs alone."""

    def middleware(request: HttpRequest) -> HttpResponse:
        session = request.session
        if SEEN_KEY in session and not was_noted_within(
            request, SEEN_KEY, IDLE_LIMIT + NOTED_EVERY
        ):
            sign_out(request)
        response = get_response(request)
        is_shared = SESSION_KEY in session and session.get_expire_at_browser_close()
        is_due = is_shared and not was_noted_within(request, SEEN_KEY, NOTED_EVERY)
        if is_due and is_parent(request) and not disk.is_full():
            session[SEEN_KEY] = timezone.now().timestamp()
        return response

    return middleware
