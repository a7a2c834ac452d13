"""What Citus asks of the schema and the queries, and, given a cluster, what it makes of them."""

import re
import time

import pytest
from sqlalchemy import text

from app.database.connections import Connector
from app.eventstore import log
from app.eventstore.append import statement_for
from app.eventstore.projections import INLINE_PROJECTIONS
from app.eventstore.projections.rebuild import reconcile
from app.server import schema
from domain.installed import REGISTRY
from tests.api.helpers import finished
from tests.api.nodes import Node
from tests.cli.running import run
from tests.feed.helpers import following
from tests.released import fixtures as released
from tests.store.test_appending import (
    add_bot,
    group_commit_for,
    in_play,
    lobby,
    move,
    overhear,
)
from tests.support import citus
from tests.support.api import ok
from tests.support.database import finish, set_default, sql
from tests.support.writes import INLINE_WRITES

NAMES = ["matches", "entries", *(each.table.name for each in INLINE_PROJECTIONS if each.sharded)]


def test_every_unique_key_of_a_per_match_table_has_the_match_id(with_database):
    unique = text("""
        SELECT tablename, indexdef FROM pg_indexes
        WHERE tablename = ANY(:names) AND indexdef LIKE 'CREATE UNIQUE%'
    """)

    keys = with_database(lambda database: database.rows(unique, {"names": NAMES}))

    assert {table for table, _ in keys} == set(NAMES)
    assert all("(match_id" in definition for _, definition in keys)


def test_per_match_tables_have_no_triggers_and_so_no_foreign_keys(with_database):
    triggers = text("""
        SELECT tgname FROM pg_trigger
        WHERE tgrelid::regclass::text = ANY(:names) AND tgfoid::regproc::text NOT LIKE 'citus%'
    """)

    assert with_database(lambda database: database.rows(triggers, {"names": NAMES})) == []


def test_every_statement_of_a_move_names_its_match_and_takes_no_explicit_lock(with_database):
    async def work(database):
        match = await lobby(database)
        sent = overhear(database)
        await log.read_header(database, match.id)
        await log.read_from(database, match.id, 0)
        await group_commit_for(database).append(add_bot(match))
        return match.id, sent

    match_id, sent = with_database(work)

    assert len(sent) == 3
    for statement, *parameters in sent:
        assert re.search(r"(matches|entries)\.match_id = (ANY \()?\$\d", statement)
        assert match_id in parameters or [match_id] in parameters
        assert not re.search(r"FOR UPDATE|now\(\)|clock_timestamp|random\(", statement)


@pytest.fixture
def on_citus(postgres_url):
    if not citus.nodes_of(sql, postgres_url):
        pytest.skip("TAPETE_TEST_DATABASE_URL is not a Citus coordinator")


def test_each_sharded_table_lies_beside_the_others(on_citus, database_url):
    finish(schema.migrate(database_url))  # A second time, as every start does.

    placed = sql(database_url, "SELECT table_name::text, colocation_id FROM citus_tables")
    assert {name for name, _ in placed} == {"matches", "entries", "match_summaries"}
    assert len({group for _, group in placed}) == 1


async def commands_to_workers(database, statement, parameters):
    heard = []
    async with database.engine.connect() as connection:
        driver = (await connection.get_raw_connection()).driver_connection
        driver.add_log_listener(lambda _, message: heard.append(message.message))
        await connection.exec_driver_sql("SET citus.log_remote_commands = on")
        rows = await (await driver.prepared(statement.sql)).fetch(*statement.arguments(parameters))
        await connection.exec_driver_sql("RESET citus.log_remote_commands")
    return rows, [each for each in heard if each.startswith("issuing")]


def test_an_ordinary_move_is_one_command_to_one_worker(on_citus, with_database):
    async def work(database):
        match = await in_play(database)
        for _ in range(12):  # A statement's plan can change after its fifth run.
            append = move(match)
            call = statement_for([append], INLINE_WRITES, sharded=True)
            rows, commands = await commands_to_workers(database, *call)
            assert ([str(row[0]) for row in rows], len(commands)) == ([match.id], 1)
            match = append.step.match
        assert await database.driver_rows(*call) == [(None,)]
        assert await reconcile(database, REGISTRY, match.id, repair=False) == []

    with_database(work)


@pytest.fixture
def overheard(on_citus, database_url, monkeypatch):
    """A node with all its chores, and every command that Citus sends to a worker for it."""
    commands, connect = [], Connector.connect

    def hear(_, message):
        if message.message.startswith("issuing"):
            commands.append(message.message)

    async def listening(*arguments):
        connection = await connect(*arguments)
        connection.add_log_listener(hear)
        return connection

    monkeypatch.setattr(Connector, "connect", listening)
    set_default(database_url, "citus.log_remote_commands = on")
    with Node(database_url) as node:
        yield node, commands


def test_an_idle_node_asks_each_shard_about_once_a_second(overheard):
    node, commands = overheard
    players = node.players(2)
    node.started(*players, turn_seconds=600)
    finished(node, *players)
    with following(players[0]):
        time.sleep(1)
        commands.clear()
        began = time.monotonic()
        time.sleep(4)
        searches = [each for each in commands if "wake_at" in each]
        others = [each for each in commands if "wake_at" not in each]
        seconds = time.monotonic() - began

    assert 0 < len(searches) <= citus.SHARDS * (1 + seconds / 0.9)
    assert len(others) <= seconds, others


def test_a_players_list_asks_only_the_shards_of_its_matches(overheard):
    node, commands = overheard
    ana, beto, caro = node.players(3)
    match = node.started(ana, beto)["id"]
    for _ in range(citus.SHARDS):
        caro.create()
    commands.clear()

    listed = ok(ana.get("/v1/players/me/matches"))["items"]

    assert [each["id"] for each in listed] == [match]
    asked = [each for each in commands if "wake_at" not in each]
    assert len(asked) == 2, asked


def test_a_database_that_the_release_had_sharded_is_migrated(on_citus, empty_database):
    released.load(empty_database, "dump.sql")
    for table in ("matches", "entries", "match_summaries", "player_matches"):
        sql(empty_database, f"SELECT create_distributed_table('{table}', 'match_id')")

    for command in (["migrate"], ["restore", "--nothing-lost"], ["rebuild", "--check"], ["audit"]):
        done = run(*command, "--database-url", empty_database)
        assert done.exit_code == 0, done.output
