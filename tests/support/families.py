"""A made-up family, and its devices."""

from django.test import Client
from django.urls import reverse

from lessons.accounts.models import Role
from lessons.families.family import Child, add_children
from tests.support.cast import make_teacher
from tests.support.made_up import PASSWORD

CHILDREN = (Child("Леся", 6), Child("Остап", 9))


def make_family(username="mum", children=CHILDREN, **fields):
    return add_children(make_teacher(username, role=Role.PARENT, **fields), children, "Europe/Kyiv")


def parents_device(family, client=None, **form):
    client = client or Client()
    login = {"username": family.teachers.get().username, "password": PASSWORD}
    client.post(reverse("accounts:sign_in"), login | form)
    return client


def home_device(family):
    """One that a parent has handed to the children."""
    client = parents_device(family)
    client.post(reverse("families:hand_over"))
    return client


def childs_device(child, client=None):
    client = client or home_device(child.classroom)
    client.post(reverse("signin:pictures", args=[child.pk]), {"picture": child.pictures.split()})
    return client
