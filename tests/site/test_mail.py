"""The settings for mail, and a real server whose mail server hangs."""

import asyncio

import pytest
from django.core.exceptions import ImproperlyConfigured

from benchmarks.driver import device
from divozviri_site import environment
from divozviri_site.serving.lanes import MOST_WAITING_FOR_MAIL, THREADS_FOR_MAIL
from tests.support.mail import HANG, environment_for, misbehaving
from tests.support.schooling import drive, enrol, pupil_at
from tests.support.servers import PATIENCE

PUBLIC_URL = "https://maths.school.example"
NOREPLY = "noreply@maths.school.example"


@pytest.mark.parametrize(
    ("url", "meaning"),
    [
        ("smtp://localhost", ("smtp", "localhost", 25, "", "", NOREPLY)),
        ("smtp://site:pw@[::1]:2525/", ("smtp", "::1", 2525, "site", "pw", NOREPLY)),
        (
            "smtp+starttls://me@school.example:a%2Fb%23@mail.example",
            (
                "smtp+starttls",
                "mail.example",
                587,
                "me@school.example",
                "a/b#",
                "me@school.example",
            ),
        ),
        (
            "smtps://site:pw@mail.example?from=a+b@school.example",
            ("smtps", "mail.example", 465, "site", "pw", "a+b@school.example"),
        ),
    ],
)
def test_one_setting_names_the_mail_server(monkeypatch, url, meaning):
    monkeypatch.setenv("DIVOZVIRI_MAIL_URL", url)
    assert environment.mail_server(PUBLIC_URL) == meaning


@pytest.mark.parametrize(
    "url",
    [
        "mail.example:25",
        "imap://site:hunter2@mail.example",
        "smtps://site:hunter2@",
        "smtps://site:hunter2/x@mail.example",
        "smtps://site:12#hunter2@mail.example",
        "smtps://site:hunter2ї@mail.example",
        "smtps://hunter2@mail.example",
        "smtps://site:hunter2@mail..example",
        "smtps://site:hunter2@mail.example:99999",
        "smtps://site:hunter2@mail.example?form=a@school.example",
        "smtps://site:hunter2@mail.example?from=nobody",
        "smtp://site:hunter2@mail.example:587",
    ],
)
def test_a_wrong_mail_server_is_refused_with_no_password(monkeypatch, url):
    monkeypatch.setenv("DIVOZVIRI_MAIL_URL", url)
    with pytest.raises(ImproperlyConfigured, match="DIVOZVIRI_MAIL_URL") as refusal:
        environment.mail_server(PUBLIC_URL)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(("switch", "has_mail"), [("on", False), ("perhaps", True)])
def test_sign_up_needs_a_plain_yes_and_mail(monkeypatch, switch, has_mail):
    monkeypatch.setenv("DIVOZVIRI_SIGN_UP", switch)
    with pytest.raises(ImproperlyConfigured, match="DIVOZVIRI_SIGN_UP"):
        environment.sign_up(has_mail=has_mail)


def test_a_pupil_plays_on_while_sign_ups_wait_for_a_mail_server_that_hangs(new_server, monkeypatch):
    monkeypatch.setattr(device, "TIMEOUT", PATIENCE)

    async def ask(path, number):
        visitor = device.Device(server.url, "en")
        await visitor.get(path)
        form = {"role": "head", "email": f"teacher{number}@school.example"}
        form["csrfmiddlewaretoken"] = visitor.cookies["csrftoken"]
        return await visitor.send("POST", path, form)

    async def until_callers_are(number):
        async with asyncio.timeout(PATIENCE):
            while len(mail.callers) < number:
                await asyncio.sleep(0.02)

    async def lesson():
        many = range(MOST_WAITING_FOR_MAIL + 20)
        waiting = [asyncio.create_task(ask("/sign-up/", number)) for number in many]
        await until_callers_are(THREADS_FOR_MAIL)
        waiting.append(asyncio.create_task(ask("/recover/", 0)))
        await until_callers_are(THREADS_FOR_MAIL + 1)
        pupil = await pupil_at(server.url, card)
        await pupil.play_bots("steady", until=lambda: len(pupil.tally.acknowledged) >= 5)
        # Those who found no thread are answered while the mail server still hangs.
        while sum(not each.done() for each in waiting) > len(mail.callers):
            await asyncio.sleep(0.02)
        assert sum(not each.done() for each in waiting) == THREADS_FOR_MAIL + 1
        mail.is_closed.set()
        return await asyncio.gather(*waiting)

    with misbehaving("greeting", HANG) as mail:
        server = new_server(migrated=True)
        server.env |= environment_for(server, mail.port)
        # The senders wait until the test lets them go, so no clock decides who is first.
        patient = "from divozviri_site.settings import *; EMAIL_TIMEOUT = 600"
        (server.data_dir.parent / "patient.py").write_text(patient)
        server.env["DJANGO_SETTINGS_MODULE"] = "patient"
        [card] = enrol(server.start(), 1)["pupils"]
        pages = drive(lesson())
    assert {(page.status, "The letter was not sent" in page.text) for page in pages} == {
        (503, True)
    }
    assert all("@school.example" in page.text for page in pages)
    assert len(mail.callers) == THREADS_FOR_MAIL + 1
    assert "A letter was not sent" in server.output
    assert "school.example" not in server.output
