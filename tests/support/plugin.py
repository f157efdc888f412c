"""What every test run needs before its first page is rendered."""

import pytest

from divozviri_site import bundles


@pytest.fixture(scope="session", autouse=True)
def _static_files():
    bundles.collect_if_changed()
