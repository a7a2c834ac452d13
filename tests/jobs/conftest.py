from contextlib import ExitStack

import pytest

from tests.api.nodes import Node


@pytest.fixture
def start_node(database_url):
    with ExitStack() as nodes:
        yield lambda **settings: nodes.enter_context(Node(database_url, **settings))
