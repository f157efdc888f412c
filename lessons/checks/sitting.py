"""A pupil's way through a check on screen: one try at each question, and no word on how it went."""

from django.db import transaction
from django.http import QueryDict
from django.utils import timezone

from lessons.answers.models import Round, Source
from lessons.answers.rounds import Outcome, Reply, Verdict, ask, give_up, judge, put_off
from lessons.checks.models import Copy
from lessons.curriculum.answering import read_strength, written
from lessons.curriculum.kinds.fact import Arithmetic


@transaction.atomic
def take(copy: Copy, form: QueryDict) -> Verdict | None:
    """Store any answer and ask what comes next. Only a reply that is not counted has a verdict."""
    pupil = copy.pupil
    # The lock puts two tablets, and a teacher with the paper, one after another.
    copy.refresh_from_db(from_queryset=Copy.objects.select_for_update())
    copy.pupil = pupil
    if not is_waiting(copy):
        return None
    round_ = copy.round = copy.round or Round.objects.create(pupil=pupil)
    round_.pupil = pupil
    reply = Reply.from_form(form)
    if round_.question and reply.is_for(round_.question):
        if "dont_know" in form:
            copy.typed.append("")
            give_up(round_)
        elif (verdict := judge(round_, reply)).outcome in (Outcome.RIGHT, Outcome.SLIP):
            copy.typed.append(written(read_strength(reply.typed)))
            put_off(round_)
        else:
            return verdict
    turn = len(copy.typed)
    if turn == len(copy.facts):
        copy.finished_at = timezone.now()
    elif not round_.question:
        ask(round_, turn, Arithmetic.of(copy.facts[turn]), Source.CHECK)
    copy.is_absent = False
    copy.save(update_fields=["round", "typed", "finished_at", "is_absent"])
    return None


def is_waiting(copy: Copy) -> bool:
    return Copy.objects.waiting_for(copy.pupil).filter(pk=copy.pk).exists()
