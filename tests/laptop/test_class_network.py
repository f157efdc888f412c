"""A real server on a laptop, and a tablet on another host of its Wi-Fi."""

import socket

import pytest

from benchmarks.driver.device import Device
from divozviri_site.serving import network
from tests.support.laptops import TeacherAtLaptop
from tests.support.networks import LAPTOP_ADDRESS
from tests.support.schooling import drive, enrol, pupil_at, stored_answers, teacher_at
from tests.support.servers import is_listening, listening_at, wait_until

pytestmark = pytest.mark.one_database


@pytest.fixture
def server(hosts, new_server):
    return new_server(sqlite=True, migrated=True).start()


@pytest.fixture
def school(server):
    return enrol(server, 1)


@pytest.fixture
def at_laptop(server, school):
    teacher = TeacherAtLaptop(server)
    teacher.sign_in(*school["teacher"])
    return teacher


async def practise(url, card, answers):
    player = await pupil_at(url, card)
    await player.practise(until=lambda: len(player.tally.acknowledged) == answers)
    player.device.disconnect()
    assert player.tally.errors == []
    return player.tally.acknowledged


def test_a_tablet_plays_only_while_the_network_is_open_and_never_has_the_backups(
    hosts, server, school, at_laptop
):
    _laptop, tablet = hosts
    with tablet.here():
        assert not is_listening(server.port, LAPTOP_ADDRESS)

    at_laptop.open_network()
    address = at_laptop.address_shown()
    assert address == f"http://{LAPTOP_ADDRESS}:{server.port}"

    async def open_the_laptops_page():
        await (await teacher_at(address, school["teacher"])).device.get("/laptop/")

    with tablet.here():
        answers = drive(practise(address, school["pupils"][0], 3))
        with pytest.raises(RuntimeError, match="404 at /laptop/"):
            drive(open_the_laptops_page())

    at_laptop.close_network()
    with tablet.here():
        assert not is_listening(server.port, LAPTOP_ADDRESS)
    assert stored_answers(server) == sorted(answers)


def test_a_restore_leaves_the_network_open_and_nothing_of_the_old_listener(
    hosts, server, school, at_laptop
):
    _laptop, tablet = hosts
    [card] = school["pupils"]
    at_laptop.open_network()
    address = at_laptop.address_shown()
    with tablet.here():
        kept = drive(practise(address, card, 2))
    backup = at_laptop.download_backup()
    with tablet.here():
        drive(practise(address, card, 2))
        spare_connection = socket.create_connection((LAPTOP_ADDRESS, server.port))
    [worker] = listening_at(server.port)
    old = [worker, worker.parent()]

    with spare_connection:
        at_laptop.restore(backup)

    assert [process for process in old if process.is_running()] == []
    assert stored_answers(server) == sorted(kept)
    with tablet.here():
        # A listener left over would take its share of new connections, and answer none.
        assert {drive(Device(address).get("/healthz")).text for _time in range(10)} == {"ok\n"}
        later = drive(practise(address, card, 2))
    assert stored_answers(server) == sorted(kept + later)


def test_an_adapter_gives_an_address_only_while_it_is_plugged_in(hosts):
    laptop, tablet = hosts
    wifi, cable = f"http://{LAPTOP_ADDRESS}:8000/", "http://10.1.1.5:8000/"

    def shows(*urls):
        return wait_until(lambda: set(network.class_urls(8000)) == set(urls), f"it shows {urls}", 9)

    laptop.ip(f"link add cable type veth peer name cable netns {tablet.name}")
    laptop.connect("cable", "10.1.1.5")
    tablet.ip("link set cable up")
    assert shows(wifi, cable)
    tablet.ip("link set cable down")
    assert shows(wifi)
    tablet.ip("link set wifi down")
    assert shows()


@pytest.mark.parametrize("taken_at", ["127.0.0.1", LAPTOP_ADDRESS, "0.0.0.0"])
def test_a_free_port_is_one_that_no_program_has_at_any_address(hosts, taken_at):
    assert network.free_port() == 8000
    with socket.create_server((taken_at, 8000)):
        assert network.free_port() == 8001
