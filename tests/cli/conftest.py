import pytest

from tests.cli.running import prepare
from tests.support.database import sql


@pytest.fixture(scope="module")
def prepared_url(migrated_database):
    with migrated_database() as url:
        prepare(url)
        yield url


@pytest.fixture
def url(prepared_url):
    """A migrated database with a signing key and no match."""
    sql(prepared_url, "TRUNCATE matches, entries, match_summaries, player_matches, outbox, feed")
    sql(prepared_url, "UPDATE feed_head SET position = 0, hash = ''")
    return prepared_url
