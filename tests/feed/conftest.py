from contextlib import ExitStack

import pytest

from tests.admin.keys import operator_of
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


@pytest.fixture(scope="package")
def operator(node):
    return operator_of(node)


@pytest.fixture
def ana(node):
    return node.player("Ana")


@pytest.fixture
def beto(node):
    return node.player("Beto")


@pytest.fixture
def empty(postgres_url):
    """The URL of a migrated database for this test alone."""
    with migrated_database(postgres_url) as url:
        yield url


@pytest.fixture
def start_node(empty):
    with ExitStack() as nodes:
        yield lambda **settings: nodes.enter_context(Node(empty, **settings))
