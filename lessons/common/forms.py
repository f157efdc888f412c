"""What the adults' forms share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest, QueryDict
from django.utils.http import url_has_allowed_host_and_scheme


class Form(forms.Form):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.label_suffix = ""


def posted(request: HttpRequest) -> QueryDict | None:
    """What to bind a form to. An empty POST is still a try, and gets its errors."""
    return request.POST if request.method == "POST" else None


def own_path(wanted: str) -> str:
    """A form's ``next``, if it is a path on this site."""
    is_ours = url_has_allowed_host_and_scheme(wanted, allowed_hosts=None)
    return wanted if is_ours and wanted.startswith("/") and wanted.isprintable() else ""


@contextmanager
def refusals_on(form: forms.BaseForm) -> Iterator[None]:
    """Show a use case's refusal on the form, and go on after the block."""
    try:
        yield
    except ValidationError as refusal:
        form.add_error(None, refusal)
