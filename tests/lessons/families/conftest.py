import pytest

from tests.support.families import home_device, make_family, parents_device


@pytest.fixture
def family(db):
    return make_family()


@pytest.fixture
def younger(family):
    return family.pupils.get(stated_age=6)


@pytest.fixture
def elder(family):
    return family.pupils.get(stated_age=9)


@pytest.fixture
def as_parent(family):
    return parents_device(family)


@pytest.fixture
def at_home(family):
    return home_device(family)
