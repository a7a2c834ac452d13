import pytest

from tests.cli.running import prepare
from tests.support.database import fresh_database, sql


@pytest.fixture(scope="module")
def prepared_url(postgres_url):
    with fresh_database(postgres_url) as url:
        prepare(url)
        yield url


@pytest.fixture
def url(prepared_url):
    """A migrated database with a signing key and no match."""
    sql(prepared_url, "TRUNCATE matches, entries, match_summaries, player_matches, outbox, feed")
    return prepared_url
