import pytest

from tests.support.networks import class_wifi


@pytest.fixture
def hosts():
    """The laptop, at which the test runs, and a tablet."""
    with class_wifi() as both:
        yield both
