from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from games.leagues import League
from lessons.classrooms.access import assignment_for, teacher_of
from lessons.classrooms.models import Assignment, Pupil
from lessons.classrooms.signin.sessions import pupil_of, pupil_required
from lessons.common.web import go_to, page_or_form, render_stage, whole_number
from lessons.curriculum.lessons import RulesLesson
from lessons.journey import sittings
from lessons.journey.book import book_of
from lessons.journey.forms import OfferForm
from lessons.journey.maps import Maps
from lessons.journey.models import Sitting, SittingKind
from lessons.journey.plans import Offer, plan_for, title_of, trial_plan
from lessons.journey.scenes import scene_of
from lessons.journey.sittings import Progress
from lessons.play.access import SignedOut
from lessons.play.starting import start_game

# A cookie for the one redirect after a sitting's first question is asked. With it the page knows
# that it is the first to show that question, and may time it, though it writes nothing.
JUST_ASKED = "just_asked"


@require_safe
@pupil_required
def home(request: HttpRequest, pupil: Pupil) -> HttpResponse:
    plan = plan_for(pupil, whole_number(request.GET.get("assignment")))
    return render(request, "journey/home.html", {"plan": plan})


@require_safe
@pupil_required
def lesson_map(request: HttpRequest, pupil: Pupil, league: str) -> HttpResponse:
    map_ = Maps([pupil]).of(pupil, _league(league))
    placement = Offer(league, map_.assignment, SittingKind.PLACEMENT) if map_.can_place else None
    context = {"map": map_, "placement": placement, "league": league, "leagues": list(League)}
    return render(request, "journey/map.html", context)


@require_safe
@pupil_required
def book(request: HttpRequest, pupil: Pupil, league: str) -> HttpResponse:
    context = {"book": book_of(pupil, _league(league)), "league": league, "leagues": list(League)}
    return render(request, "journey/book.html", context)


@require_POST
@pupil_required
def begin(request: HttpRequest, pupil: Pupil) -> HttpResponse:
    """A button from a page that is out of date leads home, where the present one is."""
    chosen = whole_number(request.POST.get("assignment"))
    assignment = Assignment.objects.open_to(pupil).filter(pk=chosen).first() if chosen else None
    offer = OfferForm(request.POST).offer(pupil, assignment)
    if offer is None:
        return go_to(request, "journey:home")
    if offer.game:
        return _deal(request, offer)
    return _enter(request, sittings.begin(pupil, offer))


@page_or_form
@login_required
def trial(request: HttpRequest, assignment_id: int) -> HttpResponse:
    assignment = assignment_for(request, assignment_id)
    if request.method != "POST":
        return render(request, "journey/trial.html", {"plan": trial_plan(assignment)})
    offer = OfferForm(request.POST).offer(None, assignment)
    if offer is None:
        return redirect(request.path)
    if offer.game:
        return _deal(request, offer, way_back=request.path)
    return _enter(request, sittings.begin_trial(teacher_of(request), offer))


@page_or_form
def sitting(request: HttpRequest, sitting_id: int) -> HttpResponse:
    try:
        progress = Progress(_sitting_for(request, sitting_id))
    except SignedOut:
        return go_to(request, "signin:start")
    if "play" in request.POST and progress.lesson and progress.awaits_game:
        return go_to(request, progress.seat(request, progress.lesson))
    verdict = progress.take(request.POST) if request.method == "POST" else None
    just_asked = request.COOKIES.get(JUST_ASKED)
    if (question := progress.round.question) and just_asked == str(question.pk):
        question.is_new = True
    title = title_of(progress.kind, progress.lesson)
    response = render_stage(request, *scene_of(progress, verdict), title=title)
    if just_asked:
        response.delete_cookie(JUST_ASKED)
    return response


def _deal(request: HttpRequest, offer: Offer, way_back: str = "") -> HttpResponse:
    seat = start_game(
        request, offer.game, offer.league, assignment=offer.assignment, way_back=way_back
    )
    return go_to(request, seat)


def _enter(request: HttpRequest, progress: Progress) -> HttpResponse:
    """A rules lesson is all game, so it opens at the table."""
    if isinstance(progress.lesson, RulesLesson) and progress.awaits_game:
        return go_to(request, progress.seat(request, progress.lesson))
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


def _league(name: str) -> League:
    try:
        return League(name)
    except ValueError:
        raise Http404 from None
