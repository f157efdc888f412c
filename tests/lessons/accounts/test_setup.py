import pytest
from django.core.exceptions import ValidationError
from django.urls import reverse

from lessons.accounts.models import Teacher
from lessons.accounts.teachers import register, setup_path
from tests.support.cast import PASSWORD

pytestmark = pytest.mark.django_db

ACCOUNT = {"name": "Ольга Мороз", "username": " ОЛЬГА ", "password": PASSWORD, "again": PASSWORD}


def test_the_set_up_link_makes_the_first_teacher_and_signs_them_in(client):
    page = client.post(setup_path(), ACCOUNT, follow=True)
    teacher = Teacher.objects.get()
    assert (teacher.username, teacher.is_first) == ("ольга", True)
    assert "Open a new class" in page.text


def test_the_set_up_link_works_once(client):
    link = setup_path()
    client.post(link, ACCOUNT)
    assert client.post(link, ACCOUNT | {"username": "second"}).status_code == 404
    assert Teacher.objects.count() == 1
    assert setup_path() is None


def test_of_two_who_open_the_link_at_once_only_one_is_first(teacher):
    with pytest.raises(ValidationError, match="used already"):
        register("Second", "second", PASSWORD, is_first=True)


def test_a_guessed_link_makes_nobody(client):
    assert client.post(reverse("accounts:setup", args=["0" * 32]), ACCOUNT).status_code == 404
    assert not Teacher.objects.exists()


@pytest.mark.parametrize(
    ("password", "again", "cause"),
    [
        ("short", "short", "too short"),
        ("password", "password", "too common"),
        ("20261225031", "20261225031", "entirely numeric"),
        (PASSWORD, "something else", "passwords differ"),
    ],
)
def test_a_poor_password_is_refused_and_the_name_is_kept(client, password, again, cause):
    page = client.post(setup_path(), ACCOUNT | {"password": password, "again": again})
    assert cause in page.text
    assert "Ольга Мороз" in page.text
    assert not Teacher.objects.exists()
