"""A seat's page: one address for the table, and for everything that a player does at it."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.views.decorators.http import require_safe

from lessons.answers.rounds import Reply
from lessons.common.web import go_to, page_or_form, polled, render_stage, stamp_of, whole_number
from lessons.common.wording import GAME_NAMES, LEAGUE_NAMES
from lessons.play import presence, turns
from lessons.play.access import SignedOut, grant, held_seats, holds, note_company, seat_for
from lessons.play.match import Match
from lessons.play.models import Seat, TableKind
from lessons.play.players import face_of, name_of
from lessons.play.polling import seconds_between_polls
from lessons.play.scene.table import Cover, Scene
from lessons.play.starting import CannotStart
from lessons.tables.gathering import gather_again
from lessons.tables.views.lobby import act_in_lobby, lobby_context

PLAYS_ON_KEY = "plays_on"


@page_or_form
def seat(request: HttpRequest, table_id: int, number: int) -> HttpResponse:
    try:
        match, own = seat_for(request, table_id, number)
    except SignedOut:
        return go_to(request, "signin:front")
    except Http404:
        # The first of two taps has freed the seat.
        if request.POST.get("do") == "leave":
            return go_to(request, "signin:front")
        raise
    presence.note_presence(own, has_acted=request.method == "POST")
    response = _respond(request, match, own)
    # The log shows an answer as activity already.
    if "question" not in request.POST or match.table.ended_at:
        note_company(request, match)
    return response


def _respond(request: HttpRequest, match: Match, own: Seat) -> HttpResponse:
    table, was_dealt = match.table, match.table.is_dealt
    if not was_dealt and (elsewhere := act_in_lobby(request, match, own)):
        return elsewhere
    if elsewhere := _move_on(request, match, own):
        return elsewhere
    if "leave" in request.GET and _may_be_left(own):
        return _show(request, "play/leaving.html", match, own, {})
    if "players" in request.GET and _has_players_to_change(own):
        return _show(request, "play/players.html", match, own, _players_here(request, match))
    if match.is_called_off:
        turns.answer(match, own, Reply.from_form(request.POST))
        return _show(request, "play/called_off.html", match, own, {})
    if not table.is_dealt:
        # The deal may come by a poll or a repeat, and anyone may then be holding the device.
        cover = {"cover": Cover.ON} if table.kind == TableKind.ONE_DEVICE else {}
        return _show(request, "play/lobby.html", match, own, lobby_context(request, match) | cover)
    return _play(request, match, own, was_dealt)


def _play(request: HttpRequest, match: Match, own: Seat, was_dealt: bool) -> HttpResponse:
    form = request.POST or request.GET
    scene = Scene(match, own, held_seats(request, match), whole_number(form.get("seen")))
    asked_for = next((each for each in Cover if each == request.GET.get("cover")), Cover.OFF)
    scene.cover = asked_for if was_dealt else Cover.ON
    scene.offers_the_snatch = scene.cover == Cover.SNATCHING and request.method != "POST"
    if request.method == "POST" and was_dealt:
        _act(request, scene, request.POST)
    turns.carry_on(match, own)
    scene.suggests_stopping = _suggests_stopping(request, own)
    context = {"scene": scene, "seen": match.moves_made, "cover": scene.cover_from_now}
    return _show(request, "play/table.html", match, own, context)


@require_safe
def poll(request: HttpRequest, table_id: int, number: int) -> HttpResponse:
    """While nothing has changed, a poll costs the session and one look at the seats."""
    seats = presence.seats_at_a_glance(table_id)
    for own in seats[number : number + 1]:
        if holds(request, own):
            presence.note_presence(own)
            state = presence.state_of(seats)
            return polled(request, state, lambda: seat(request, table_id, number))
    return seat(request, table_id, number)


def _move_on(request: HttpRequest, match: Match, own: Seat) -> HttpResponse | None:
    """A response, if the device goes on to another page."""
    does, table = request.POST.get("do"), match.table
    if does == "give_up":
        turns.give_up(match, own)
        return go_to(request, table.way_back or "signin:front")
    if does == "again" and table.kind == TableKind.ONE_DEVICE and table.ended_at:
        try:
            return go_to(request, gather_again(request, match))
        except CannotStart as refusal:
            messages.info(request, str(refusal))
            return go_to(request, "play:new")
    for seat in match.seats if table.kind == TableKind.ONE_DEVICE else ():
        # A grown-up has no pictures to come back with, and no record to protect.
        if seat.is_grown_up and does == f"grown_up_is_back:{seat.number}":
            grant(request, seat)
            presence.take_back(match, seat)
            return go_to(request, seat)
    return None


def _act(request: HttpRequest, scene: Scene, form: QueryDict) -> None:
    match, own, seen = scene.match, scene.seat, scene.seen
    does, _, whom = form.get("do", "").partition(":")
    if does in ("bot", "come_back"):
        _change_player(scene, does, whole_number(whom) if whom else own.number)
        return
    # Whatever a player sends, they are back.
    if own.bot:
        presence.take_back(match, own)
    if "back" in form:
        turns.take_cards_back(match, own, Reply.from_form(form))
    elif "question" in form:
        scene.verdict, scene.notice = turns.answer(match, own, Reply.from_form(form))
    elif does == "call":
        turns.call_too(match, own)
    elif does == "play_on":
        request.session[PLAYS_ON_KEY] = own.table_id
    elif seen is not None and does != "cover":
        _move(scene, does, form.getlist("card"), seen)


def _change_player(scene: Scene, does: str, number: int | None) -> None:
    match = scene.match
    for seat in (each for each in match.seats if each.number == number):
        if does == "bot" and presence.may_be_stood_in_for(match, seat, scene.held):
            presence.hand_to_a_bot(match, seat)
        elif does == "come_back" and seat in scene.held and seat.bot:
            presence.take_back(match, seat)


def _move(scene: Scene, verb: str, picks: list[str], seen: int) -> None:
    if verb == "wait":
        turns.let_the_chance_go(scene.match, scene.seat, seen)
        return
    scene.notice = turns.pick(scene.match, scene.seat, verb, picks, seen)
    if scene.notice and not scene.notice.is_after_the_call and seen == scene.match.moves_made:
        scene.picked = picks


def _suggests_stopping(request: HttpRequest, own: Seat) -> bool:
    """Stopping is suggested once in a game, between calls, and never while classmates wait."""
    is_alone = own.table.kind == TableKind.SOLO and own.table.is_in_play
    is_told = request.session.get(PLAYS_ON_KEY) == own.table_id
    return bool(is_alone and not is_told and own.pupil and own.pupil.time_is_up)


def _may_be_left(own: Seat) -> bool:
    return own.table.kind == TableKind.SOLO and not own.table.ended_at


def _has_players_to_change(own: Seat) -> bool:
    return own.table.kind == TableKind.ONE_DEVICE and own.table.is_in_play


def _players_here(request: HttpRequest, match: Match) -> dict[str, Any]:
    held = held_seats(request, match)
    places = [
        {
            "seat": seat,
            "name": name_of(seat, match.seats),
            "face": face_of(seat),
            "is_held": seat in held,
            "may_go": presence.may_be_stood_in_for(match, seat, held),
        }
        for seat in match.seats
        if seat.is_taken
    ]
    return {"places": places, "cover": Cover.ON}


def _show(
    request: HttpRequest, template: str, match: Match, own: Seat, context: dict[str, Any]
) -> HttpResponse:
    table, address, cover = own.table, own.get_absolute_url(), context.get("cover")
    if seconds := seconds_between_polls(match, own):
        context |= {"poll_seconds": seconds, "stamp": stamp_of(presence.state_of(match.seats))}
    context |= {
        "seat": own,
        "address": address,
        "action": f"{address}?cover={cover}" if cover else address,
        "subtitle": LEAGUE_NAMES[own.league],
        "layout": table.kind,
        "may_be_left": _may_be_left(own),
        "is_shared_device": table.kind == TableKind.ONE_DEVICE and table.classroom_id is not None,
        # A table that polls hears of a pause by itself, and its players are given no other seat.
        "stops_for_a_pause": not (seconds or table.ended_at),
        "needs_no_word": table.kind == TableKind.LIVE and table.is_in_play and not own.bot,
    }
    return render_stage(request, template, context, title=GAME_NAMES[table.game])
