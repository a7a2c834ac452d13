import pytest

from tests.api.nodes import Clock, Node, migrated_database
from tests.support.database import sql


@pytest.fixture(scope="package")
def nodes(postgres_url):
    """Two nodes with one clock, which moves only when a test moves it."""
    clock = Clock()
    with migrated_database(postgres_url) as url, Node(url, clock) as one, Node(url, clock) as two:
        yield one, two


@pytest.fixture
def node(nodes):
    yield nodes[0]
    sql(nodes[0].database_url, "DELETE FROM seeks")


@pytest.fixture
def other(nodes):
    return nodes[1]


@pytest.fixture
def ana(node):
    return node.player("Ana")


@pytest.fixture
def beto(node):
    return node.player("Beto")


@pytest.fixture
def caro(node):
    return node.player("Caro")
