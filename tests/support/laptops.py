"""The teacher at a laptop's real server: plain forms, uploads and downloads, over HTTP."""

import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import chain
from urllib.parse import urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import tinyhtml5
from django.core.files.base import ContentFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.support.servers import PATIENCE, is_listening, wait_until


@dataclass(frozen=True)
class Page:
    url: str
    content: bytes

    @property
    def text(self):
        return self.content.decode()

    def form_with(self, name):
        """Where the form with such a field or button is sent, and what is filled in already."""
        page = tinyhtml5.parse(self.text, namespace_html_elements=False)
        form = next(f for f in page.iter("form") if f.find(f".//*[@name='{name}']") is not None)
        fields = defaultdict(list)
        for area in form.iter("textarea"):
            fields[area.get("name")].append(area.text or "")
        for field in form.iterfind(".//input[@name]"):
            is_ticked = "checked" in field.attrib
            if is_ticked or field.get("type") not in ("checkbox", "radio"):
                fields[field.get("name")].append(field.get("value", "on" if is_ticked else ""))
        for select in form.iter("select"):
            chosen = next(chain(select.iterfind(".//option[@selected]"), select.iter("option")))
            fields[select.get("name")].append(chosen.get("value"))
        return urljoin(self.url, form.get("action", "")), fields


class TeacherAtLaptop:
    def __init__(self, server):
        self.server = server
        self._browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
        self._browser.addheaders = [("Accept-Language", "en")]

    def get(self, path):
        return self._open(Request(urljoin(self.server.url, path)))

    def submit(self, page, **typed):
        url, fields = page.form_with(next(iter(typed)))
        return self._post(url, fields | typed)

    def sign_in(self, username, password):
        page = self.submit(self.get("/teacher/sign-in/"), username=username, password=password)
        assert "sign-in" not in page.url

    def open_network(self):
        self._and_wait_for_the_restart(self.get("/laptop/"), open="")

    def close_network(self):
        self._and_wait_for_the_restart(self.get("/laptop/"), close="")

    def address_shown(self):
        shown = re.search('<p class="address">(.*?)/</p>', self.get("/laptop/").text)
        return shown and shown[1]

    def download_backup(self):
        _url, fields = self.get("/laptop/").form_with("csrfmiddlewaretoken")
        return self._post(f"{self.server.url}/laptop/backup/", fields).content

    def restore(self, backup):
        question = self.submit(self.get("/laptop/"), file=ContentFile(backup, "backup.zip"))
        assert "The backup is restored" in self._and_wait_for_the_restart(question, restore="").text

    def _and_wait_for_the_restart(self, page, **button):
        before = self.server.output.count("starts again")
        page = self.submit(page, **button)
        wait_until(lambda: self.server.output.count("starts again") > before, "it starts again")
        wait_until(lambda: is_listening(self.server.port), "it listens")
        return page

    def _post(self, url, fields):
        body = encode_multipart(BOUNDARY, fields)
        return self._open(Request(url, body, {"Content-Type": MULTIPART_CONTENT}))

    def _open(self, request):
        with self._browser.open(request, timeout=PATIENCE) as response:
            return Page(response.url, response.read())
