"""A shared table while its players gather."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from lessons.classrooms.models import Classroom
from lessons.classrooms.signin.devices import may_list, remembered_class
from lessons.classrooms.signin.pad import by_given_name, read_pad, render_pad
from lessons.common.web import go_to, page_or_form
from lessons.play.access import SignedOut, grant, held_seats, note_company, seat_for
from lessons.play.match import Match
from lessons.play.models import Seat, TableKind
from lessons.play.players import face_of, name_of
from lessons.play.presence import take_back
from lessons.play.scene.table import Cover
from lessons.tables import gathering
from lessons.tables.seating import can_play, leagues_at_horde, leagues_open_to, plan_if_any


def act_in_lobby(request: HttpRequest, match: Match, own: Seat) -> HttpResponse | None:
    """A response, if the player is to leave the page."""
    does, _, what = request.POST.get("do", "").partition(":")
    if does == "leave":
        gathering.get_up(match, own)
        return go_to(request, "signin:front")
    if does == "deal":
        gathering.deal(match)
    elif does in ("guest", "grown_up") and match.table.kind == TableKind.ONE_DEVICE:
        # The button counts the players, so that a second tap seats no second guest.
        if what == str(len(match.humans)):
            _seat_a_guest(request, match, is_grown_up=does == "grown_up" and _is_at_home(match))
    else:
        for seat in held_seats(request, match):
            if does == f"league{seat.number}":
                gathering.choose_league(match, seat, what)
    return None


def _seat_a_guest(request: HttpRequest, match: Match, is_grown_up: bool) -> None:
    league = leagues_at_horde(None)[0] if is_grown_up else ""
    if guest := gathering.sit_down(match, None, league, is_grown_up=is_grown_up):
        grant(request, guest)


def _is_at_home(match: Match) -> bool:
    return bool(match.table.classroom and match.table.classroom.is_family)


def lobby_context(request: HttpRequest, match: Match) -> dict[str, Any]:
    held = held_seats(request, match) if match.table.game == "horde" else []
    places = [
        {
            "seat": seat,
            "name": name_of(seat, match.seats),
            "face": face_of(seat),
            "leagues": leagues_open_to(plan_if_any(seat.pupil)) if seat in held else [],
        }
        for seat in match.seats
    ]
    return {
        "places": places,
        "seated": len(match.humans),
        "has_room": not all(seat.is_taken for seat in match.seats),
        "is_at_home": _is_at_home(match),
        "classroom": _class_at(request, match),
    }


@page_or_form
def take_a_seat(
    request: HttpRequest, table_id: int, number: int, pupil_id: int | None = None
) -> HttpResponse:
    """At one device, each pupil takes a seat, or comes back to it, with their own pictures."""
    try:
        match, host = seat_for(request, table_id, number)
    except SignedOut:
        return go_to(request, "signin:front")
    classroom = _class_at(request, match)
    if classroom is None or match.table.kind != TableKind.ONE_DEVICE:
        raise Http404
    if pupil_id is None:
        seated = {seat.pupil_id for seat in match.seats}
        free = (pupil for pupil in by_given_name(classroom) if pupil.pk not in seated)
        pupils = [pupil for pupil in free if can_play(pupil, match.table.game)]
        return render(request, "play/names.html", {"pupils": pupils, "seat": host})
    pad = read_pad(request, classroom, pupil_id)
    if not pad.is_right:
        return render_pad(request, pad)
    if can_play(pad.pupil, match.table.game) and (seat := gathering.sit_down(match, pad.pupil)):
        grant(request, seat)
        note_company(request, match)
        if match.table.is_dealt:
            if seat.bot:
                take_back(match, seat)
            return redirect(seat)
    return redirect(f"{host.get_absolute_url()}?cover={Cover.ON}" if match.table.is_dealt else host)


def _class_at(request: HttpRequest, match: Match) -> Classroom | None:
    classroom = match.table.classroom or remembered_class(request)
    return classroom if classroom and may_list(request, classroom) else None
