import pytest

from app.database.private.cluster import Cluster
from tests.support.database import scratch_directory


@pytest.fixture
def scratch():
    with scratch_directory() as directory:
        yield directory


@pytest.fixture(scope="module")
def made_data_dir():
    with scratch_directory() as directory:
        Cluster(directory).create()
        yield directory


@pytest.fixture
def data_dir(made_data_dir):
    """A data directory that is already set up, shared by a module to save the time of initdb."""
    yield made_data_dir
    Cluster(made_data_dir).stop()
