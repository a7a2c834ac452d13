import pytest

from tests.api.nodes import Clock, Node
from tests.support.database import sql


@pytest.fixture(scope="package")
def nodes(migrated_database):
    """Two nodes with one clock, which moves only when a test moves it."""
    clock = Clock()
    with migrated_database() as url, Node(url, clock) as one, Node(url, clock) as two:
        yield one, two


@pytest.fixture
def node(nodes):
    yield nodes[0]
    sql(nodes[0].database_url, "DELETE FROM seeks")


@pytest.fixture
def other(nodes):
    return nodes[1]


@pytest.fixture
def api(node):
    """So `ana` and the other players are made at the node."""
    return node
