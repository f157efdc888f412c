"""Reaching a head's pages."""

from django.test import Client
from django.urls import reverse


def client_for(teacher):
    client = Client()
    client.force_login(teacher)
    return client


def url(name, *subjects):
    return reverse(f"schools:{name}", args=[getattr(each, "pk", each) for each in subjects])
