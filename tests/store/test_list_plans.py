"""What PostgreSQL reads for a page, or for the clocks, does not grow with the matches stored."""

import asyncio
import json
from datetime import UTC, datetime
from hashlib import md5
from itertools import product
from typing import get_args
from uuid import UUID

import pytest
from sqlalchemy.dialects.postgresql import asyncpg as dialect

from app.database.engine import Database
from app.eventstore.waking import WOKEN
from app.features.matches.lists import BY_LAST_MOVE, LAST_MOVED, MY_TURN, Selection, page_statement
from app.features.matches.summaries import CODES, SUMMARIES
from domain.match.state import Status

pytestmark = pytest.mark.slow

ANA = "00000000-0000-4000-8000-00000000000a"
GAMES = ("plaga", "cazador")
MIDWAY = datetime(2030, 1, 1, tzinfo=UTC)
# Small enough that 100 matches fill every page, or there would be less to read among them.
PAGE = 2

# Every 20 matches hold one of each kind, public and private, and Ana sits in all of them, but for
# those in play, which her list reads whole: of those she has the same number throughout.
# They lie on both sides of MIDWAY, so that a later page has ever more matches before it.
STORE = """
    WITH kinds AS (
        SELECT row_number() OVER () - 1 AS kind, *
        FROM (VALUES ('lobby', false), ('playing', false), ('playing', true), ('finished', false),
                     ('abandoned', false)) AS stages (status, my_turn),
             unnest('{plaga,cazador}'::text[]) AS game, unnest('{t,f}'::bool[]) AS public
    ), made AS MATERIALIZED (
        SELECT n, md5(n::text)::uuid AS id, kinds.*,
               $4::timestamptz + (n + 1) * (n / 20 % 2 * 2 - 1) * interval '1 second' AS at
        FROM generate_series($1::int, $2::int - 1) AS n JOIN kinds ON kind = n % 20
    ), heads AS (
        INSERT INTO matches
            (match_id, game, rules_version, seed, rematch_id, version, hash, at, awaited, wake_at)
        SELECT id, game, 1, '', id, 1, '', at, ARRAY[CASE WHEN my_turn THEN $3 ELSE id END],
               CASE WHEN status IN ('lobby', 'playing') THEN at END
        FROM made
    ), summaries AS (
        INSERT INTO match_summaries (match_id, game, status, public, created_at, summary)
        SELECT id, game, status, public, at, '{}' FROM made
    ), leases AS (
        INSERT INTO room_leases (code, match_id) SELECT n::text, id FROM made WHERE status = 'lobby'
    )
    INSERT INTO player_matches (match_id, player_id, game, status, changed_at)
    SELECT id, CASE WHEN status = 'playing' AND n >= 100 THEN id ELSE $3 END, game, status,
           CASE WHEN status <> 'playing' THEN at END
    FROM made
"""
# One of each kind.
SOME_IDS = [str(UUID(md5(str(n).encode()).hexdigest())) for n in range(20)]


def statements():
    """Each statement that a list or the timekeeper can send, by a name for it."""
    callers = [(None, False), (None, False, True), (ANA, False), (ANA, True)]
    games = [GAMES, *((game,) for game in GAMES)]
    midway = BY_LAST_MOVE.cut([(MIDWAY, ANA)] * 2, 1).next
    places = {"first page": None, "later page": midway}
    for chosen, status, caller, place in product(games, (None, *get_args(Status)), callers, places):
        which = Selection(chosen, status, *caller)
        statement, parameters = page_statement(which, places[place], PAGE - 1)
        if statement is not None:
            yield f"{which}, {place}", statement, parameters
    given = {"match_ids": SOME_IDS, "player": ANA, **BY_LAST_MOVE.parameters(midway, PAGE - 1)}
    by_id = {"last moved": LAST_MOVED, "my turn": MY_TURN, "summaries": SUMMARIES, "codes": CODES}
    for name, statement in by_id.items():
        yield name, statement, given
    yield "woken", WOKEN, {"now": MIDWAY, "match_ids": [], "n": PAGE}


def rows_read(plan):
    """From tables, whether they were kept or filtered out."""
    counts = ("Actual Rows", "Rows Removed by Filter", "Rows Removed by Index Recheck")
    here = sum(plan.get(count, 0) for count in counts) * plan["Actual Loops"]
    below = sum(map(rows_read, plan.get("Plans", ())))
    return below + (here if "Relation Name" in plan else 0)


def literal(value):
    return f"'{{{','.join(value)}}}'" if isinstance(value, list) else f"'{value}'"


async def prepare_all(connection):
    """Gives the `EXECUTE` for each. As on a node, a plan may be kept while the tables grow."""
    prepared = {}
    for number, (name, statement, given) in enumerate(statements()):
        sent = statement.compile(dialect=dialect.dialect()).construct_expanded_state(given)
        await connection.execute(f"PREPARE page_{number} AS {sent.statement}")
        arguments = ", ".join(map(literal, sent.positional_parameters))
        prepared[name] = f"EXECUTE page_{number} ({arguments})"
    return prepared


async def measure(connection, prepared):
    costs = {}
    for mode in ("custom", "generic"):
        await connection.execute(f"SET plan_cache_mode = force_{mode}_plan")
        for name, execute in prepared.items():
            report = await connection.fetchval(f"EXPLAIN (ANALYZE, BUFFERS, FORMAT JSON) {execute}")
            plan = json.loads(report)[0]["Plan"]
            assert plan["Actual Rows"] >= PAGE, name
            pages = plan["Shared Hit Blocks"] + plan["Shared Read Blocks"]
            costs[f"{name}, {mode} plan"] = rows_read(plan), pages
    return costs


async def as_the_tables_grow(url):
    async with Database(url, timeout=120) as database:
        connection = await database.connect()
    try:
        prepared = await prepare_all(connection)
        for table in ("matches", "match_summaries", "player_matches", "room_leases"):
            await connection.execute(f"ALTER TABLE {table} SET (autovacuum_enabled = off)")
        await connection.execute(STORE, 0, 100, ANA, MIDWAY)
        few = await measure(connection, prepared)
        await connection.execute(STORE, 100, 100_000, ANA, MIDWAY)
        unanalysed = await measure(connection, prepared)
        await connection.execute("ANALYZE")
        analysed = await measure(connection, prepared)
        return few, {"before ANALYZE": unanalysed, "after ANALYZE": analysed}
    finally:
        await connection.close()


@pytest.fixture(scope="module")
def costs(migrated_database):
    with migrated_database() as url:
        return asyncio.run(as_the_tables_grow(url))


@pytest.mark.parametrize("when", ["before ANALYZE", "after ANALYZE"])
def test_no_statement_reads_more_rows_with_100000_matches_than_with_100(costs, when):
    few, many = costs[0], costs[1][when]
    assert {n: (few[n], many[n]) for n in few if many[n][0] > few[n][0]} == {}


@pytest.mark.parametrize("when", ["before ANALYZE", "after ANALYZE"])
def test_nor_does_one_walk_an_index_to_find_them(costs, when):
    """Entries that an index skips are not counted as rows. A deeper tree is all that may show."""
    few, many = costs[0], costs[1][when]
    assert {n: (few[n], many[n]) for n in few if many[n][1] > 3 * few[n][1]} == {}


def test_the_public_list_is_not_planned_anew_for_each_page(database_url):
    async def plans_made():
        async with Database(database_url, timeout=120) as database:
            connection = await database.connect()
        try:
            await connection.execute(STORE, 0, 20_000, ANA, MIDWAY)
            # As on a real node, nearly all are over.
            await connection.execute(
                "UPDATE match_summaries SET status = 'finished'"
                " WHERE match_id::text > '004'; ANALYZE"
            )
            execute = (await prepare_all(connection))[f"{Selection(GAMES)}, first page"]
            for _ in range(20):
                await connection.execute(execute)
            return await connection.fetchval(
                "SELECT sum(custom_plans) FROM pg_prepared_statements WHERE name LIKE 'page_%'"
            )
        finally:
            await connection.close()

    # PostgreSQL always plans the first five.
    assert asyncio.run(plans_made()) == 5
