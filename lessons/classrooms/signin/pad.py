"""The pad of nine pictures, for any page at which a pupil proves who they are."""

from collections.abc import Sequence
from dataclasses import dataclass
from http import HTTPStatus

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from lessons.classrooms import names
from lessons.classrooms.models import Classroom, Pupil
from lessons.classrooms.models.pupils import TRIES
from lessons.classrooms.pictures import PASSWORD_LENGTH, PICTURES
from lessons.classrooms.signin.devices import may_list
from lessons.classrooms.signin.sessions import is_waiting
from lessons.common.web import go_to, is_htmx


@dataclass(frozen=True)
class Pad:
    """The taps so far, for ``signin/pad.html``. With no JavaScript each tap is one request."""

    pupil: Pupil
    tapped: tuple[str, ...] = ()
    is_wrong: bool = False
    is_right: bool = False

    pictures = PICTURES

    @property
    def places(self) -> list[bool]:
        return [place < len(self.tapped) for place in range(PASSWORD_LENGTH)]

    @property
    def sentence(self) -> str:
        is_at_home = self.pupil.classroom.is_family
        if self.pupil.is_locked_out and is_at_home:
            return _("Wait a little, or ask a grown-up.")
        if self.pupil.is_locked_out:
            return _("Wait a little, or ask your teacher.")
        if self.is_wrong and is_at_home:
            return _("Not those. Try again.")
        if self.is_wrong:
            return _("Not those. Look at your card and try again.")
        return _("Tap your three pictures in order.")


def read_pad(request: HttpRequest, classroom: Classroom, pupil_id: int) -> Pad:
    if not may_list(request, classroom):
        raise Http404
    pupil = get_object_or_404(classroom.pupils, pk=pupil_id, is_archived=False)
    if not pupil.needs_pictures:
        return Pad(pupil, is_right=request.method == "POST")
    tapped = tuple(picture for picture in request.POST.getlist("picture") if picture in PICTURES)
    if len(tapped) < PASSWORD_LENGTH:
        return Pad(pupil, tapped)
    is_right = check_pictures(pupil, tapped)
    return Pad(pupil, is_right=is_right, is_wrong=not is_right)


def render_pad(
    request: HttpRequest, pad: Pad, page: str = "classrooms/signin/pictures.html"
) -> HttpResponse:
    """The pad's page. While it is locked it asks again by itself, and is led back once it opens."""
    if is_waiting(request):
        # Not a reload, which would send the last wrong pictures again.
        if not pad.pupil.is_locked_out:
            return go_to(request, request.path)
        if is_htmx(request):
            return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return render(request, page, {"pad": pad})


def by_given_name(classroom: Classroom) -> list[Pupil]:
    """A class's pupils by given name, which is how children look for themselves."""
    pupils = classroom.pupils.filter(is_archived=False)
    return sorted(pupils, key=lambda pupil: (names.sort_key(pupil.short_name), pupil.pk))


@transaction.atomic
def check_pictures(pupil: Pupil, pictures: Sequence[str]) -> bool:
    """Count the try. Afterwards ``pupil.is_locked_out`` tells whether another is allowed."""
    pupil.refresh_from_db(from_queryset=Pupil.objects.select_for_update())
    if pupil.is_locked_out:
        return False
    is_right = constant_time_compare(" ".join(pictures), pupil.pictures)
    pupil.failed_tries = 0 if is_right else pupil.failed_tries + 1
    is_one_too_many = not is_right and pupil.failed_tries % TRIES == 0
    pupil.locked_until = timezone.now() + pupil.lock_out if is_one_too_many else None
    pupil.save(update_fields=["failed_tries", "locked_until"])
    return is_right
