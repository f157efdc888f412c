"""The pad of nine pictures, for any page at which a pupil proves who they are."""

from dataclasses import dataclass

from django.http import HttpRequest
from django.utils.translation import gettext as _

from lessons.classrooms import names
from lessons.classrooms.models import Classroom, Pupil
from lessons.classrooms.pictures import PASSWORD_LENGTH, PICTURES
from lessons.classrooms.signin.passwords import check_pictures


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
        if self.pupil.is_locked_out:
            return _("Wait a little, or ask your teacher.")
        if self.is_wrong:
            return _("Not those. Look at your card and try again.")
        return _("Tap your three pictures in order.")


def read_pad(request: HttpRequest, pupil: Pupil) -> Pad:
    tapped = tuple(picture for picture in request.POST.getlist("picture") if picture in PICTURES)
    if len(tapped) < PASSWORD_LENGTH:
        return Pad(pupil, tapped)
    is_right = check_pictures(pupil, tapped)
    return Pad(pupil, is_right=is_right, is_wrong=not is_right)


def by_given_name(classroom: Classroom) -> list[Pupil]:
    """A class's pupils by given name, which is how children look for themselves."""
    pupils = classroom.pupils.filter(is_archived=False)
    return sorted(pupils, key=lambda pupil: (names.sort_key(pupil.short_name), pupil.pk))
