"""Choosing a game, and finding classmates to play with."""

from functools import cache, wraps
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from games.bots import CHARACTERS
from lessons.classrooms.access import is_parent
from lessons.classrooms.models import Classroom, Pupil
from lessons.classrooms.signin.sessions import in_class_only, is_out_of_class, pupil_of
from lessons.common.forms import posted
from lessons.common.web import View, go_to, page_or_form, polled, render_polled
from lessons.common.wording import GAME_NAMES
from lessons.play import in_progress
from lessons.play.access import grown_ups_family
from lessons.play.match import Match, seats_at
from lessons.play.meeting import row_of
from lessons.play.models import Seat, TableKind
from lessons.play.presence import is_away
from lessons.play.rivals import usual_rival
from lessons.play.starting import CannotStart, start_game
from lessons.play.word import drawn_word, teachers_word
from lessons.tables import gathering
from lessons.tables.forms import NewGameForm
from lessons.tables.seating import (
    NEEDS_MORE_NUMBERS,
    assignment_at,
    can_play,
    games_open_to,
    leagues_at_horde,
)


def in_company(view: View) -> View:
    """Call the view as ``view(request, classroom, pupil, ...)``. A grown-up at home is no pupil."""

    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        pupil = pupil_of(request)
        classroom = pupil.classroom if pupil else grown_ups_family(request)
        if classroom is None:
            return go_to(request, "signin:start")
        return view(request, classroom, pupil, **kwargs)

    return guarded


@page_or_form
def new(request: HttpRequest) -> HttpResponse:
    if is_parent(request):
        # At a table the children take the device, and its Home must not be the parent's page.
        return redirect("families:hand_over")
    pupil = pupil_of(request)
    if "as_pupil" in request.POST and not pupil:
        # Signed out meanwhile: as a guest, the child would play with nothing recorded.
        return redirect("signin:front")
    form = NewGameForm(posted(request), pupil, _shared_kinds(request, pupil))
    error = _("Please choose the game again.") if form.is_bound else ""
    if form.is_valid():
        try:
            return redirect(_start(request, form))
        except CannotStart as refusal:
            error = str(refusal)
    kind = (request.POST or request.GET).get("kind")
    context = {
        "leagues": form.leagues,
        "kind": kind if kind in form.kinds else TableKind.SOLO.value,
        "games": {game: GAME_NAMES[game] for game in games_open_to(form.plan)},
        "characters": {each: usual_rival(each, 1) for each in CHARACTERS},
        "rivals": row_of(pupil).met if pupil else [],
        "error": error,
    }
    return render(request, "play/new.html", context)


def _shared_kinds(request: HttpRequest, pupil: Pupil | None) -> list[TableKind]:
    if is_out_of_class(request):
        return []
    has_company = pupil or grown_ups_family(request)
    return [TableKind.ONE_DEVICE, TableKind.LIVE if has_company else TableKind.PROJECTOR]


def _start(request: HttpRequest, form: NewGameForm) -> Seat:
    chosen = form.cleaned_data
    kind, game, league = TableKind(chosen["kind"]), chosen["game"], chosen["league"]
    if not can_play(form.pupil, game):
        raise CannotStart(NEEDS_MORE_NUMBERS)
    if kind in (TableKind.LIVE, TableKind.ONE_DEVICE):
        return gathering.gather(request, kind, game, league, chosen["players"])
    return start_game(
        request,
        game,
        league,
        bots=chosen["players"] - 1,
        character=chosen["character"],
        rival=chosen["rival"],
        deck=form.plan.deck_at(game, league, chosen["assignment"]) if form.plan else None,
        assignment_id=assignment_at(form.plan, game, league, chosen["assignment"]),
        kind=kind,
    )


@require_safe
@in_class_only
@in_company
def together(request: HttpRequest, classroom: Classroom, pupil: Pupil | None) -> HttpResponse:
    if "as_pupil" in request.GET and not pupil:
        # The poll of a child who was signed out meanwhile.
        return go_to(request, "signin:start")
    tables, state = [], []
    for table in in_progress.shared_tables(classroom).filter(kind=TableKind.LIVE):
        seats = list(table.seats.all())
        if pupil:
            own = next((seat for seat in seats if seat.pupil_id == pupil.pk), None)
        else:
            own = gathering.grown_ups_seat(request, seats)
        has_room = not table.is_dealt and not all(seat.is_taken for seat in seats)
        is_watched = any(seat.is_taken and not is_away(seat) for seat in seats)
        if own or (has_room and is_watched and can_play(pupil, table.game)):
            tables.append({"table": table, "seats": seats, "own": own})
            state.append((table.pk, table.is_dealt, [(s.pupil_id, s.is_guest) for s in seats]))
    # Whoever takes the last seat sees no lobby, so the league is chosen here.
    context = {"tables": tables, "leagues": cache(lambda: leagues_at_horde(pupil))}
    return render_polled(request, "play/together.html", "play/open_tables.html", context, state)


@require_POST
@in_class_only
@in_company
def join(
    request: HttpRequest, classroom: Classroom, pupil: Pupil | None, table_id: int
) -> HttpResponse:
    if "as_pupil" in request.POST and not pupil:
        return redirect("signin:start")
    seats = seats_at(table_id)
    table = seats[0].table if seats else None
    if table is None or table.kind != TableKind.LIVE or table.classroom_id != classroom.pk:
        raise Http404
    if not (table.is_dealt or can_play(pupil, table.game)):
        messages.info(request, NEEDS_MORE_NUMBERS)
        return redirect("play:together")
    match, league = Match(seats), request.POST.get("league", "")
    if pupil:
        seat = gathering.join(match, pupil, league)
    else:
        seat = gathering.join_as_a_grown_up(request, match, league)
    if seat is None:
        messages.info(request, _("That table is full. Join another, or open your own."))
        return redirect("play:together")
    return redirect(seat)


@require_safe
def invitation(request: HttpRequest) -> HttpResponse:
    """Polled by a pupil's pages. One that stops for a pause says whether it has stopped."""
    if (word := teachers_word(request)) is None:
        return go_to(request, "signin:front")
    paused = request.GET.get("paused")
    if paused and (paused == "yes") != word.is_paused:
        return HttpResponseClientRefresh()
    return polled(request, word.invitation, lambda: HttpResponse(drawn_word(word, bool(paused))))
