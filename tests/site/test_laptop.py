import io
import re
from datetime import UTC, datetime, timedelta
from unittest.mock import ANY

import ifaddr
import psutil
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.urls import reverse
from django.utils import timezone

from divozviri_site.backups import automatic, waiting
from divozviri_site.serving import greeting, network, switch
from lessons.classrooms.models import Pupil
from tests.support.cast import call, make_classroom

ACTIONS = ["laptop_network", "laptop_backup", "laptop_restore"]


@pytest.fixture
def adapters(monkeypatch):
    """This computer's network adapters, as {name: address}."""
    addresses = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "Wi-Fi": "192.168.1.5"}

    def get_adapters():
        return [
            ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)])
            for name, address in addresses.items()
        ]

    monkeypatch.setattr(ifaddr, "get_adapters", get_adapters)
    monkeypatch.setattr(psutil, "net_if_stats", dict)
    return addresses


@pytest.fixture(autouse=True)
def _serving(data_dir, adapters):
    switch.install(switch.Listening(network.THIS_COMPUTER, 8000))
    yield
    switch.remove()


def test_opening_the_class_network_shows_the_address_and_follows_its_changes(as_teacher, adapters):
    assert "192.168.1.5" not in as_teacher.get(reverse("laptop")).text
    page = as_teacher.post(reverse("laptop_network"), {"open": ""}, follow=True).text
    assert switch.read().host == network.EVERYWHERE
    assert '<p class="address">http://192.168.1.5:8000/</p>' in page
    assert '<img src="data:image/svg+xml' in page

    adapters["Wi-Fi"] = "10.0.0.7"
    assert '<p class="address">http://10.0.0.7:8000/</p>' in as_teacher.get(reverse("laptop")).text

    as_teacher.post(reverse("laptop_network"), {"close": ""})
    assert switch.read().host == network.THIS_COMPUTER


def test_the_terminal_shows_the_class_address_and_its_qr_code(adapters):
    text = greeting.text(network.EVERYWHERE, 8000, None)
    assert text.index("http://192.168.1.5:8000/") < text.index("http://172.17.0.1:8000/")
    assert "█" in text
    adapters.clear()
    assert "on no network" in greeting.text(network.EVERYWHERE, 8000, None)


@pytest.mark.parametrize("action", ACTIONS)
def test_only_the_first_teacher_at_the_laptop_itself_has_the_buttons(
    action, as_teacher, client, other_teacher, settings
):
    url = reverse(action)
    assert client.post(url).status_code == 302
    client.force_login(other_teacher)
    assert client.post(url).status_code == 404
    assert as_teacher.post(url, REMOTE_ADDR="192.168.1.20").status_code == 404
    assert as_teacher.post(url, headers={"X-Forwarded-For": "192.168.1.20"}).status_code == 404
    settings.PUBLIC_URL = "http://testserver"
    assert as_teacher.post(url).status_code == 404


def download(client):
    return io.BytesIO(client.post(reverse("laptop_backup")).getvalue())


def offer(client, **form):
    """The address of the page that asks whether to restore."""
    return client.post(reverse("laptop_restore"), form)["Location"]


def waiting_files(data_dir):
    return list(data_dir.glob(f"{waiting.PREFIX}*"))


def test_a_downloaded_backup_is_restored_only_once_it_is_confirmed(as_teacher, pupil, data_dir):
    backup = download(as_teacher)
    pupil.delete()
    before = switch.read()
    question = offer(as_teacher, file=backup)
    as_teacher.get(question)
    assert not Pupil.objects.exists()
    response = as_teacher.post(question, {"restore": ""}, follow=True)
    assert "The backup is restored" in response.text
    assert Pupil.objects.get().given_name == "Мар’яна"
    assert switch.read() != before, "the workers are asked to start again"
    assert waiting_files(data_dir) == []


def test_the_question_shows_the_backup_beside_what_it_replaces(
    as_teacher, teacher, pupil, monkeypatch
):
    def at(day):
        monkeypatch.setattr(timezone, "now", lambda: datetime(2026, 3, day, 22, 30, tzinfo=UTC))

    with monkeypatch.context() as monkeypatch:
        at(1)
        call(pupil, "sum", "H3 T4", 8, 7)
        at(2)
        backup = download(as_teacher)
        at(3)
        newcomer = Pupil.objects.create(
            classroom=make_classroom(teacher, "<3-Б>"), given_name="Єва"
        )
        call(newcomer, "sum", "H3 T4", 7)
        call(newcomer, "sum", "H3 T5", 9, 8)
    page = as_teacher.get(offer(as_teacher, file=backup)).text
    assert "made on 3 March 2026, 00:30." in page, "by the clock in Kyiv"
    assert re.findall(r'"row">(.*?)</th><td>(.*?)</td><td>(.*?)</td>', page) == [
        ("Classes", "2-А", ANY),
        ("Pupils", "1", "2"),
        ("Answers", "1", "3"),
        ("Last answer", "2 March 2026, 00:30", "4 March 2026, 00:30"),
        ("Teachers", "1", "1"),
    ]
    assert "&lt;3-Б&gt;" in page
    assert "2 answers were given after this backup" in page
    assert "<strong>teacher</strong>" in page


def test_a_restore_is_undone_by_the_automatic_backup_that_it_made(as_teacher, teacher, pupil):
    name = automatic.keep("daily").name
    pupil.delete()
    assert name in as_teacher.get(reverse("laptop")).text
    as_teacher.post(offer(as_teacher, automatic=name), {"restore": ""})
    assert Pupil.objects.exists()
    [kept] = [each for each in automatic.backups() if each.label == "before a restore"]
    as_teacher.force_login(teacher)
    as_teacher.post(offer(as_teacher, automatic=kept.path.name), {"restore": ""})
    assert not Pupil.objects.exists()


def test_cancelling_changes_nothing_and_removes_the_file(as_teacher, pupil, data_dir):
    question = offer(as_teacher, file=download(as_teacher))
    pupil.delete()
    assert len(waiting_files(data_dir)) == 1
    assert "Nothing was changed" in as_teacher.post(question, follow=True).text
    assert (waiting_files(data_dir), Pupil.objects.exists()) == ([], False)


@pytest.mark.parametrize(("minutes", "files"), [(29, 1), (31, 0), (-60, 0)])
def test_a_forgotten_file_is_tidied_away(as_teacher, data_dir, monkeypatch, minutes, files):
    offer(as_teacher, file=download(as_teacher))
    then = timezone.now() + timedelta(minutes=minutes)
    monkeypatch.setattr(timezone, "now", lambda: then)
    call_command("tidy")
    assert len(waiting_files(data_dir)) == files


def test_a_page_left_open_does_not_confirm_a_later_file(as_teacher, pupil, data_dir):
    first, _second = (offer(as_teacher, file=download(as_teacher)) for _tab in range(2))
    pupil.delete()
    assert "no longer waiting" in as_teacher.post(first, {"restore": ""}, follow=True).text
    assert (len(waiting_files(data_dir)), Pupil.objects.exists()) == (1, False)


def test_only_the_first_teacher_at_the_laptop_sees_or_confirms_a_backup(
    as_teacher, client, other_teacher
):
    question = offer(as_teacher, file=download(as_teacher))
    client.force_login(other_teacher)
    assert client.get(question).status_code == 404
    assert as_teacher.post(question, {"restore": ""}, REMOTE_ADDR="192.168.1.20").status_code == 404


def test_the_page_after_a_restore_opens_again_but_only_on_the_laptop(as_teacher, client):
    url = reverse("laptop_restored")
    assert client.get(url).status_code == 404, "nothing is restored yet"
    as_teacher.post(offer(as_teacher, file=download(as_teacher)), {"restore": ""})
    page = client.post(reverse("set_language"), {"language": "uk", "next": url}, follow=True)
    assert 'href="/teacher/sign-in/"' in page.text
    assert client.get(url, REMOTE_ADDR="192.168.1.20").status_code == 404


def test_a_file_and_an_automatic_backup_together_are_refused(as_teacher):
    form = {"file": download(as_teacher), "automatic": automatic.keep("daily").name}
    assert "not both" in as_teacher.post(reverse("laptop_restore"), form).text


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ({}, "Choose the backup"),
        ({"automatic": "../secret_key"}, "Choose the backup"),
        ({"file": b""}, "damaged"),
        ({"file": bytes(7_000_000)}, "damaged"),
    ],
    ids=["nothing", "another file", "empty", "larger than other requests"],
)
def test_a_restore_that_cannot_be_done_says_why(as_teacher, pupil, data_dir, form, cause):
    if "file" in form:
        form = {"file": SimpleUploadedFile("backup.zip", form["file"])}
    assert cause in as_teacher.post(reverse("laptop_restore"), form, follow=True).text
    assert (waiting_files(data_dir), Pupil.objects.exists()) == ([], True)
