"""Tablets in a classroom with bad Wi-Fi. Each does what its page and ``connection.js`` tell it to.

A child sees only the page, and is known to the test by the name that they have tapped.
"""

import re
from html import unescape

from django.utils.html import strip_tags

from benchmarks.driver.screen import Screen
from lessons.play.models import Seat

HTMX = {"HX-Request": "true"}
POLL = re.compile(r'hx-get="([^"]+)"\s+hx-trigger="every (\d+)s"')
ACTION = re.compile(r'hx-post="([^"]+)"')
INVITATION = re.compile(r'href="([^"]+)">\s*<svg.*?Your table is ready', re.S)
COVER = re.compile(r'cover" href="([^"]+)".*?I am ([^<\n]+)', re.S)
SNATCHER = re.compile(r'href="([^"]+cover=snatch)">.*?</span> ([^<\n]+)', re.S)


class Tablet:
    def __init__(self, client, holder, lesson):
        self.client, self.holder, self.lesson, self.chance = client, holder, lesson, lesson.chance
        self.unsent, self.offline_until = None, 0
        self.open("/home/")

    @property
    def is_online(self):
        return self.lesson.second >= self.offline_until

    @property
    def is_at_a_table(self):
        return bool(re.match(r"/play/\d+/\d/", self.path))

    @property
    def has_finished(self):
        is_over = 'id="result"' in self.html or "This game is over" in self.html
        # A child who was away for the whole game is still on the home page.
        return (is_over or not self.is_at_a_table) and not (self.unsent or self.invitation)

    @property
    def text(self):
        return " ".join(strip_tags(self.html).split())

    @property
    def invitation(self):
        found = INVITATION.search(self.word)
        return found and found[1]

    @property
    def screen(self):
        table, number = self.path.split("/")[2:4]
        return Screen(self.html, Seat.objects.get(table=table, number=number).league)

    def open(self, address, form=None):
        if form is None:
            page = self.client.get(address, follow=True)
        else:
            page = self.client.post(address, form, follow=True)
        self.path = page.redirect_chain[-1][0] if page.redirect_chain else address
        self._show(page)

    def send(self, form):
        self.unsent = unescape(ACTION.search(self.html)[1]), form
        self.tick()

    def tick(self):
        """Repeat what is unsent, or else poll."""
        if self.unsent:
            return self._repeat()
        for address, seconds in POLL.findall(self.html):
            is_due = self.lesson.second - self.polled.get(seconds, self.drawn) >= int(seconds)
            if is_due and self.is_online:
                self.polled[seconds] = self.lesson.second
                if self._poll(unescape(address)):
                    break
        return None

    def _poll(self, address):
        page = self.client.get(address, headers=HTMX)
        if page.status_code == 204:
            return False
        if "invitation" in address and page.content:
            self.html, self.word = self.html.replace(self.word, page.text), page.text
        else:
            self._take(page)
        return True

    def _repeat(self):
        if self.is_online or self.chance.random() < 0.1:
            page = self.client.post(*self.unsent, headers=HTMX)
            if self.chance.random() < 0.15:
                page = self.client.post(*self.unsent, headers=HTMX)
                self.lesson.met["double tap"] += 1
            # With no connection, it is the response that was lost.
            if self.is_online:
                self.unsent = None
                self._take(page)

    def _take(self, page):
        if "HX-Refresh" in page or "HX-Redirect" in page:
            self.open(page.get("HX-Redirect", self.path))
        else:
            self._show(page)

    def _show(self, page):
        assert page.status_code == 200
        self.html, self.drawn, self.polled = page.text, self.lesson.second, {}
        word = re.search(r'<div class="invitation".*?</div>', self.html, re.S)
        self.word = word[0] if word else ""
