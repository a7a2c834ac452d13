"""`--cache-megabytes`, held against the memory that the node really keeps."""

import gc
import tracemalloc

import pytest

from tests.api.helpers import small_deck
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
RECORDINGS = {
    "plaga": lambda: Recording("plaga", names="ABCDEF").start().play(60, choose=compost),
    "cazador": lambda: Recording("cazador").start().play(60),
    "largest deck": lambda: Recording("cazador", number=1, options={"deck": small_deck(200, 64)}),
    "lobby": lambda: Recording("plaga", names="A", number=1),
}


def memory_kept_by(work):
    tracemalloc.start()
    try:
        work()
        gc.collect()
        return tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("kind", "count"), [("plaga", 20), ("cazador", 20), ("largest deck", 20), ("lobby", 300)]
)
def test_matches_beyond_the_limit_are_dropped_and_read_again(start_node, kind, count):
    node = start_node(cache_megabytes=1)
    recording = RECORDINGS[kind]()
    while not recording.match.over:
        recording.let_time_run_out()
    [original] = store(node.database_url, recording)
    copies = [row[0] for row in sql(node.database_url, COPY, original, count)]
    before = node.view(original)

    def read_them_all():
        for match in copies:
            node.view(match)

    assert MEGABYTE / 4 < memory_kept_by(read_them_all) < 1.5 * MEGABYTE
    assert node.view(original) == before


def test_with_no_cache_at_all_a_watched_match_still_reaches_its_stream(start_node):
    node = start_node(cache_megabytes=0)
    ana = node.player()
    watched = ana.create()["id"]
    with ana.stream(watched, after=1) as stream:
        for _ in range(3):
            ana.create()
            update = ana.command(watched, "add_bot")
            assert next(stream) == update
