"""Which pupils are at this device, and for how long."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime, timedelta
from functools import partial, wraps
from typing import Any

from django.contrib.auth import SESSION_KEY as TEACHER_KEY
from django.db import models, transaction
from django.http import HttpRequest, HttpResponseBase
from django.middleware.csrf import rotate_token
from django.utils import timezone
from django.utils.functional import SimpleLazyObject

from lessons.classrooms.models import Pupil
from lessons.common import clock
from lessons.common.web import View, go_to

IDLE_LIMIT = timedelta(minutes=10)
# Presence is written this seldom, to keep it out of nearly every answer's cost.
NOTED_EVERY = timedelta(seconds=30)
# A longer gap is a break, and is not counted toward the pupil's daily time.
LONGEST_THOUGHT = timedelta(minutes=3)

PUPIL_KEY, PICTURES_KEY, SEEN_KEY = "pupil", "pupil_pictures", "pupil_seen"
OUT_KEY, FAMILY_KEY = "pupil_out_of_class", "family_code"
SEATED_KEY, SEATED_SEEN_KEY = "seated", "seated_seen"
# The seats that pupils have taken here with their pictures: at a table, and at the referee.
TABLE_SEATS_KEY, PAPER_SEATS_KEY = "pupils_seats", "paper_seats"


def sign_in(request: HttpRequest, pupil: Pupil, *, out_of_class: bool = False) -> None:
    sign_out(request)
    rotate_token(request)
    request.session.update(
        {PUPIL_KEY: pupil.pk, PICTURES_KEY: pupil.pictures, OUT_KEY: out_of_class}
    )
    if pupil.classroom.is_family:
        request.session[FAMILY_KEY] = pupil.classroom.code
    request.session.set_expiry(0)
    _note_presence(request, pupil, timezone.now())


def sign_out(request: HttpRequest) -> None:
    """Forget whoever was at this device: pupil, guests or teacher."""
    if (pupil_id := request.session.get(PUPIL_KEY)) and not is_out_of_class(request):
        Pupil.objects.filter(pk=pupil_id).update(is_signed_in=False)
    note_seated(request, [])
    request.session.flush()
    vars(request).pop("_pupil", None)


def make_way(request: HttpRequest, **_signal: Any) -> None:
    """A teacher is signing in at this device."""
    sign_out(request)


def leave_the_seats(request: HttpRequest) -> None:
    """The device has left its table, and anyone may pick it up. Seats need their pictures again."""
    note_seated(request, [])
    for key in (TABLE_SEATS_KEY, PAPER_SEATS_KEY):
        request.session.pop(key, None)


def note_seated(request: HttpRequest, pupil_ids: Iterable[int]) -> None:
    """Note who shares this device with no sign-in: at the referee, or at a one-device table.

    It grants nothing. A pupil is at one device: the last at which they sat down or signed in.
    """
    before, seated = set(request.session.get(SEATED_KEY, ())), set(pupil_ids)
    if seated == before and (not seated or was_noted_within(request, SEATED_SEEN_KEY, NOTED_EVERY)):
        return
    now = timezone.now()
    at_a_seat = {"seated_at": now, "last_in_class": now}
    with transaction.atomic():
        Pupil.objects.filter(pk__in=before - seated).update(seated_at=None)
        Pupil.objects.filter(pk__in=seated - before).update(**at_a_seat, is_signed_in=False)
        Pupil.objects.filter(pk__in=seated & before).exclude(present()).update(**at_a_seat)
    request.session.update({SEATED_KEY: sorted(seated), SEATED_SEEN_KEY: now.timestamp()})


def signed_in_pupil_id(request: HttpRequest) -> int | None:
    """The pupil's id from the session alone. Asking is no activity, so a poll may ask."""
    session = request.session
    if PUPIL_KEY not in session or TEACHER_KEY in session:
        return None
    if not was_noted_within(request, SEEN_KEY, IDLE_LIMIT + NOTED_EVERY):
        sign_out(request)
        return None
    return int(session[PUPIL_KEY])


def pupil_of(request: HttpRequest, at_hand: Sequence[Pupil] = ()) -> Pupil | None:
    """The signed-in pupil, with their class. Asking counts as activity.

    ``at_hand`` are pupils whom this request has read already.
    """
    if "_pupil" not in vars(request):
        vars(request)["_pupil"] = _fetch(request, at_hand)
    pupil: Pupil | None = vars(request)["_pupil"]
    return pupil


def pupil_required(view: View) -> View:
    """Call the view as ``view(request, pupil, ...)``, or lead to the sign-in."""

    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        pupil = pupil_of(request)
        return view(request, pupil, **kwargs) if pupil else go_to(request, "signin:start")

    return guarded


def is_out_of_class(request: HttpRequest) -> bool:
    """Whether the pupil is at home: not present in the class, and out of sight of classmates."""
    return bool(request.session.get(OUT_KEY))


def in_class_only(view: View) -> View:
    """Guard a view that names classmates, or seats a pupil among them."""

    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        return (
            go_to(request, "signin:front") if is_out_of_class(request) else view(request, **kwargs)
        )

    return guarded


def is_waiting(request: HttpRequest) -> bool:
    """Whether a locked pad sent this request by itself. That is no sign of anyone at the device."""
    return request.method == "GET" and "waiting" in request.GET


def present() -> models.Q:
    """Pupils who are signed in at a device now, where an invitation can reach them."""
    return models.Q(is_signed_in=True, last_seen__range=clock.last(IDLE_LIMIT))


def was_noted_within(request: HttpRequest, key: str, span: timedelta) -> bool:
    """Whether the timestamp that the session keeps under this key is at most ``span`` old."""
    return clock.is_within(datetime.fromtimestamp(request.session.get(key, 0), UTC), span)


def context(request: HttpRequest) -> dict[str, object]:
    return {
        "signed_in_pupil": SimpleLazyObject(lambda: pupil_of(request)),
        "is_out_of_class": partial(is_out_of_class, request),
        "idle_seconds": IDLE_LIMIT.seconds,
    }


def _fetch(request: HttpRequest, at_hand: Sequence[Pupil]) -> Pupil | None:
    if not (pupil_id := signed_in_pupil_id(request)):
        return None
    found = [each for each in at_hand if each.pk == pupil_id]
    pupil = next(iter(found or Pupil.objects.select_related("classroom").filter(pk=pupil_id)), None)
    if not pupil or pupil.is_archived or _is_revoked(request, pupil):
        sign_out(request)
        return None
    pupil.is_out_of_class = is_out_of_class(request)
    if not was_noted_within(request, SEEN_KEY, NOTED_EVERY) and not is_waiting(request):
        _note_presence(request, pupil, timezone.now())
    return pupil


def _is_revoked(request: HttpRequest, pupil: Pupil) -> bool:
    """New pictures end the sittings that began before, and so does a family's new code."""
    code: str = request.session.get(FAMILY_KEY, "")
    pictures: str = request.session[PICTURES_KEY]
    return code not in ("", pupil.classroom.code) or pictures != pupil.pictures


def _note_presence(request: HttpRequest, pupil: Pupil, now: datetime) -> None:
    day_of, is_out = pupil.classroom.day_of, is_out_of_class(request)
    was_at_work = SEEN_KEY in request.session if is_out else pupil.is_signed_in
    if pupil.last_seen is None or day_of(pupil.last_seen) != day_of(now):
        pupil.seconds_that_day = pupil.seconds_out_of_class = 0
    elif was_at_work and timedelta() < (spent := now - pupil.last_seen) < LONGEST_THOUGHT:
        if is_out:
            pupil.seconds_out_of_class += spent.seconds
        else:
            pupil.seconds_that_day += spent.seconds
    pupil.last_seen, pupil.is_signed_in, pupil.seated_at = now, not is_out, None
    if not is_out:
        pupil.last_in_class = now
    times = "last_seen", "last_in_class", "seated_at", "seconds_that_day", "seconds_out_of_class"
    pupil.save(update_fields=["is_signed_in", *times])
    request.session[SEEN_KEY] = now.timestamp()
