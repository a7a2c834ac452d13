import pytest

from tests.admin.keys import operator_of
from tests.api.nodes import Node, migrated_database


@pytest.fixture(scope="package")
def node(postgres_url):
    with migrated_database(postgres_url) as url, Node(url) as running:
        yield running


@pytest.fixture(scope="package")
def twin(node):
    """A second node on the same database."""
    with Node(node.database_url) as running:
        yield running


@pytest.fixture
def operator(node):
    return operator_of(node)
