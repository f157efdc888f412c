"""What people do to join, with Django's outbox as their mailbox."""

from django.core import mail
from django.test import Client
from django.urls import reverse

from tests.support.made_up import PASSWORD
from tests.support.mail import link_in

PUBLIC_URL = "https://maths.school.example"
OLHA = "olha@school.example"
ACCOUNT = {"role": "head", "name": "Ольга", "username": "olha"}
ACCOUNT |= {"password": PASSWORD, "again": PASSWORD}


def ask(route, email=OLHA, *, client=None, network=1, **more):
    """Send one of the forms that ask for a letter."""
    form = {"email": email, "role": "head", "password": PASSWORD} | more
    headers = {"X-Forwarded-For": f"192.0.2.{network}"}
    return (client or Client()).post(reverse(f"joining:{route}"), form, headers=headers)


def last_link():
    link = link_in(mail.outbox[-1].body)
    assert link.startswith(f"{PUBLIC_URL}/")
    return link.removeprefix(PUBLIC_URL)


def link_from(route, email=OLHA, **options):
    assert ask(route, email, **options).url == reverse("joining:letter_sent")
    return last_link()


def can_sign_in(username, password=PASSWORD):
    form = {"username": username, "password": password}
    return Client().post(reverse("accounts:sign_in"), form).status_code == 302


def is_signed_in(client):
    return client.get(reverse("joining:account")).status_code == 200
