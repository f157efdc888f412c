"""A child's link, and a phone that it is opened on."""

import re

from django.test import Client

from lessons.homework.models import ChildLink
from tests.support.servers import wait_until

PUBLIC_URL = "https://maths.school.example"


def link_of(pupil):
    return ChildLink.objects.get_or_create(pupil=pupil)[0]


def phone_of(*pupils, phone=None):
    """Each link has been opened in turn, and its child's tile tapped."""
    phone = phone or Client()
    for link in map(link_of, pupils):
        phone.post(link.get_absolute_url(), {"child": link.pk})
    return phone


def tiles_on(page):
    return re.findall(r'name="child".*?<span>(.*?)</span>', page.text, re.S)


ENROL = """
from lessons.classrooms.models import Classroom
from lessons.homework.models import ChildLink
pupil = Classroom.objects.create(name="2-А").pupils.create(given_name="Мар’яна")
print(ChildLink.objects.create(pupil=pupil).get_absolute_url())
"""


def link_on(server):
    """The path of a new child's link, in a real server's database."""
    return server.run("shell", "--no-imports", "--command", ENROL).stdout.strip()


def wait_for_the_worker(page, language="en"):
    """Until it is the one that a reload would go through."""
    active = "navigator.serviceWorker.ready.then(({ active }) => active.state + active.scriptURL)"
    pattern = f"activated.*/worker-{language}"
    wait_until(lambda: re.match(pattern, page.evaluate(active)), "the worker is active", 20)
