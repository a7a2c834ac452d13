"""Behind a real PgBouncer, before a database whose own `synchronous_commit` is off."""

import asyncio
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.database.engine import Database
from tests.api.nodes import Node
from tests.faults.helpers import events, head_locked, next_move
from tests.operations.test_startup_errors import complaint
from tests.support.api import Api, ok, problem
from tests.support.database import migrated_template, postgres_of_its_own, sql
from tests.support.hosted import pooler_before
from tests.support.server import Server, tapete
from tests.support.tools import eventually, require

# At each commit that changes a table, notes the level at which it is made.
WATCH_COMMITS = """
    DO $$ DECLARE names text[]; name text; BEGIN
        names := ARRAY(SELECT tablename FROM pg_tables WHERE schemaname = 'public');
        CREATE TABLE commits (changed text, level text);
        CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS $note$ BEGIN
            INSERT INTO commits VALUES (TG_TABLE_NAME, current_setting('synchronous_commit'));
            RETURN NULL;
        END $note$;
        FOREACH name IN ARRAY names LOOP
            EXECUTE format('CREATE CONSTRAINT TRIGGER note AFTER INSERT OR UPDATE OR DELETE ON %I
                INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION note()', name);
        END LOOP;
    END $$
"""
LEFT_IN_THE_SESSION = """
    SELECT name FROM pg_settings
    WHERE source = 'session' AND setting != reset_val AND name != 'application_name'
    UNION ALL SELECT pg_listening_channels()
    UNION ALL SELECT name FROM pg_prepared_statements
"""


@pytest.fixture(scope="module")
def careless():
    with postgres_of_its_own() as postgres:
        sql(postgres.url, "ALTER ROLE tapete SET synchronous_commit = off")
        with migrated_template(postgres.url) as copy:
            yield copy


@pytest.fixture
def direct(careless):
    with careless() as url:
        yield url


def hears(url, **options):
    async def ask():
        connection = await Database(url, **options).connect()
        connection.terminate()
        return connection.hears

    return asyncio.run(ask())


@pytest.mark.parametrize("pooled", [True, False])
def test_every_commit_is_durable_and_no_request_fails(direct, pooled):
    sql(direct, WATCH_COMMITS)

    def play(seed):
        players = node.players(2)
        match = node.started(*players)["id"]
        node.play(match, players, seed, moves=4)
        players[0].ticket(match)
        players[0].command(match, "resign")
        ok(players[0].get("/v1/players/me/matches"))
        assert ok(node.get(f"/v1/matches/{match}/audit"))["valid"]

    with (
        pooler_before(direct, default_pool_size=3, server_round_robin=1) as pooler,
        Node(pooler.url if pooled else direct) as node,
        ThreadPoolExecutor(4) as pool,
    ):
        list(pool.map(play, range(4)))

    commits = sql(direct, "SELECT DISTINCT changed, level FROM commits")
    assert {level for _, level in commits} == {"on"}
    assert {changed for changed, _ in commits} >= {"entries", "players", "tickets", "nodes"}


def test_nothing_is_left_in_a_session_that_other_clients_share(direct):
    with pooler_before(direct, default_pool_size=1) as pooler:
        with Server(database_url=pooler.url) as server, Api(server.start().url) as api:
            api.started(*api.players(2))
            assert len(events(server, "news_is_slow")) == 1

        psql = [require("psql"), "-XAt", "-c", LEFT_IN_THE_SESSION, pooler.url]
        assert subprocess.check_output(psql) == b""


def test_a_node_listens_only_where_its_session_is_its_own(direct):
    with pooler_before(direct) as shared, pooler_before(direct, pool_mode="session") as own:
        assert not hears(shared.url)
        assert hears(shared.url, listen_url=direct)
        assert hears(own.url)


def test_a_move_that_waits_for_a_lock_leaves_no_backend_behind(direct):
    waiting = "SELECT FROM pg_stat_activity WHERE wait_event_type = 'Lock'"
    with pooler_before(direct) as pooler, Node(pooler.url) as node:
        players = node.players(2)
        match = node.started(*players)["id"]
        player, move = next_move(match, players)
        with head_locked(direct, match):
            assert problem(player.send(match, move)) == (503, "unavailable")
            eventually(lambda: sql(direct, waiting) == [])


def test_a_pooler_that_cannot_work_is_refused_in_one_line(direct):
    with pooler_before(direct, pool_mode="statement") as pooler:
        assert "statement pooling" in complaint("migrate", "--database-url", pooler.url)


def test_a_search_path_that_the_pooler_drops_is_refused(direct):
    with pooler_before(direct, ignore_startup_parameters="options") as pooler:
        url = f"{pooler.url}?options=-csearch_path%3Dgame"
        assert "search_path" in complaint("migrate", "--database-url", url)


def test_so_is_one_from_pgoptions_that_is_a_part_of_the_default(direct):
    with pooler_before(direct, ignore_startup_parameters="options") as pooler:
        line = complaint("migrate", "--database-url", pooler.url, PGOPTIONS="-c search_path=user")

    assert "search_path" in line


def test_a_listen_url_that_leads_to_the_pooler_is_refused(direct):
    with pooler_before(direct) as pooler:
        done = tapete("serve", "--port=0", "--database-url", pooler.url, "--listen-url", pooler.url)

    assert done.returncode == 1 and "--listen-url" in done.stderr
