"""The printouts, as jobs make them. Only a job's process loads fpdf2, which is large."""

from django.utils.translation import get_language

from lessons.classrooms.models import Classroom
from lessons.classrooms.pupils import pupils_of


def rules() -> bytes:
    from lessons.paper.printouts.rule_sheets import rules_pdf

    return rules_pdf(get_language())


def deck(outline: bool, backs: bool) -> bytes:
    from lessons.paper.printouts.deck import deck_pdf

    return deck_pdf(get_language(), outline=outline, backs=backs)


def colouring(head: int, tail: int) -> bytes:
    from lessons.paper.printouts.colouring import colouring_pdf

    return colouring_pdf(get_language(), head, tail)


def login_cards(classroom_id: int, pupil_ids: list[int]) -> bytes:
    from lessons.paper.printouts.login_cards import login_cards_pdf

    classroom = Classroom.objects.get(pk=classroom_id)
    pupils = [pupil for pupil in pupils_of(classroom) if pupil.pk in pupil_ids]
    return login_cards_pdf(classroom, pupils)
