"""`--cache-megabytes`, held against the memory that the node really keeps."""

import gc
import tracemalloc

import pytest

from domain.instants import instant
from tests.api.helpers import small_deck
from tests.api.nodes import Clock
from tests.audit.recording import Recording, compost
from tests.cli.running import store
from tests.support.database import sql

pytestmark = pytest.mark.slow

MEGABYTE = 2**20
COPY = """
    WITH copies AS MATERIALIZED (SELECT gen_random_uuid() AS id FROM generate_series(1, $2)),
    logs AS (
        INSERT INTO entries (match_id, version, at, by, seat, command, events, hash)
        SELECT id, version, at, by, seat, command, events, hash
        FROM copies, entries WHERE match_id = $1
    )
    INSERT INTO matches (match_id, game, rules_version, seed, rematch_id, version, hash)
    SELECT id, game, rules_version, seed, rematch_id, version, hash
    FROM copies, matches WHERE match_id = $1 RETURNING match_id::text
"""
# No match is due on the node's clock, so those in play stay in play.
AT = instant(Clock().now)


def memory_kept_by(work):
    tracemalloc.start()
    try:
        work()
        gc.collect()
        return tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()


def memory_after_reading(node, recording, copies):
    [original] = store(node.database_url, recording)
    matches = [row[0] for row in sql(node.database_url, COPY, original, copies)]
    before = node.view(original)

    def read_them_all():
        for match in matches:
            node.view(match)

    kept = memory_kept_by(read_them_all)
    assert node.view(original) == before
    return kept


@pytest.mark.parametrize(
    ("record", "copies"),
    [
        (lambda: Recording("plaga", "ABCDEF", 0, AT).start().play(60, choose=compost), 20),
        (lambda: Recording("cazador", "AB", 0, AT).start().play(40), 25),
        (lambda: Recording("cazador", "A", 1, AT, options={"deck": small_deck(200, 64)}), 15),
        (lambda: Recording("plaga", "A", 1, AT), 350),
    ],
    ids=["plaga", "cazador", "largest deck", "new lobby"],
)
def test_open_matches_fill_the_cache_and_the_rest_are_read_again(start_node, record, copies):
    node = start_node(clock=Clock(), cache_megabytes=1)
    assert MEGABYTE / 4 < memory_after_reading(node, record(), copies) < 1.5 * MEGABYTE


def test_matches_that_are_over_keep_within_it_too(start_node):
    node = start_node(clock=Clock(), cache_megabytes=1)
    recording = Recording("cazador", "AB", 2, AT).start().play()
    assert memory_after_reading(node, recording, copies=20) < 1.5 * MEGABYTE


def test_with_no_cache_at_all_a_watched_match_still_reaches_its_stream(start_node):
    node = start_node(cache_megabytes=0)
    ana = node.player()
    watched = ana.create()["id"]
    with ana.stream(watched, after=1) as stream:
        for _ in range(3):
            ana.create()
            update = ana.command(watched, "add_bot")
            assert next(stream) == update
