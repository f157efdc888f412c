"""What an erasure takes from the layers above it."""

from random import Random

import pytest
from django.apps import apps
from django.urls import reverse

from lessons.accounts.models import Teacher
from lessons.classrooms import enrolment, erasure
from lessons.classrooms.models import Erasure
from lessons.common.jobs.store import Queue
from lessons.play.models import Table
from tests.support.cast import make_classroom, make_teacher
from tests.support.confirming import confirm
from tests.support.families import childs_device, home_device, make_family
from tests.support.files import stored_bytes
from tests.support.heads import client_for, url
from tests.support.made_up import PASSWORD
from tests.support.playing import Player, table_for

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def _own_data_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path


def tables_with_rows():
    models = (each for each in apps.get_models() if each.__module__.startswith("lessons."))
    return {model.__name__ for model in models if model._base_manager.exists()}


def test_nothing_of_a_family_outlives_its_account():
    family, chance = make_family(), Random(0)
    for device in (childs_device(family.pupils.first()), home_device(family)):
        form = {"kind": "solo", "game": "horde", "league": "sum", "players": 2}
        device.post(reverse("play:new"), form)
        player = Player(device, Table.objects.latest("pk"))
        for _step in range(12):
            player.look().step(chance)
    assert {"StoredMove", "Question", "Answer"} < tables_with_rows()
    confirm(client_for(family.teachers.get()), "/account/erase/", password=PASSWORD)
    assert tables_with_rows() == {"Erasure"}


def test_a_pupil_s_games_go_with_them_unless_a_classmate_shared_them(teacher, pupil, classmate):
    table_for([pupil, "steady"], "horde")
    shared = table_for([pupil, classmate], "horde")
    enrolment.move(pupil, make_classroom(teacher, "3-А"))
    erasure.erase(pupil)
    assert Table.objects.get(classroom=classmate.classroom) == Table.objects.get() == shared
    erasure.erase(classmate)
    assert not Table.objects.exists()


def test_a_pupil_who_has_moved_keeps_their_games_when_the_former_class_goes(
    teacher, classroom, pupil, classmate
):
    table_for([classmate, "steady"], "horde")
    kept = {table_for([pupil, rival], "horde") for rival in ("steady", classmate)}
    enrolment.move(pupil, make_classroom(teacher, "3-А"))
    erasure.erase(classroom)
    assert set(Table.objects.all()) == kept


def test_a_removed_teacher_s_address_and_export_go_as_if_they_had_left(head):
    removed = make_teacher("removed", email="leaver@school.example")
    client_for(removed).get(reverse("joining:export"))
    assert (len(Queue.LONG.jobs()), b"leaver@" in stored_bytes()) == (1, True)
    confirm(client_for(head), url("remove", removed))
    assert Erasure.objects.get().finished_at
    assert (len(Queue.LONG.jobs()), b"leaver@" in stored_bytes()) == (0, False)
    assert not Teacher.objects.filter(pk=removed.pk).exists()
