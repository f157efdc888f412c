from datetime import timedelta

from django.utils import timezone

from lessons.answers.models import Question, Round
from lessons.play.expiry import GUEST_DAYS, remove_guests_games
from lessons.play.models import Seat, Table
from tests.support.cast import call
from tests.support.playing import table_for


def test_only_old_games_with_no_pupil_expire(pupil):
    long_ago = timezone.now() - timedelta(days=GUEST_DAYS, minutes=1)
    pupils, old_guests, new_guests = (table_for([pupil, "steady"], "horde") for _table in range(3))
    pupils_question, _guests, on_screen = (call(who, "sum", "H1 T2") for who in (pupil, None, None))
    Seat.objects.exclude(table=pupils).update(pupil=None)
    new_guests.seats.filter(number=0).update(round=on_screen.round)
    Table.objects.filter(pk__in=[pupils.pk, old_guests.pk]).update(changed_at=long_ago)
    Question.objects.update(asked_at=long_ago)
    Round.objects.update(started_at=long_ago)

    remove_guests_games()

    assert set(Table.objects.all()) == {pupils, new_guests}
    assert set(Question.objects.all()) == {pupils_question, on_screen}
    assert list(Round.objects.filter(pupil=None)) == [on_screen.round]
