"""What a phone remembers of its children. It is all in one cookie, and the server keeps no list."""

import json
from dataclasses import asdict, dataclass, field
from datetime import timedelta
from typing import Self

from django.http import HttpRequest, HttpResponseBase

from lessons.classrooms.signin import sessions
from lessons.common.web import keep_on_device
from lessons.homework import links
from lessons.homework.models import ChildLink

COOKIE = "children"
# From the last time that a child's tile was tapped.
KEPT_FOR = timedelta(days=365)
# Beyond this, the child who came first is forgotten, so the cookie stays small.
MOST_CHILDREN = 12
# In the session: the token of the link by which the pupil came in.
LINK_KEY = "pupil_link"


@dataclass
class Phone:
    tokens: list[str] = field(default_factory=list)
    # Ids of links. The icon on the home screen still names them, and must not bring them back.
    forgotten: list[int] = field(default_factory=list)
    # Whether the first page is the tiles. A class's tablet is its own again at the next sign-in.
    shows_tiles: bool = False

    @classmethod
    def of(cls, request: HttpRequest) -> Self:
        return cls(**json.loads(request.get_signed_cookie(COOKIE, default="") or "{}"))

    def keep_in(self, response: HttpResponseBase) -> None:
        keep_on_device(response, COOKIE, json.dumps(asdict(self)), KEPT_FOR)

    def links(self) -> list[ChildLink]:
        """Those that still work, each always in its own place."""
        return sorted(links.with_tokens(self.tokens), key=lambda e: self.tokens.index(e.token))

    def remember(self, *new: ChildLink) -> None:
        tokens = dict.fromkeys(link.token for link in [*self.links(), *new])
        self.tokens = list(tokens)[-MOST_CHILDREN:]
        self.forgotten = [pk for pk in self.forgotten if pk not in {link.pk for link in new}]
        self.shows_tiles = True

    def forget(self, link: ChildLink) -> None:
        self.tokens.remove(link.token)
        self.forgotten = [*self.forgotten, link.pk][-MOST_CHILDREN:]


def sign_in(request: HttpRequest, link: ChildLink) -> None:
    # Home is where a family's children are meant to be, and they may play with one another.
    sessions.sign_in(request, link.pupil, out_of_class=not link.pupil.classroom.is_family)
    request.session[LINK_KEY] = link.token
