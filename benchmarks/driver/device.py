"""One browser: a kept-alive connection and its cookies.

Written on bare streams because the driver shares its cores with the server, and a full HTTP client
costs more for each request than the floor's view does.
"""

import asyncio
import gzip
import ssl
import time
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode, urlsplit

# As long as the pages wait before they say that the connection is lost.
TIMEOUT = 8
LOST = (OSError, EOFError)


class ServerError(OSError):
    """An answer in the 500s."""


@dataclass(frozen=True)
class Page:
    path: str
    status: int
    headers: dict[str, str]
    text: str
    seconds: float


class Device:
    def __init__(self, url: str, language: str = "uk", tls: ssl.SSLContext | None = None) -> None:
        self.url, self.language, self._tls = url, language, tls
        self.cookies: dict[str, str] = {}
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def get(self, path: str, *, htmx: bool = False) -> Page:
        return await self._follow(await self.send("GET", path, htmx=htmx))

    async def post(self, path: str, form: dict[str, Any], *, htmx: bool = False) -> Page:
        token = {} if htmx else {"csrfmiddlewaretoken": self.cookies["csrftoken"]}
        return await self._follow(await self.send("POST", path, form | token, htmx=htmx))

    async def send(
        self, method: str, path: str, form: dict[str, Any] | None = None, *, htmx: bool = False
    ) -> Page:
        """One request, and its response whatever the status. A 307 asks for it once more."""
        body = urlencode(form or {}, doseq=True).encode()
        while (page := await self._send(method, path, body, htmx)).status == 307:
            path = page.headers["location"]
        return page

    def another_connection(self) -> "Device":
        """The same browser, for a request that goes beside the page's others."""
        other = Device(self.url, self.language, self._tls)
        other.cookies = self.cookies
        return other

    def disconnect(self) -> None:
        if self._streams:
            self._streams[1].close()
        self._streams = None

    async def _follow(self, page: Page) -> Page:
        onward = page.headers.get("location") or page.headers.get("hx-redirect")
        if onward:
            return await self.get(onward)
        if page.status >= 500:
            raise ServerError(f"{page.status} at {page.path}")
        if page.status >= 400:
            raise RuntimeError(f"{page.status} at {page.path}")
        return page

    async def _send(self, method: str, path: str, body: bytes, htmx: bool) -> Page:
        started = time.perf_counter()
        try:
            async with asyncio.timeout(TIMEOUT):
                reader, writer = await self._connect()
                writer.write(self._head(method, path, len(body), htmx) + body)
                status, headers = self._parse(await reader.readuntil(b"\r\n\r\n"))
                content = await _read_body(reader, headers)
        except BaseException:
            self.disconnect()
            raise
        seconds = time.perf_counter() - started
        if headers.get("content-encoding") == "gzip":
            content = gzip.decompress(content)
        return Page(path, status, headers, content.decode(errors="replace"), seconds)

    async def _connect(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        if not self._streams or self._streams[0].at_eof():
            self.disconnect()
            address = urlsplit(self.url)
            self._streams = await asyncio.open_connection(
                address.hostname, address.port, ssl=self._tls
            )
        return self._streams

    def _head(self, method: str, path: str, length: int, htmx: bool) -> bytes:
        lines = [
            f"{method} {path} HTTP/1.1",
            f"Host: {self.url.partition('//')[2]}",
            f"Origin: {self.url}",
            f"Accept-Language: {self.language}",
            "Accept-Encoding: gzip",
            "Content-Type: application/x-www-form-urlencoded",
            f"Content-Length: {length}",
            "Cookie: " + "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
        ]
        if htmx:
            lines += ["HX-Request: true", f"X-CSRFToken: {self.cookies.get('csrftoken')}"]
        return "\r\n".join([*lines, "", ""]).encode()

    def _parse(self, head: bytes) -> tuple[int, dict[str, str]]:
        first, *lines = head.decode("latin-1").strip().split("\r\n")
        headers = {}
        for line in lines:
            name, _, value = line.partition(":")
            headers[name.lower()] = value.strip()
            if name.lower() == "set-cookie":
                cookie, _, content = value.partition(";")[0].strip().partition("=")
                self.cookies[cookie] = content
        return int(first.split()[1]), headers


async def _read_body(reader: asyncio.StreamReader, headers: dict[str, str]) -> bytes:
    if headers.get("transfer-encoding") != "chunked":
        return await reader.readexactly(int(headers.get("content-length", 0)))
    body = b""
    while size := int(await reader.readuntil(b"\r\n"), 16):
        body += (await reader.readexactly(size + 2))[:-2]
    await reader.readexactly(2)
    return body
