"""Fixtures for the site as a whole (its static files, and real servers), and the tests' order."""

import gc
import os
import shutil
from contextlib import ExitStack
from functools import cache
from itertools import count

import pytest

from divozviri_site import bundles, data_folder
from tests.support.servers import COMMAND, Server, fresh_postgres_database

DATABASE_FIXTURES = {"db", "transactional_db", "new_server"}


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.browser)
        elif _can_differ_between_databases(item):
            item.add_marker(pytest.mark.both_databases)
    yield
    # The slow ones go first, so that no worker is left alone with one at the end.
    items.sort(key=_slow_first)


def pytest_collection_finish():
    gc.freeze()  # All that is loaded by now stays, so no collection needs to walk it again.
    gc.set_threshold(10_000)


def _can_differ_between_databases(item):
    has_one = item.get_closest_marker("django_db") or DATABASE_FIXTURES & set(item.fixturenames)
    return has_one and not item.get_closest_marker("one_database")


def _slow_first(item):
    uses = item.fixturenames
    return "browser" not in uses, "new_server" not in uses, item.path


@pytest.fixture(scope="session", autouse=True)
def _static_files():
    bundles.collect_if_changed()


@pytest.fixture(scope="session")
def prepared_server(tmp_path_factory):
    """A Server whose data is migrated and collected, once for each kind of database."""
    with ExitStack() as cleanup:

        @cache
        def prepare(on_postgres):
            url = cleanup.enter_context(fresh_postgres_database()) if on_postgres else ""
            server = Server(tmp_path_factory.mktemp("prepared") / "data", env={"DATABASE_URL": url})
            code = "from divozviri_site.serving.preparation import prepare; prepare()"
            server.run("shell", "--no-imports", "--command", code)
            (server.data_dir / data_folder.SECRET_KEY).unlink()  # Each copy makes its own.
            return server

        yield prepare


@pytest.fixture
def new_server(tmp_path, prepared_server):
    """Make a Server, not yet started, with data of its own on the database under test.

    It starts from nothing, unless `migrated` gives it a copy of what a first start leaves.
    """
    numbers = count()
    with ExitStack() as cleanup:

        def make(*options, env=None, sqlite=False, migrated=False, command=COMMAND):
            env, folder = dict(env or {}), tmp_path / f"data{next(numbers)}"
            on_postgres = bool(os.environ.get("DATABASE_URL")) and not sqlite
            like = None
            if migrated:
                original = prepared_server(on_postgres)
                shutil.copytree(original.data_dir, folder)
                like = original.env["DATABASE_URL"]
            if on_postgres and "DATABASE_URL" not in env:
                env["DATABASE_URL"] = cleanup.enter_context(fresh_postgres_database(like))
            server = Server(folder, *options, env=env, command=command)
            cleanup.callback(server.stop)
            return server

        yield make


@pytest.fixture
def server(new_server):
    """A running `divozviri serve` with no teacher yet."""
    return new_server(migrated=True).start()
