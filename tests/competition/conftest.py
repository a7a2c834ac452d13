import pytest

from tests.admin.keys import operator_of
from tests.api.nodes import Clock, Node, migrated_database


@pytest.fixture(scope="package")
def node(postgres_url):
    """Its clock moves only when a test moves it."""
    with migrated_database(postgres_url) as url, Node(url, Clock()) as node:
        yield node


@pytest.fixture(scope="package")
def operator(node):
    return operator_of(node)
