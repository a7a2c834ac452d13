"""Fixtures for every test. Nothing starts until a test asks for it."""

import signal
from contextlib import ExitStack

import pytest

from tests.support.api import Api
from tests.support.database import any_postgres, fresh_database, postgres_of_its_own
from tests.support.server import Server


def pytest_configure():
    # Like Ctrl-C, SIGTERM then runs the teardowns, and leaves no server behind.
    signal.signal(signal.SIGTERM, signal.default_int_handler)


@pytest.fixture(scope="session")
def postgres_url():
    with any_postgres() as url:
        yield url


@pytest.fixture
def new_database(postgres_url):
    """Each call gives the URL of another empty database."""
    with ExitStack() as databases:
        yield lambda: databases.enter_context(fresh_database(postgres_url))


@pytest.fixture
def database_url(new_database):
    """An empty database, not yet migrated."""
    return new_database()


@pytest.fixture
def own_postgres():
    """A running PostgreSQL with `url`, `crash()`, `freeze()`, `thaw()`, `stop()` and `start()`."""
    with postgres_of_its_own() as postgres:
        yield postgres


@pytest.fixture(scope="session")
def server(postgres_url):
    """One server for all tests that leave it as they found it: limits off, no bot delay."""
    with fresh_database(postgres_url) as url, Server(database_url=url) as shared:
        yield shared.start()


@pytest.fixture
def api(server):
    with Api(server.url) as client:
        yield client


@pytest.fixture
def start_server(request, database_url):
    """Starts a server for this test alone: limits off and no bot delay, unless flags say so.

    Without a URL it uses the test's `database_url`, so two calls make two nodes.
    """
    if "own_postgres" in request.fixturenames:
        request.getfixturevalue("own_postgres")  # Set up first, so that it outlives the servers.
    default_url = database_url

    with ExitStack() as servers:

        def start(*flags, database_url=None, **options):
            server = Server(*flags, database_url=database_url or default_url, **options)
            return servers.enter_context(server).start()

        yield start
