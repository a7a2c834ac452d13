"""`/readyz` means that a move can be committed, and the log says why not."""

import asyncio
import secrets
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from app.database.connections import Connector
from tests.api.nodes import Node
from tests.faults.helpers import cut_connections, events, gauge, next_move
from tests.support.api import Api, ok, problem
from tests.support.database import sql
from tests.support.server import Server
from tests.support.tools import eventually

FILL_THE_DISK = """
    DO $$ BEGIN
        CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql
            AS 'BEGIN RAISE disk_full; END';
        CREATE TRIGGER no_room BEFORE INSERT ON entries FOR EACH ROW EXECUTE FUNCTION no_room();
    END $$
"""
WAITING_FOR_THE_STANDBY = "SELECT FROM pg_stat_activity WHERE wait_event = 'SyncRep'"


def changes(server):
    return [line.get("cause", "back") for line in events(server, "database_lost", "database_back")]


def wait_until_ready(api):
    eventually(lambda: api.get("/readyz").status_code == 200, seconds=40)


def test_a_read_only_or_full_database_fails_readyz_and_is_logged_once(own_postgres, start_server):
    url = own_postgres.url
    server = start_server(database_url=url)
    with Api(server.url) as api:
        players = api.players(2)
        match = api.started(*players)["id"]
        player, move = next_move(match, players)

        sql(url, "ALTER SYSTEM SET default_transaction_read_only = on")
        sql(url, "SELECT pg_reload_conf()")
        eventually(lambda: api.get("/readyz").status_code == 503)
        assert "read-only" in player.send(match, move).json()["detail"]
        assert api.view(match)["version"] == 3
        assert gauge(api, "tapete_ready") == 0
        sql(url, "ALTER SYSTEM RESET default_transaction_read_only")
        sql(url, "SELECT pg_reload_conf()")
        wait_until_ready(api)

        sql(url, FILL_THE_DISK)
        assert "disk is full" in player.send(match, move).json()["detail"]
        eventually(lambda: api.get("/readyz").status_code == 503)
        sql(url, "DROP FUNCTION no_room CASCADE")
        wait_until_ready(api)

        player.command(match, move)
        assert gauge(api, "tapete_ready") == 1
        assert gauge(api, 'tapete_outages_total{cause="disk_full"}') == 1
    assert changes(server) == ["read_only", "back", "disk_full", "back"]


def test_a_stalled_standby_holds_few_backends_and_no_move_is_shown_before_it_has_it(pair):
    with Server(database_url=pair.url) as server, Api(server.start().url) as api:
        players = api.players(2)
        match = api.started(*players)["id"]
        player, move = next_move(match, players)

        pair.standby.freeze()
        with ThreadPoolExecutor(30) as pool:
            moved = pool.submit(player.send, match, move, key="k")
            answers = pool.map(lambda _: api.post("/v1/players", {"name": "Eva"}), range(60))
            assert {problem(each) for each in [*answers, moved.result()]} == {(503, "unavailable")}

        assert len(sql(pair.primary.url, WAITING_FOR_THE_STANDBY)) <= 10
        assert "standby" in api.get("/readyz").json()["detail"]
        assert api.view(match)["version"] == 3

        pair.standby.thaw()
        wait_until_ready(api)
        assert player.command(match, move, key="k")["version"] == 4
        assert changes(server) == ["standby_stalled", "back"]


def test_logins_that_come_together_all_go_to_the_host_that_answers(pair):
    async def in_recovery(connector):
        connection = await asyncio.wait_for(connector.connect(), 20)
        try:
            return await connection.fetchval("SELECT pg_is_in_recovery()")
        finally:
            connection.terminate()

    async def hosts():
        connector = Connector(f"{pair.url}&connect_timeout=60", None)
        return await asyncio.gather(*(in_recovery(connector) for _ in range(4)))

    pair.standby.freeze()
    try:
        assert asyncio.run(hosts()) == [False] * 4
    finally:
        pair.standby.thaw()


def test_a_node_fails_over_from_a_host_that_hangs(pair):
    url = f"{pair.url}&target_session_attrs=read-write&connect_timeout=2"
    sql(pair.standby.url, "ALTER SYSTEM RESET synchronous_standby_names")
    sql(pair.standby.url, "SELECT pg_reload_conf()")
    with Server(database_url=url) as server, Api(server.start().url) as api:
        players = api.players(2)
        match = api.started(*players)["id"]

        pair.primary.freeze()
        pair.promote()

        wait_until_ready(api)
        assert players[0].command(match, "resign")["version"] == 4


@pytest.mark.parametrize("limit", [2, 5])
def test_requests_wait_for_the_connections_that_there_are(own_postgres, limit):
    role = f"few_{secrets.token_hex(4)}"
    backends = f"SELECT pid FROM pg_stat_activity WHERE usename = '{role}'"
    url = own_postgres.url
    sql(url, f"CREATE ROLE {role} LOGIN CONNECTION LIMIT {limit}")
    sql(url, f"GRANT ALL ON ALL TABLES IN SCHEMA public TO {role}")
    sql(url, f"GRANT ALL ON ALL SEQUENCES IN SCHEMA public TO {role}")
    with Node(url.replace("//tapete@", f"//{role}@")) as node, ThreadPoolExecutor(20) as pool:

        def crowd():
            list(pool.map(lambda _: node.player().create(), range(40)))

        crowd()
        working = set(sql(url, backends))
        crowd()
        assert working <= set(sql(url, backends))

        cut_connections(url)
        wait_until_ready(node)
        crowd()


def a_worker_of(server):
    pids = {row["pid"] for row in sql(server.database_url, "SELECT pid FROM nodes")}
    return next(each for each in psutil.Process(server.process.pid).children() if each.pid in pids)


def test_a_worker_killed_in_an_outage_is_replaced_and_the_node_recovers(own_postgres, start_server):
    url = own_postgres.url
    server = start_server("--workers", "2", database_url=url)
    worker = a_worker_of(server)

    own_postgres.crash()
    worker.kill()
    eventually(lambda: events(server, "worker_waiting"), seconds=60)
    own_postgres.start()

    eventually(lambda: len(sql(url, "TABLE nodes")) == 3)
    with Api(server.url) as api:
        wait_until_ready(api)
        ok(api.post("/v1/players", {"name": "Ana"}), 201)
    assert server.stop() == 0


def test_a_worker_that_dies_with_a_health_check_unanswered_is_replaced(database_url, start_server):
    server = start_server("--workers", "2")
    worker = a_worker_of(server)

    worker.suspend()
    time.sleep(1)  # The supervisor asks twice a second.
    worker.kill()

    eventually(lambda: len(sql(database_url, "TABLE nodes")) == 3)


def test_a_node_whose_worker_cannot_start_again_exits_with_a_failure(database_url, start_server):
    server = start_server("--workers", "2")
    worker = a_worker_of(server)

    sql(database_url, "DROP TABLE signing_keys")
    worker.kill()

    assert server.process.wait(60) == 1
