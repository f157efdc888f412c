"""Headers that pages and static files share. The settings import this, so it imports no Django."""

from wsgiref.headers import Headers

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)


def for_a_static_file(headers: Headers, _path: str, url: str) -> None:
    """A service worker lies among the static files, and yet stands in for any page."""
    if url.startswith("/static/worker-"):
        headers["Service-Worker-Allowed"] = "/"
        headers["Content-Security-Policy"] = CONTENT_SECURITY_POLICY
