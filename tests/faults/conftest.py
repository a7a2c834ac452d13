import pytest

from tests.support.hosted import replicated_postgres


@pytest.fixture
def pair():
    with replicated_postgres() as both:
        yield both
