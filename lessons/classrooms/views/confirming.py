"""The one way to ask a teacher before harm is done: a page that says what will happen.

The page's form carries a stamp of what it was about. Doing the thing changes that, so the form
works once, and never on anything that the teacher was not shown.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.crypto import salted_hmac
from django.utils.html import format_html
from django.utils.translation import gettext as _

from lessons.classrooms.access import adult_of
from lessons.common.web import View, page_or_form, whole_number


@dataclass(frozen=True)
class Confirmation:
    request: HttpRequest
    # What the action will change, as it stands now.
    about: object

    @property
    def stamp(self) -> str:
        """Keyed, since it may be about a password and is left in the browser's history."""
        return salted_hmac(__name__, repr(self.about), algorithm="sha256").hexdigest()[:12]

    @property
    def is_answered(self) -> bool:
        """Whether the form was sent, or its page is out of date and was reached again by Back."""
        return "seen" in self.request.POST or self.request.GET.get("seen", self.stamp) != self.stamp

    @property
    def holds(self) -> bool:
        """Whether it was sent, and about things as they still are."""
        return self.request.POST.get("seen") == self.stamp

    def ask(self, template: str, context: dict[str, Any]) -> HttpResponse:
        """The template extends ``confirm/page.html``."""
        if self.request.method == "POST" and not self.is_answered:
            # A button elsewhere led here. With the stamp in the address, Back cannot ask afresh.
            query = urlencode({**self.request.GET.dict(), "seen": self.stamp})
            return redirect(f"{self.request.path}?{query}")
        return render(self.request, template, {**context, "stamp": self.stamp})


def confirming(if_gone: str = "classrooms:pupils", news: object = "") -> Callable[[View], View]:
    """Guard a teacher's view that asks first.

    A confirmation whose subject is gone leads to the class's page ``if_gone``, with the ``news``.
    Another teacher's subject is answered in the same way, so the answer tells nothing of it.
    """

    def guard(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
            try:
                return view(request, **kwargs)
            except Http404:
                if "seen" not in request.POST:
                    return render(request, "classrooms/confirm/gone.html", status=404)
            say_too_late(request, str(news))
            own = adult_of(request).classrooms.filter(is_family=False)
            classroom = own.filter(pk=whole_number(request.POST.get("of_class")) or 0).first()
            return redirect(if_gone, classroom.pk) if classroom else redirect("classrooms:list")

        return login_required(page_or_form(guarded))

    return guard


def say_done(request: HttpRequest, news: str, next_step: str = "", address: str = "") -> None:
    """Neither text may hold a child's name, as erasing does not reach the session."""
    if next_step:
        news = format_html('{} <a class="button" href="{}">{}</a>', news, address, next_step)
    messages.success(request, news)


def say_too_late(request: HttpRequest, news: str = "") -> None:
    anything = _(
        "Nothing was changed this time. It had been done already, "
        "or something changed while the page was open."
    )
    messages.info(request, news or anything)
