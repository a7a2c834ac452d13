"""Fixtures for every test. Nothing starts until a test asks for it."""

import gc
import signal
from contextlib import ExitStack

import pytest

from tests.api.nodes import Node
from tests.support.api import Api
from tests.support.database import (
    any_postgres,
    fresh_database,
    migrated_template,
    postgres_of_its_own,
)
from tests.support.server import Server

pytest_plugins = ["tests.support.seeds"]

# A test is slow if it is in one of these folders, has one of these things for itself, or is one
# for every `operation`.
SLOW_FOLDERS = {"clients", "examples", "faults", "operations", "record", "web"}
SLOW_FIXTURES = {"browser", "own_postgres", "database_url", "empty_database", "node", "operation"}
# Workers take a file at a time. The longest go first, so that none is left to run alone.
FIRST_FOLDERS = [
    "openapi",
    "faults",
    "clients",
    "web",
    "operations",
    "record",
    "examples",
    "released",
    "games",
]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name in SLOW_FOLDERS or SLOW_FIXTURES.intersection(item.fixturenames):
            item.add_marker("slow")
    places = {name: place for place, name in enumerate(FIRST_FOLDERS)}
    items.sort(key=lambda item: places.get(item.path.parent.name, len(places)))


def pytest_collection_finish():
    # What is loaded by now lives to the end, so no collection of garbage need look at it again.
    gc.freeze()


def pytest_configure():
    # Like Ctrl-C, SIGTERM then runs the teardowns, and leaves no server behind.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # `nohup` and `&` ignore these, and so would every node that a test sends them to.
    for each in (signal.SIGHUP, signal.SIGINT):
        if signal.getsignal(each) is signal.SIG_IGN:
            signal.signal(each, lambda *_: None)


@pytest.fixture(scope="session")
def postgres_url():
    with any_postgres() as url:
        yield url


@pytest.fixture(scope="session")
def migrated_database(postgres_url):
    """`with migrated_database() as url` is a new database, with the schema and nothing in it."""
    with migrated_template(postgres_url) as copy:
        yield copy


@pytest.fixture
def database_url(migrated_database):
    with migrated_database() as url:
        yield url


@pytest.fixture
def start_node(database_url):
    """Starts a node for this test alone, on the test's `database_url`."""
    with ExitStack() as nodes:
        yield lambda **settings: nodes.enter_context(Node(database_url, **settings))


@pytest.fixture
def empty_database(postgres_url):
    """The URL of a database that has never been migrated."""
    with fresh_database(postgres_url) as url:
        yield url


@pytest.fixture
def own_postgres():
    """A running PostgreSQL with `url`, `crash()`, `freeze()`, `thaw()`, `stop()` and `start()`."""
    with postgres_of_its_own() as postgres:
        yield postgres


@pytest.fixture(scope="session")
def server(migrated_database):
    """One server for all tests that leave it as they found it: limits off, no bot delay."""
    with migrated_database() as url, Server(database_url=url) as shared:
        yield shared.start()


@pytest.fixture
def api(server):
    with Api(server.url) as client:
        yield client


@pytest.fixture
def ana(api):
    return api.player("Ana")


@pytest.fixture
def beto(api):
    return api.player("Beto")


@pytest.fixture
def caro(api):
    return api.player("Caro")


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
