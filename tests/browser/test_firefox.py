"""A pupil's day in the system's Firefox, or in an older one that FIREFOX names."""

import os
from pathlib import Path

import pytest
from marionette_driver import By, Wait, errors

from lessons.answers.models import Answer, Question
from lessons.curriculum.answering import written
from lessons.journey.models import Sitting
from lessons.play.match import Match, seats_at
from tests.support.browsing import LAPTOP, NETBOOK, SCREENSHOTS, TABLET
from tests.support.firefox import PATIENCE_SECONDS, find_firefox, running_firefox
from tests.support.fit import MEASURE, one_screen_pages
from tests.support.phones import link_on

pytestmark = [pytest.mark.browser, pytest.mark.one_database]
OLDEST_WITH_SCRIPT = 74
NARROWEST_WINDOW = 500, 640


@pytest.fixture
def firefox(tmp_path, site_url, transactional_db):
    if not find_firefox():
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("This test needs Firefox on PATH (Debian: apt install firefox-esr), or FIREFOX.")
    with running_firefox(tmp_path) as firefox:
        yield firefox


def resize(firefox, width, height):
    """The window's own bars come and go, so it is put right until the page has the size."""

    def has_the_size(_firefox):
        across, down = firefox.execute_script("return [innerWidth, innerHeight]")
        window = firefox.window_rect
        firefox.set_window_rect(
            width=window["width"] + width - across, height=window["height"] + height - down
        )
        return (across, down) == (width, height)

    Wait(firefox, PATIENCE_SECONDS, 0.3).until(has_the_size, message=f"Not {width}×{height}")


class Hands:
    """They tap the keypad where there is one, and else type."""

    def __init__(self, firefox):
        self.firefox, self.calls = firefox, 0

    def until(self, condition, message=""):
        # A page may be on its way out, or have a shield where it was last tapped.
        passing = errors.MarionetteException
        wait = Wait(self.firefox, PATIENCE_SECONDS, 0.02, ignored_exceptions=passing)
        wait.until(condition, message=message)

    def all(self, selector):
        return self.firefox.find_elements(By.CSS_SELECTOR, selector)

    def find(self, selector):
        return self.firefox.find_element(By.CSS_SELECTOR, selector)

    def tap(self, selector):
        self.until(lambda _: self.find(selector).click() or True, message=f"Cannot tap {selector}")

    def go_on(self, *selectors, then=""):
        """Tap these, and ``then`` if it is still there, and wait for the next screen."""
        self.firefox.execute_script("document.querySelector('main > *').dataset.old = ''")
        for selector in selectors:
            self.tap(selector)
        if then and self.all(f"[data-old] ~ * {then}"):
            self.tap(then)
        has_come = """return document.readyState === "complete"
          && !document.querySelector("[data-old], .htmx-request, .htmx-settling")"""
        self.until(lambda firefox: firefox.execute_script(has_come))

    def sign_in(self, pupil):
        self.go_on(f".names [href$='/{pupil.pk}/']")
        *first, last = (f"button[value={picture}]" for picture in pupil.pictures.split())
        for picture in first:
            (self.tap if self.all(".has-script") else self.go_on)(picture)
        self.go_on(last)

    def answer(self):
        question = Question.objects.get(pk=self.find("[name=question]").get_property("value"))
        right = written(question.task.right)
        if self.all(".has-script"):
            for key in right:
                self.tap(f"[data-key='{key}']")
        else:
            self.find("#typed").send_keys(right)
        self.go_on("#go")
        self.calls += 1

    def move(self):
        if cued := self.all(".cued input"):
            verb = self.find("#move [name=do]").get_property("value")
            cards = [box.get_property("value") for box in cued]
        else:
            game = Match(seats_at(Sitting.objects.latest("pk").seat.table_id)).game
            verb, *cards = str(game.legal_moves(0)[0]).split()
        boxes = (f"[name=card][value='{card}']:not(:checked)" for card in cards)
        self.go_on(*boxes, then=f"#do-{verb}")

    def finish_the_sitting(self):
        while not self.all(".medal"):
            if self.all("#typed"):
                self.answer()
            elif self.all("#move"):
                self.move()
            else:
                self.go_on(".panel .main")


def test_a_pupil_signs_in_and_has_a_whole_day_with_some_practice(firefox, site_url, pupil):
    resize(firefox, *TABLET)
    firefox.navigate(f"{site_url}/class/?code={pupil.classroom.code}")
    hands = Hands(firefox)
    version = int(firefox.session_capabilities["browserVersion"].split(".")[0])
    assert bool(hands.all(".has-script")) == (version >= OLDEST_WITH_SCRIPT)
    hands.sign_in(pupil)
    for button in "Make a creature", "Show what", "Hold the Line":
        assert button in hands.find("#next").text
        hands.go_on("#next")
        hands.finish_the_sitting()
    assert hands.find("#next").text == "See you tomorrow"

    firefox.navigate(f"{site_url}/home/")
    before = Answer.objects.count()
    hands.go_on("[name=kind][value=practice] ~ button")
    hands.finish_the_sitting()
    assert Sitting.objects.latest("pk").kind == "practice"
    assert 0 < before < Answer.objects.count() == hands.calls
    assert not Answer.objects.filter(is_right=False).exists()


def test_a_reload_with_no_server_waits_and_the_typed_answer_comes_back(firefox, new_server):
    server = new_server(migrated=True)
    link = link_on(server)
    server.start()
    hands = Hands(firefox)
    firefox.navigate(f"{server.url}{link}")
    if not hands.all(".has-script"):
        pytest.skip("With plain forms there is no waiting page.")
    hands.go_on("[name=child]")
    hands.go_on("[name=kind][value=practice] ~ button")
    hands.tap("[data-key='7']")
    firefox.execute_async_script("navigator.serviceWorker.ready.then(() => arguments[0]())")
    server.kill()
    # Marionette's own refresh is a forced one, which goes past any worker.
    firefox.execute_script("location.reload()")
    hands.until(lambda _: hands.all("#waiting"))
    assert "No connection" in hands.find("#waiting").text
    assert hands.find("#waiting").value_of_css_property("text-align") == "center"
    server.start()
    hands.until(lambda _: hands.find("#typed").get_property("value") == "7")


@pytest.mark.long
def test_every_one_screen_page_fits(firefox, site_url, as_pupil, pupil, classmate):
    pages = one_screen_pages(as_pupil, pupil, classmate, ["uk"])
    firefox.navigate(site_url)
    firefox.timeout.script = PATIENCE_SECONDS
    measure = f"return ({MEASURE})(arguments[0])"
    faults = {}
    for width, height in NARROWEST_WINDOW, TABLET, NETBOOK, LAPTOP:
        resize(firefox, width, height)
        found = firefox.execute_script(measure, [pages])
        faults |= {f"{width}×{height} {where}": what for where, what in found.items()}
        for name in pages if SCREENSHOTS else ():
            firefox.execute_script(measure, [{name: pages[name]}])
            picture = firefox.screenshot(format="binary")
            Path(SCREENSHOTS, f"firefox-{width}-{name}.png").write_bytes(picture)
    assert faults == {}
