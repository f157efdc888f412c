from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games.cards import NUMBERS, head, tail
from games.leagues import League
from lessons.answers.models import Question, Round
from lessons.answers.panel import panel_for
from lessons.answers.rounds import Reply, Verdict, judge, put_off
from lessons.classrooms.access import classroom_for, is_parent
from lessons.classrooms.signin.pad import by_given_name, read_pad, render_pad
from lessons.classrooms.signin.sessions import in_class_only, is_waiting, pupil_of
from lessons.common.web import View, go_to, page_or_form, render_stage, whole_number
from lessons.common.wording import LEAGUE_NAMES
from lessons.paper.referee import calls, seats
from lessons.paper.referee.seats import Player

LAST_CALL_KEY = "paper_last_call"
ROWS_OF_CARDS = ([head(number) for number in NUMBERS], [tail(number) for number in NUMBERS])


def handed_over(view: View) -> View:
    """Call the view as ``view(request, players, ...)``, unless someone is still signed in."""

    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        if request.user.is_authenticated or pupil_of(request):
            return go_to(request, "paper:hand_over")
        players = seats.players_at(request)
        # The log shows an answer as activity already.
        if "question" not in request.POST and not is_waiting(request):
            seats.note_players(request, players)
        return view(request, players, **kwargs)

    return guarded


@page_or_form
@in_class_only
def hand_over(request: HttpRequest) -> HttpResponse:
    if is_parent(request):
        return redirect("families:hand_over")
    pupil = pupil_of(request)
    if not (pupil or request.user.is_authenticated):
        return redirect("paper:referee")
    if request.method != "POST":
        return render(request, f"paper/referee/from_{'pupil' if pupil else 'teacher'}.html")
    if pupil:
        seats.hand_over(request, pupil.classroom)
    else:
        classroom_id = whole_number(request.POST.get("classroom"))
        seats.hand_over(request, classroom_for(request, classroom_id) if classroom_id else None)
    return redirect("paper:seats")


@require_safe
@handed_over
def table(request: HttpRequest, players: list[Player]) -> HttpResponse:
    if not players:
        return redirect("paper:seats")
    key, question_id = request.session.get(LAST_CALL_KEY, ("", None))
    caller = next((player for player in players if player.seat.key == key), None)
    last = Question.objects.filter(pk=question_id).first() if caller else None
    return _scene(request, "table", {"players": players, "caller": caller, "last": last})


@page_or_form
@handed_over
def take_seats(request: HttpRequest, players: list[Player]) -> HttpResponse:
    if request.method == "POST":
        if "leave" in request.POST:
            seats.free_seat(request, request.POST["leave"])
        elif request.POST.get("table_league") in ("", *LEAGUE_NAMES):
            seats.choose_league(request, players, request.POST["table_league"])
        elif request.POST.get("league") in LEAGUE_NAMES:
            seats.seat_guest(request, League(request.POST["league"]))
        return redirect("paper:seats")
    classroom = seats.classroom_at(request)
    seated = [player.pupil for player in players]
    pupils = by_given_name(classroom) if classroom else []
    context = {
        "players": players,
        "is_full": len(players) >= seats.MOST_SEATS,
        "classroom": classroom,
        "pupils": [pupil for pupil in pupils if pupil not in seated],
        "leagues": LEAGUE_NAMES,
    }
    return render(request, "paper/referee/seats.html", context)


@page_or_form
@handed_over
def pictures(request: HttpRequest, players: list[Player], pupil_id: int) -> HttpResponse:
    classroom = seats.classroom_at(request)
    if not classroom or len(players) >= seats.MOST_SEATS:
        return go_to(request, "paper:seats")
    pad = read_pad(request, classroom, pupil_id)
    if not pad.is_right:
        return render_pad(request, pad, "paper/referee/pictures.html")
    seats.seat_pupil(request, pad.pupil)
    return redirect("paper:seats")


@page_or_form
@handed_over
def turn(request: HttpRequest, players: list[Player], key: str) -> HttpResponse:
    player = next((player for player in players if player.seat.key == key), None)
    if not player:
        return go_to(request, "paper:referee")
    response = _lay(request, player) if "lay" in request.POST else _call(request, player)
    if request.method == "POST":
        seats.keep(request, players)
    return response


@require_POST
def done(request: HttpRequest) -> HttpResponse:
    seats.reseat(request, [])
    return redirect("paper:seats")


def _lay(request: HttpRequest, player: Player) -> HttpResponse:
    tapped = [card for name in ("head", "tail", "serpent") for card in request.POST.getlist(name)]
    try:
        round_ = calls.lay(player, tapped)
    except calls.NothingToCall as error:
        return _cards(request, player, tapped, str(error))
    return _question(request, player, round_)


def _call(request: HttpRequest, player: Player) -> HttpResponse:
    round_ = calls.round_of(player)
    if round_ is None or (question := round_.question) is None:
        is_late = request.method == "POST"
        return go_to(request, "paper:referee") if is_late else _cards(request, player, [])
    if request.method != "POST":
        return _question(request, player, round_)
    if "back" in request.POST:
        put_off(round_)
        return _cards(request, player, question.cards.split())
    # It is not timed: the child has had the real cards in sight since before the question.
    verdict = judge(round_, Reply.from_form(request.POST)._replace(milliseconds=None))
    if round_.question:
        return _question(request, player, round_, verdict)
    player.seat.turn += 1
    request.session[LAST_CALL_KEY] = (player.seat.key, question.pk)
    return go_to(request, "paper:referee")


def _cards(
    request: HttpRequest, player: Player, tapped: list[str], complaint: str = ""
) -> HttpResponse:
    context = {
        "player": player,
        "rows": ROWS_OF_CARDS,
        "tapped": tapped,
        "serpents": tapped.count("S"),
        "sentence": complaint or _("Tap the cards of your creature."),
    }
    return _scene(request, "cards", context)


def _question(
    request: HttpRequest, player: Player, round_: Round, verdict: Verdict | None = None
) -> HttpResponse:
    panel = panel_for(round_, verdict, way_out=_("Other cards"))
    return _scene(request, "call", {"player": player, "panel": panel})


def _scene(request: HttpRequest, name: str, context: dict[str, Any]) -> HttpResponse:
    scene, page = f"paper/referee/{name}.html", "paper/referee/stage.html"
    context |= {"its_class": lambda: seats.classroom_at(request)}
    return render_stage(request, scene, context, title=_("Referee"), page=page)
