import io
from types import SimpleNamespace

import ifaddr
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from divozviri_site.backups import automatic
from divozviri_site.serving import greeting, network, switch
from lessons.classrooms.models import Pupil

ACTIONS = ["laptop_network", "laptop_backup", "laptop_restore"]


@pytest.fixture
def adapters(monkeypatch):
    """This computer's network adapters, as {name: address}."""
    addresses = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "Wi-Fi": "192.168.1.5"}

    def get_adapters():
        return [
            SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=address, is_IPv4=True)])
            for name, address in addresses.items()
        ]

    monkeypatch.setattr(ifaddr, "get_adapters", get_adapters)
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


def test_a_downloaded_backup_can_be_uploaded_again(as_teacher, pupil):
    backup = io.BytesIO(as_teacher.post(reverse("laptop_backup")).getvalue())
    pupil.delete()
    before = switch.read()
    response = as_teacher.post(reverse("laptop_restore"), {"file": backup, "is_sure": "on"})
    assert "The backup is restored" in response.text
    assert Pupil.objects.get().given_name == "Мар’яна"
    assert switch.read() != before, "the workers are asked to start again"


def test_an_automatic_backup_is_restored_by_its_name(as_teacher, pupil):
    name = automatic.keep("daily").name
    pupil.delete()
    assert name in as_teacher.get(reverse("laptop")).text
    as_teacher.post(reverse("laptop_restore"), {"automatic": name, "is_sure": "on"})
    assert Pupil.objects.exists()


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ({"is_sure": "on"}, "Choose the backup"),
        ({"is_sure": "on", "automatic": "../secret_key"}, "Choose the backup"),
        ({"file": b"PK"}, "Tick the box"),
        ({"is_sure": "on", "file": b""}, "damaged"),
        ({"is_sure": "on", "file": bytes(7_000_000)}, "damaged"),
    ],
    ids=["nothing", "another file", "unsure", "empty", "larger than other requests"],
)
def test_a_restore_that_cannot_be_done_says_why(as_teacher, pupil, form, cause):
    if "file" in form:
        form = form | {"file": SimpleUploadedFile("backup.zip", form["file"])}
    assert cause in as_teacher.post(reverse("laptop_restore"), form).text
    assert Pupil.objects.exists()
