import errno
import logging

import pytest
from django.contrib.sessions.exceptions import SessionInterrupted
from django.db import IntegrityError, OperationalError
from django.test import Client
from django.urls import path

from divozviri_site import urls
from divozviri_site.logs import DiscreetFormatter

pytestmark = pytest.mark.django_db

NAME, TOKEN = "Мар’яна", "s3cr3t-t0ken"
FAULTS = {
    "bug": IntegrityError(f"Key (name)=({NAME}) already exists"),
    "database": OperationalError("server closed the connection"),
    "session": SessionInterrupted(),
    "disk": OSError(errno.ENOSPC, "No space left on device"),
}


def faulty(request, fault, token):
    raise FAULTS[fault]


urlpatterns = [path("faulty/<fault>/<token>/", faulty), *urls.urlpatterns]
handler400, handler404, handler500 = urls.handler400, urls.handler404, urls.handler500


@pytest.fixture
def visitor():
    return Client(raise_request_exception=False, enforce_csrf_checks=True)


@pytest.mark.urls(__name__)
@pytest.mark.parametrize(
    ("fault", "status", "words"),
    [
        ("bug", 500, "went wrong"),
        ("database", 503, "in a minute"),
        ("session", 503, "in a minute"),
        ("disk", 503, "disk is full"),
    ],
)
def test_a_failure_names_its_cause(visitor, fault, status, words):
    response = visitor.get(f"/faulty/{fault}/{TOKEN}/")
    assert response.status_code == status
    assert words in response.text


@pytest.mark.urls(__name__)
def test_logs_hold_no_name_and_no_token(visitor, caplog):
    caplog.handler.setFormatter(DiscreetFormatter())
    visitor.get(f"/faulty/bug/{TOKEN}/?name={NAME}")
    visitor.get(f"/nowhere/{TOKEN}/")
    visitor.post(f"/faulty/bug/{TOKEN}/")
    visitor.get(f"/faulty/bug/{TOKEN}/", headers={"Host": f"{TOKEN}.example"})
    assert "500 at /faulty/<fault>/<token>/" in caplog.text
    assert "in faulty" in caplog.text
    assert "IntegrityError" in caplog.text
    assert NAME not in caplog.text
    assert TOKEN not in caplog.text


def test_django_logs_only_through_the_discreet_formatter():
    assert logging.getLogger("django").handlers == []
    assert DiscreetFormatter in [type(each.formatter) for each in logging.getLogger().handlers]


def test_an_error_page_is_in_the_visitors_language(visitor):
    response = visitor.get("/nowhere/", headers={"Accept-Language": "uk"})
    assert response.status_code == 404
    assert "Такої сторінки немає" in response.text


def test_a_stale_form_makes_htmx_reload_the_page(visitor):
    response = visitor.post("/language/", headers={"HX-Request": "true"})
    assert (response.status_code, response["HX-Refresh"]) == (403, "true")


@pytest.mark.parametrize(("size", "limit"), [(4_100_000, "4 MB"), (6_100_000, "6 MB")])
def test_a_request_past_a_limit_is_told_the_limit(client, size, limit):
    response = client.post("/language/", {"language": "x" * size})
    assert response.status_code == 413
    assert limit in response.text


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("192.168.1.5:8000", 200),
        ("10.0.0.7", 200),
        ("[::1]:8000", 200),
        ("teachers-laptop:8000", 200),
        ("teachers-laptop.local:8000", 200),
        ("pointed-here.example:8000", 400),
    ],
)
def test_a_laptop_answers_at_any_local_address_and_no_internet_name(client, host, status):
    assert client.get("/healthz", headers={"Host": host}).status_code == status


def test_every_page_forbids_inline_code_and_caching(client):
    for url in ("/", "/nowhere/"):
        response = client.get(url)
        assert response["Cache-Control"] == "no-store"
        assert response["Content-Security-Policy"].startswith("default-src 'self';")
