import pytest

from tests.clients.library import Library
from tests.clients.relay import relay_to


@pytest.fixture(scope="module", params=["javascript", "python"])
def library(request):
    running = Library(request.param)
    yield running
    running.kill()


@pytest.fixture
def relay(server):
    with relay_to(server) as running:
        yield running
