import pytest

from tests.admin.keys import operator_of
from tests.api.nodes import Clock, Node


@pytest.fixture(scope="package")
def node(migrated_database):
    """Its clock moves only when a test moves it."""
    with migrated_database() as url, Node(url, Clock()) as node:
        yield node


@pytest.fixture(scope="package")
def operator(node):
    return operator_of(node)
