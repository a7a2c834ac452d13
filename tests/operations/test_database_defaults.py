"""A role's or a database's own settings change nothing, directly or behind PgBouncer."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from sqlalchemy import func, select

from app.database.compiled import CompiledStatement
from app.database.engine import Database, Priority
from app.runtime.unavailable import Unavailable
from tests.api.nodes import Node
from tests.faults.helpers import next_move
from tests.support.api import ok
from tests.support.database import migrated_template, postgres_of_its_own, set_default, sql
from tests.support.hosted import pooler_before
from tests.support.server import tapete
from tests.support.tools import eventually

SERIALIZABLE = "default_transaction_isolation = serializable"


@pytest.fixture(scope="module")
def copies():
    with postgres_of_its_own() as postgres, migrated_template(postgres.url) as copy:
        yield copy


@pytest.fixture
def direct(copies):
    with copies() as url:
        yield url


@pytest.fixture(params=["direct", "pooled"])
def with_defaults(request, direct):
    """Sets them, and gives the URL to use."""
    with ExitStack() as stack:

        def url(*settings):
            for setting in settings:
                set_default(direct, setting)
            pooled = request.param == "pooled"
            return stack.enter_context(pooler_before(direct)).url if pooled else direct

        yield url


async def seen_by_each_path(database, name):
    ask = select(func.current_setting(name))
    async with database.transaction() as connection:
        in_transaction = await connection.scalar(ask)
    return {
        in_transaction,
        (await database.rows(ask))[0][0],
        (await database.rows(ask, priority=Priority.MOVE))[0][0],
        (await database.driver_rows(CompiledStatement(ask), {}, Priority.MOVE))[0][0],
    }


@pytest.mark.parametrize(
    ("default", "name", "ours"),
    [
        (SERIALIZABLE, "transaction_isolation", "read committed"),
        (
            "default_transaction_isolation='repeatable read'",
            "transaction_isolation",
            "read committed",
        ),
        ("lock_timeout = '100ms'", "lock_timeout", "0"),
        ("statement_timeout = '2s'", "statement_timeout", "5s"),
    ],
)
def test_every_statement_has_our_setting(with_defaults, default, name, ours):
    async def ask(url):
        async with Database(url) as database:
            return await seen_by_each_path(database, name)

    assert asyncio.run(ask(with_defaults(default))) == {ours}


def test_a_move_that_waits_for_another_write_to_its_match_goes_in(with_defaults, direct):
    with Node(with_defaults(SERIALIZABLE)) as node, ThreadPoolExecutor(1) as pool:
        players = node.players(2)
        match = node.started(*players)["id"]
        player, move = next_move(match, players)
        touch_until_a_move_waits = """
            DO $$ BEGIN
                UPDATE matches SET wake_at = wake_at;
                PERFORM pg_advisory_xact_lock(1);
                WHILE NOT EXISTS (SELECT FROM pg_locks WHERE NOT granted) LOOP
                    PERFORM pg_sleep(0.01);
                END LOOP;
            END $$
        """
        touching = pool.submit(sql, direct, touch_until_a_move_waits)
        eventually(lambda: sql(direct, "SELECT FROM pg_locks WHERE classid = 0 AND objid = 1"))

        ok(player.send(match, move))
        touching.result()


def test_behind_a_pooler_a_move_on_an_ordinary_database_is_one_statement(direct):
    set_default(direct, "statement_timeout = '2min'")
    # A transaction's settings would show here.
    ask = CompiledStatement(select(func.current_setting("statement_timeout")))

    async def move(url):
        async with Database(url) as database:
            return (await database.driver_rows(ask, {}, Priority.MOVE))[0][0]

    with pooler_before(direct) as pooler:
        assert asyncio.run(move(pooler.url)) == "2min"


def test_behind_a_pooler_a_level_that_is_changed_later_is_noticed_at_its_first_failure(direct):
    sql(
        direct,
        "CREATE FUNCTION clash() RETURNS void LANGUAGE plpgsql"
        " AS 'BEGIN RAISE serialization_failure; END'",
    )

    async def ask(url):
        async with Database(url, pool_size=1) as database:
            await database.rows(select(1))
            sql(url, f"SET {SERIALIZABLE}")  # In the pooler's only session.
            assert "serializable" in await seen_by_each_path(database, "transaction_isolation")
            with pytest.raises(Unavailable):
                await database.rows(select(func.clash()))
            return await seen_by_each_path(database, "transaction_isolation")

    with pooler_before(direct, default_pool_size=1) as pooler:
        assert asyncio.run(ask(pooler.url)) == {"read committed"}


def test_how_the_database_spells_values_changes_no_result(with_defaults):
    url = with_defaults(
        "TimeZone = 'Pacific/Chatham'",
        "DateStyle = 'SQL, DMY'",
        "IntervalStyle = sql_standard",
        "bytea_output = escape",
        "extra_float_digits = -15",
        "standard_conforming_strings = off",
        "client_encoding = LATIN1",
        "array_nulls = off",
        "transform_null_equals = on",
    )
    name = "Añá \\ 李"

    with Node(url) as node:
        players = [node.player(name), node.player("Beto")]
        match = node.started(*players)["id"]
        node.play(match, players, 1, moves=4)
        players[0].command(match, "resign")

        assert ok(node.get(f"/v1/matches/{match}/audit"))["valid"]
        assert ok(players[0].get("/v1/players/me"))["name"] == name
    assert tapete("rebuild", "--check", "--database-url", url).returncode == 0
