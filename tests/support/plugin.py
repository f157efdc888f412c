"""Fixtures for the site as a whole: its static files, and real servers."""

import os
from contextlib import ExitStack
from itertools import count

import pytest

from divozviri_site import bundles
from tests.support.servers import Server, fresh_postgres_database


@pytest.fixture(scope="session", autouse=True)
def _static_files():
    bundles.collect_if_changed()


@pytest.fixture
def new_server(tmp_path):
    """Make a Server, not yet started, with data of its own on the database under test."""
    numbers = count()
    with ExitStack() as cleanup:

        def make(*options, env=None, sqlite=False):
            env = dict(env or {})
            if os.environ.get("DATABASE_URL") and not sqlite and "DATABASE_URL" not in env:
                env["DATABASE_URL"] = cleanup.enter_context(fresh_postgres_database())
            server = Server(tmp_path / f"data{next(numbers)}", *options, env=env)
            cleanup.callback(server.stop)
            return server

        yield make


@pytest.fixture
def server(new_server):
    """A running `divozviri serve` with no teacher yet."""
    return new_server().start()
