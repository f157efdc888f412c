import pytest

from divozviri_site import data_folder


@pytest.fixture
def data_dir(settings, tmp_path, transactional_db):
    """A data folder of the test's own, with a database that can be backed up and replaced."""
    settings.DATA_DIR = tmp_path / "data"
    data_folder.create(settings.DATA_DIR)
    return settings.DATA_DIR
