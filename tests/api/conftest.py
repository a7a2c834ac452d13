from contextlib import ExitStack

import pytest

from tests.api.nodes import Clock, Node, migrated_database
from tests.api.stage import Stage
from tests.support.api import Api
from tests.support.server import Server


@pytest.fixture
def ana(api):
    return api.player("Ana")


@pytest.fixture
def beto(api):
    return api.player("Beto")


@pytest.fixture
def caro(api):
    return api.player("Caro")


@pytest.fixture(scope="package")
def other(server):
    """A second process on the database of `api`."""
    with Server(database_url=server.database_url) as second, Api(second.start().url) as client:
        yield client


@pytest.fixture(scope="package")
def timed(postgres_url):
    """A shared node on a database of its own, whose `clock` moves only when a test moves it."""
    with migrated_database(postgres_url) as url, Node(url, Clock()) as node:
        yield node


@pytest.fixture(scope="package")
def stage(postgres_url):
    with migrated_database(postgres_url) as url, Node(url) as node:
        yield Stage(node)


@pytest.fixture(scope="module")
def spare_database(postgres_url):
    with migrated_database(postgres_url) as url:
        yield url


@pytest.fixture
def start_node(spare_database):
    """Starts a node for this test alone, on a database that no shared node looks at."""
    with ExitStack() as nodes:
        yield lambda **settings: nodes.enter_context(Node(spare_database, **settings))
