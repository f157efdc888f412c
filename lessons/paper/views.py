from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from lessons.classrooms.access import classroom_for, teacher_page
from lessons.classrooms.pupils import pupils_of
from lessons.common.jobs.store import Order
from lessons.common.jobs.views import deliver
from lessons.creatures.names import name_of
from lessons.paper import files, rulebook


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "paper/rules.html", {"rulebook": rulebook})


@require_safe
def rule_sheets(request: HttpRequest) -> HttpResponseBase:
    order = Order(files.rules, ())
    return deliver(request, order, _("Divozviri: the rules"), "pdf", back=reverse("paper:rules"))


@require_safe
def deck(request: HttpRequest) -> HttpResponse:
    return render(request, "paper/deck.html", {"rulebook": rulebook})


@require_safe
def deck_file(request: HttpRequest) -> HttpResponseBase:
    outline = request.GET.get("style") == "outline"
    order = Order(files.deck, (outline, request.GET.get("backs") != "no"))
    name = _("Divozviri: the deck to colour in") if outline else _("Divozviri: the deck")
    return deliver(request, order, name, "pdf", back=reverse("paper:deck"))


@require_safe
def colouring(request: HttpRequest, head: int, tail: int) -> HttpResponseBase:
    if not (name := name_of(head, tail)):
        raise Http404
    order = Order(files.colouring, (head, tail))
    return deliver(request, order, name, "pdf", back=reverse("signin:front"))


@teacher_page
def login_cards(request: HttpRequest, classroom_id: int) -> HttpResponseBase:
    """Login cards for the whole class, or for the pupils named by ``?pupil=ID``."""
    classroom = classroom_for(request, classroom_id)
    pupils = pupils_of(classroom)
    if chosen := set(request.GET.getlist("pupil")):
        pupils = [pupil for pupil in pupils if str(pupil.pk) in chosen]
    if not pupils:
        messages.info(request, _("There is nobody to print a card for. Add pupils first."))
        return redirect("classrooms:pupils", classroom.pk)
    order = Order(files.login_cards, (classroom.pk, [pupil.pk for pupil in pupils]), classroom.pk)
    back = reverse("classrooms:pupils", args=[classroom.pk])
    return deliver(request, order, f"{_('Login cards')} {classroom}", "pdf", back=back)
