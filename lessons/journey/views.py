from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from games.leagues import League
from lessons.classrooms.access import assignment_for, teacher_of
from lessons.classrooms.models import Pupil
from lessons.classrooms.signin.sessions import is_out_of_class, pupil_of, pupil_required
from lessons.common.web import go_to, page_or_form, render_stage
from lessons.creatures.book import books_of
from lessons.creatures.companions import companion_of
from lessons.creatures.meadow import meadow_of
from lessons.curriculum.plan.record import Kind
from lessons.curriculum.plan.steps import Offer
from lessons.journey import beginning, sittings
from lessons.journey.forms import OfferForm
from lessons.journey.models import Sitting
from lessons.journey.offers import title_of
from lessons.journey.plans import plan_for, trial_plan
from lessons.journey.scenes import scene_of
from lessons.journey.sittings import Progress
from lessons.play.access import SignedOut
from lessons.play.in_progress import unfinished_seats
from lessons.play.models import TableKind

MOST_OLD_GAMES = 2
# A cookie for the one redirect after a sitting's first question is asked. With it the page knows
# that it is the first to show that question, and may time it, though it writes nothing.
JUST_ASKED = "just_asked"


@require_safe
@pupil_required
def home(request: HttpRequest, pupil: Pupil) -> HttpResponse:
    """A game that was put aside waits for free play. One with classmates does not."""
    plan = plan_for(pupil)
    seats = [e for e in unfinished_seats(pupil) if plan.is_over or e.table.kind == TableKind.LIVE]
    if is_out_of_class(request):
        seats = [each for each in seats if each.table.kind == TableKind.SOLO]
    books = sorted(books_of([pupil]).values(), key=lambda each: each.league != plan.league)
    if plan.child.check or plan.child.time_is_up:
        books = [each.hushed() for each in books]
    meadow = meadow_of(books, companion_of(pupil))
    context = {"plan": plan, "seats": seats[:MOST_OLD_GAMES], "meadow": meadow}
    return render(request, "journey/home.html", context)


@require_safe
@pupil_required
def lesson_map(request: HttpRequest, pupil: Pupil, league: str) -> HttpResponse:
    plan, shown = plan_for(pupil), league_named(league)
    placement = plan.placement_in(shown)
    if placement in plan.offers:
        placement = None
    context = {"plan": plan, "stops": plan.stops(shown), "placement": placement}
    return render(
        request, "journey/map.html", context | {"league": league, "leagues": list(League)}
    )


@require_POST
@pupil_required
def begin(request: HttpRequest, pupil: Pupil) -> HttpResponse:
    """A button from a page that is out of date leads home, where the present one is."""
    offer = OfferForm(request.POST).offer(plan_for(pupil))
    if offer is None:
        return go_to(request, "journey:home")
    if _is_a_free_game(offer):
        return go_to(request, beginning.deal(request, offer))
    return enter(request, beginning.begin(request, pupil, offer))


@page_or_form
@login_required
def trial(request: HttpRequest, assignment_id: int) -> HttpResponse:
    assignment = assignment_for(request, assignment_id)
    plan = trial_plan(assignment)
    if request.method != "POST":
        return render(request, "journey/trial.html", {"plan": plan, "assignment": assignment})
    offer = OfferForm(request.POST).offer(plan)
    if offer is None:
        return redirect(request.path)
    if _is_a_free_game(offer):
        return go_to(request, beginning.deal(request, offer, way_back=request.path))
    return enter(request, beginning.begin_trial(request, teacher_of(request), offer))


@page_or_form
def sitting(request: HttpRequest, sitting_id: int) -> HttpResponse:
    try:
        progress = Progress(_sitting_for(request, sitting_id))
    except SignedOut:
        return go_to(request, "signin:start")
    if "play" in request.POST and (seat := progress.seat_in_play):
        return go_to(request, seat)
    verdict = progress.take(request.POST) if request.method == "POST" else None
    just_asked = request.COOKIES.get(JUST_ASKED)
    if (question := progress.round.question) and just_asked == str(question.pk):
        question.is_new = True
    title = title_of(progress.kind, progress.sitting.step, progress.lesson)
    template, context = scene_of(progress, verdict)
    response = render_stage(request, template, context | {"stops_for_a_pause": True}, title=title)
    if just_asked:
        response.delete_cookie(JUST_ASKED)
    return response


def _is_a_free_game(offer: Offer) -> bool:
    return offer.kind == Kind.GAME and not offer.step


def enter(request: HttpRequest, progress: Progress) -> HttpResponse:
    if seat := progress.seat_in_play:
        return go_to(request, seat)
    response = go_to(request, "journey:sitting", progress.sitting.pk)
    if (question := progress.round.question) and question.is_new:
        response.set_cookie(JUST_ASKED, str(question.pk), max_age=60, httponly=True, samesite="Lax")
    return response


def _sitting_for(request: HttpRequest, sitting_id: int) -> Sitting:
    """The sitting must be that of the pupil or the teacher at this device."""
    found = sittings.sitting_with_its_pupil(sitting_id)
    pupil = pupil_of(request, at_hand=[found.pupil] if found and found.pupil else [])
    if not (pupil or request.user.is_authenticated):
        raise SignedOut
    if not found or (found.pupil, found.teacher_id) != (pupil, request.user.pk):
        raise Http404
    return found


def league_named(name: str) -> League:
    try:
        return League(name)
    except ValueError:
        raise Http404 from None
