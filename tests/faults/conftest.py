from contextlib import ExitStack

import pytest

from benchmarks import citus
from tests.support.database import postgres_of_its_own
from tests.support.hosted import replicated_postgres


@pytest.fixture
def pair():
    with replicated_postgres() as both:
        yield both


@pytest.fixture
def cluster():
    """A Citus coordinator and its workers, each of which can be crashed."""
    with ExitStack() as stack:
        servers = []
        for _ in range(1 + citus.WORKERS):
            servers.append(each := stack.enter_context(postgres_of_its_own(empty=True)))
            each.create()
            each.start()
            if not citus.is_available(each.url):
                pytest.skip("This machine's PostgreSQL has no Citus.")
            citus.configure(each.url)
            each.stop()
            each.start()
        citus.join_up(servers[0].url, [each.url for each in servers[1:]])
        yield servers
