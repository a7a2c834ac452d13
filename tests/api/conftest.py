import pytest

from tests.api.nodes import Clock, Node
from tests.api.stage import Stage
from tests.support.api import Api
from tests.support.server import Server


@pytest.fixture(scope="package")
def other(server):
    """A second process on the database of `api`."""
    with Server(database_url=server.database_url) as second, Api(second.start().url) as client:
        yield client


@pytest.fixture(scope="package")
def timed(migrated_database):
    """A shared node on a database of its own, whose `clock` moves only when a test moves it."""
    with migrated_database() as url, Node(url, Clock()) as node:
        yield node


@pytest.fixture(scope="package")
def stage(migrated_database):
    with migrated_database() as url, Node(url) as node:
        yield Stage(node)


@pytest.fixture(scope="module")
def spare_database(migrated_database):
    with migrated_database() as url:
        yield url
