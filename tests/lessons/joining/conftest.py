import pytest

from tests.support.cast import make_teacher
from tests.support.joining import OLHA, PUBLIC_URL


@pytest.fixture
def _with_mail(settings, db):
    settings.PUBLIC_URL, settings.HAS_MAIL, settings.SIGN_UP = PUBLIC_URL, True, True


@pytest.fixture
def olha(db):
    return make_teacher("olha", email=OLHA)
