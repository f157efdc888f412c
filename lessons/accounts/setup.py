"""The link that creates the first teacher. It works only while there is none."""

from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from lessons.accounts.models import Teacher


def _token() -> str:
    return salted_hmac("divozviri.setup", "first teacher", algorithm="sha256").hexdigest()[:32]


def setup_path() -> str | None:
    return None if Teacher.objects.exists() else reverse("accounts:setup", args=[_token()])


def is_setup_token(token: str) -> bool:
    return constant_time_compare(token, _token()) and not Teacher.objects.exists()
