from contextlib import ExitStack

import pytest

from tests.api.nodes import Node, migrated_database


@pytest.fixture(scope="package")
def node(postgres_url):
    """A shared node, on a database that only these tests use."""
    with migrated_database(postgres_url) as url, Node(url) as shared:
        yield shared


@pytest.fixture(scope="package")
def other(node):
    with Node(node.database_url) as second:
        yield second


@pytest.fixture
def empty(postgres_url):
    """The URL of a migrated database for this test alone."""
    with migrated_database(postgres_url) as url:
        yield url


@pytest.fixture
def start_node(empty):
    with ExitStack() as nodes:
        yield lambda **settings: nodes.enter_context(Node(empty, **settings))
