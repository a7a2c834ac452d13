import pytest

from tests.admin.keys import operator_of
from tests.api.nodes import Node


@pytest.fixture(scope="package")
def node(migrated_database):
    with migrated_database() as url, Node(url) as running:
        yield running


@pytest.fixture(scope="package")
def twin(node):
    """A second node on the same database."""
    with Node(node.database_url) as running:
        yield running


@pytest.fixture
def operator(node):
    return operator_of(node)
