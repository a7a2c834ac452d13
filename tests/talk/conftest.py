import pytest

from tests.admin.keys import operator_of
from tests.api.nodes import Node


@pytest.fixture(scope="package")
def node(migrated_database):
    with migrated_database() as url, Node(url) as shared:
        yield shared


@pytest.fixture(scope="package")
def other(node):
    with Node(node.database_url) as second:
        yield second


@pytest.fixture(scope="package")
def operator(node):
    return operator_of(node)


@pytest.fixture
def api(node):
    """So `ana` and the other players are made at the node."""
    return node
