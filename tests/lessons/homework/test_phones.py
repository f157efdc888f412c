"""What a child's link does on a phone, and what it must not."""

from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from lessons.classrooms import classes
from lessons.classrooms.models import Pupil
from lessons.homework.phones import COOKIE, MOST_CHILDREN
from lessons.play.models import Table
from lessons.play.unseated import pupils_to_seat
from lessons.reports.live import State, presence_in
from lessons.tables import class_tables
from tests.support.cast import call, client_of
from tests.support.families import home_device, make_family, parents_device
from tests.support.journeys import take_a_step
from tests.support.phones import link_of, phone_of, tiles_on
from tests.support.reports import at, get, section

NEW = {"game": "hold_the_line", "league": "sum", "players": 2}


@pytest.fixture
def later(monkeypatch):
    def wait(**span):
        then = timezone.now() + timedelta(**span)
        monkeypatch.setattr(timezone, "now", lambda: then)

    return wait


def first_page(phone):
    return phone.get("/", follow=True)


def start_of(phone, manifest="/app.webmanifest"):
    return phone.get(manifest).json()["start_url"]


def test_one_tap_opens_the_day_and_the_answers_are_the_childs(pupil):
    phone = phone_of(pupil)
    take_a_step(phone)
    assert pupil.answers.exists()
    assert pupil.classroom.code not in str(phone.cookies)


def test_a_preview_is_no_presence_signs_nobody_out_and_shows_no_name(
    as_teacher, pupil, classmate, later
):
    tablet, address = client_of(classmate), link_of(pupil).get_absolute_url()
    seen = dict(Pupil.objects.values_list("pk", "last_seen"))
    later(minutes=2)
    for device in Client(), tablet, as_teacher:
        page = device.get(address)
        assert tiles_on(page) == [pupil.given_name]
        assert pupil.given_name not in page.text.partition("</head>")[0]
        assert page["Referrer-Policy"] == "strict-origin"
        assert COOKIE not in device.cookies
    assert dict(Pupil.objects.values_list("pk", "last_seen")) == seen
    assert classmate.given_name in tablet.get("/home/").text
    assert as_teacher.get("/classes/").status_code == 200


def test_done_home_and_ten_idle_minutes_all_lead_to_the_tiles(pupil, stranger, later):
    phone, both = phone_of(pupil, stranger), [pupil.given_name, stranger.given_name]
    assert first_page(phone).wsgi_request.path == "/home/"
    assert tiles_on(phone.post("/done/", follow=True)) == both
    assert tiles_on(first_page(phone)) == both
    day = phone.post("/homework/", {"child": link_of(pupil).pk}, follow=True)
    assert (pupil.given_name in day.text, stranger.given_name in day.text) == (True, False)
    later(minutes=11)
    assert tiles_on(phone.get("/home/", follow=True)) == both
    assert "Class code" in phone.get("/?anew").text


def test_a_tile_opens_only_a_child_whom_the_phone_remembers(pupil, classmate):
    phone = phone_of(pupil)
    phone.post("/done/")
    for address in "/homework/", link_of(pupil).get_absolute_url():
        for child in link_of(classmate).pk, "", "\0":
            assert phone.post(address, {"child": child}).status_code == 200
    assert phone.get("/home/").status_code == 302


def test_a_garbled_cookie_is_a_phone_that_remembers_nobody(client, pupil):
    client.cookies[COOKIE] = f'{{"tokens": ["{link_of(pupil).token}"]}}'
    assert "remembers no child" in client.get("/homework/").text


def test_the_first_child_gives_way_on_a_phone_that_is_full(classroom):
    children = [classroom.pupils.create(given_name="Дитина") for _ in range(MOST_CHILDREN + 1)]
    phone = phone_of(*children)
    assert phone.get("/homework/").context["links"] == [link_of(each) for each in children[1:]]
    assert len(tiles_on(Client().get(start_of(phone), follow=True))) == MOST_CHILDREN


def test_a_forgotten_child_is_signed_out_and_the_icon_does_not_bring_them_back(pupil, stranger):
    phone = phone_of(stranger, pupil)
    icon, forget = start_of(phone), reverse("homework:forget", args=[link_of(pupil).pk])
    assert pupil.given_name in phone.get(forget).text
    assert pupil.given_name not in Client().get(forget, follow=True).text
    assert tiles_on(phone.post(forget, follow=True)) == [stranger.given_name]
    assert tiles_on(phone.get(icon, follow=True)) == [stranger.given_name]
    phone_of(pupil, phone=phone).post("/done/")
    assert len(tiles_on(phone.get(icon, follow=True))) == 2


def test_an_icon_with_cookies_of_its_own_has_the_phones_children(pupil, stranger):
    """As on iOS. The second link has been opened, and not yet tapped."""
    manifest = reverse("homework:link_manifest", args=[link_of(stranger).token])
    app = Client()
    page = app.get(start_of(phone_of(pupil), manifest), follow=True)
    assert tiles_on(page) == [pupil.given_name, stranger.given_name]
    assert page.wsgi_request.path == "/homework/"
    assert start_of(Client()) == "/"


def test_a_class_tablet_is_the_class_s_again_at_the_next_sign_in(pupil, classmate):
    tablet = phone_of(pupil, phone=client_of(classmate))
    tablet.get("/class/", {"code": classmate.classroom.code})
    tablet.post(f"/class/{classmate.pk}/", {"picture": classmate.pictures.split()})
    page = tablet.post("/done/", follow=True)
    assert (tiles_on(page), classmate.short_name in page.text) == ([], True)
    assert start_of(tablet) == "/"


def test_a_child_at_home_is_not_present_in_class(classroom, pupil):
    client_of(pupil)  # And walks away from the tablet.
    assert pupils_to_seat(classroom) == [pupil]
    phone_of(pupil)
    assert pupils_to_seat(classroom) == []
    assert [each.state for each in presence_in(classroom)] == [State.DONE]


def test_homework_is_no_turn_at_a_tablet(as_teacher, classroom, pupil):
    phone_of(pupil)
    call(pupil, "sum", "H1 T2", 3)
    waiting = section(get(as_teacher, "live", classroom.pk), "waiting")
    assert waiting.endswith(f"{pupil} At home: 1 answer today")
    client_of(pupil).post("/done/")
    phone_of(pupil)
    assert [each.state for each in presence_in(classroom)] == [State.DONE]


def test_a_phone_left_at_home_does_not_take_its_child_out_of_the_lesson(classroom, pupil):
    phone = phone_of(pupil)
    client_of(pupil)
    phone.post("/done/")
    assert pupils_to_seat(classroom) == [pupil]


def test_the_lesson_and_the_homework_each_have_the_daily_time(classroom, pupil):
    def is_time_up_after(minutes, device):
        for _minute in range(minutes):
            now.return_value += timedelta(minutes=1)
            device.get("/home/")
        return device.get("/home/").context["plan"].child.time_is_up

    classes.change_class(classroom, daily_minutes=5)
    with at("2026-03-20T06:00") as now:
        for first, second in (phone_of, client_of), (client_of, phone_of):
            assert not is_time_up_after(0, first(pupil))
            assert is_time_up_after(5, first(pupil))
            assert not is_time_up_after(4, second(pupil))
            assert is_time_up_after(1, second(pupil))
            now.return_value += timedelta(days=1)


def test_no_page_on_the_phone_leads_to_a_classmate(classroom, pupil, classmate):
    client_of(pupil)
    tablet = client_of(classmate)
    class_tables.seat_the_class(classroom, "hold_the_line", mixed=False)
    given = pupil.seats.get().get_absolute_url()
    tablet.post("/play/", NEW | {"kind": "live"})
    open_table, phone = Table.objects.latest("pk"), phone_of(pupil)
    pages = [
        *(phone.get(reverse(f"play:{name}"), follow=True) for name in ("together", "invitation")),
        *(phone.get(each, follow=True) for each in ("/home/", "/class/", "/play/", given)),
        phone.post(reverse("play:join", args=[open_table.pk]), follow=True),
        *(phone.post("/play/", NEW | {"kind": e}, follow=True) for e in ("live", "one_device")),
        phone.post(reverse("paper:hand_over"), follow=True),
    ]
    for page in pages:
        for sign in classmate.given_name, f'href="{given}"', "Play together", "on one device":
            assert sign not in page.text
    assert pupil.seats.count() == 1
    assert phone.post("/play/", NEW | {"kind": "solo"}, follow=True).context["seat"].pupil == pupil


def test_the_teachers_pause_does_not_stop_practice_at_home(classroom, pupil):
    phone = phone_of(pupil)
    class_tables.pause_tables(classroom, True)
    page = phone.post("/home/begin/", {"kind": "practice", "league": "sum"}, follow=True)
    assert 'id="typed"' in page.text


@pytest.mark.parametrize("is_dealt_first", [True, False])
def test_the_teachers_pause_stops_a_game_in_class_and_not_at_home(classroom, pupil, is_dealt_first):
    phone = phone_of(pupil)
    class_tables.pause_tables(classroom, not is_dealt_first)
    address = phone.post("/play/", NEW | {"kind": "solo"}).url
    class_tables.pause_tables(classroom, True)
    for device, is_stopped in (client_of(pupil), True), (phone, False):
        page = device.get(address)
        assert ('name="card"' not in page.text) == is_stopped


def test_a_link_tried_on_a_familys_own_device_hides_no_sibling(db):
    family = make_family()
    phone = phone_of(family.pupils.get(given_name="Леся"), phone=home_device(family))
    page = phone.post("/done/", follow=True).text
    assert ("Остап" in page, "Parent’s page" in page) == (True, True)


def test_a_school_link_shows_its_tile_on_a_familys_device_until_it_is_handed_over(pupil):
    family = make_family()
    phone = phone_of(pupil, phone=home_device(family))
    assert tiles_on(phone.post("/done/", follow=True)) == [pupil.given_name]
    page = parents_device(family, phone).post(reverse("families:hand_over"), follow=True)
    assert (tiles_on(page), "Остап" in page.text) == ([], True)


def test_a_familys_children_may_play_together_from_their_links(classroom, pupil):
    classes.change_class(classroom, is_family=True)
    assert phone_of(pupil).get(reverse("play:together")).status_code == 200
    assert pupils_to_seat(classroom) == [pupil]


@pytest.mark.parametrize(("language", "name"), [("en", "Divozviri"), ("uk", "Дивозвірі")])
def test_the_app_is_named_in_the_users_language(client, db, language, name):
    manifest = client.get("/app.webmanifest", headers={"accept-language": language}).json()
    assert (manifest["lang"], manifest["short_name"]) == (language, name)
