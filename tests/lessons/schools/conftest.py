import pytest

from lessons.accounts.models import Role, School
from tests.support.cast import make_teacher
from tests.support.heads import client_for


@pytest.fixture
def as_head(head):
    return client_for(head)


@pytest.fixture
def as_other(other_teacher):
    return client_for(other_teacher)


@pytest.fixture
def outsider(teacher):
    """The head of another school."""
    return make_teacher("outsider", role=Role.HEAD, school=School.objects.create())
