"""The fault run's check of the feed, shown to pass and shown to fail."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from sqlalchemy import func, insert, select

from app.features.feed import outbox
from app.features.feed.tables import FACTS, feed
from tests.api.helpers import finished
from tests.faults.helpers import wait_for_a_blocked_append
from tests.feed.followers import followers
from tests.feed.helpers import left_open
from tests.support.database import sql

# Runs as the append commits. Its table is one that Citus does not shard, and so allows a trigger.
SLOW_COMMIT = """
    CREATE FUNCTION slow_commit() RETURNS trigger LANGUAGE plpgsql
    AS 'BEGIN PERFORM pg_advisory_xact_lock(1); RETURN NULL; END'
"""


def number_items_in_the_moves_transaction(url, monkeypatch):
    def numbered(rows):
        early = select(func.nextval("positions"), rows)
        return insert(feed).from_select(["position", *FACTS], early)

    sql(url, "CREATE SEQUENCE positions")
    broken = replace(outbox.OF_ENTRIES, statement=numbered)
    monkeypatch.setattr(outbox, "OF_ENTRIES", broken)


def overtake_a_slow_commit(node):
    """Gives the broken promises, and the match whose end was committed after a later one."""
    url, (ana, beto) = node.database_url, node.players(2)
    slow = node.started(ana, beto)["id"]
    sql(url, SLOW_COMMIT)
    when = f"WHEN (NEW.match_id = '{slow}') EXECUTE FUNCTION slow_commit()"
    at_commit = "AFTER INSERT OR UPDATE ON player_matches INITIALLY DEFERRED"
    sql(url, f"CREATE CONSTRAINT TRIGGER slow {at_commit} FOR EACH ROW {when}")

    with followers([node.url], url) as following, ThreadPoolExecutor(1) as pool:
        with left_open(url, "SELECT pg_advisory_xact_lock(1)"):
            resigned = pool.submit(beto.command, slow, "resign")
            wait_for_a_blocked_append(url)
            finished(node, ana, beto)
            following.reach_the_end()
        resigned.result()
        return following.broken_promises(), slow


def test_no_follower_misses_an_end_that_was_overtaken(start_node):
    broken, _ = overtake_a_slow_commit(start_node())

    assert not any(broken.values()), broken


def test_the_check_fails_if_items_are_numbered_in_the_moves_transaction(
    start_node, database_url, monkeypatch
):
    number_items_in_the_moves_transaction(database_url, monkeypatch)

    broken, slow = overtake_a_slow_commit(start_node())

    assert {(who, match, what) for who, match, _, what in broken["items missed"]} == {
        (who, slow, "match_ended") for who in ("poll", "stream", "webhook")
    }
