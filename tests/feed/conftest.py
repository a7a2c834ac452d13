import pytest

from tests.admin.keys import operator_of
from tests.api.nodes import Node

# Or the matches that earlier tests left would add items to the feed in a slow run.
NEVER = 86_400


@pytest.fixture(scope="package")
def node(migrated_database):
    """A shared node, on a database that only these tests use."""
    with migrated_database() as url, Node(url, remind_seconds=NEVER) as shared:
        yield shared


@pytest.fixture(scope="package")
def other(node):
    with Node(node.database_url, remind_seconds=NEVER) as second:
        yield second


@pytest.fixture(scope="package")
def operator(node):
    return operator_of(node)


@pytest.fixture
def api(node):
    """So `ana` and the other players are made at the node."""
    return node
