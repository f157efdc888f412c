import pytest

from tests.support.phones import PUBLIC_URL


@pytest.fixture(autouse=True)
def _with_a_public_address(settings):
    settings.PUBLIC_URL = PUBLIC_URL
