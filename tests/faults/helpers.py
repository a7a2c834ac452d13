import asyncio
import json
import re
import socket
import threading
from contextlib import contextmanager, suppress

import asyncpg
import psutil

from tests.api.helpers import answer_on
from tests.support.database import servers_of, sql
from tests.support.tools import eventually


def next_move(match, players):
    """The awaited player, and a move that it may make."""
    player = players[players[0].view(match)["awaiting"][0]]
    return player, player.view(match)["legal_moves"][-1]


def gauge(api, name):
    return float(
        re.search(rf"^{re.escape(name)} (\S+)$", api.get("/metrics").text, re.MULTILINE)[1]
    )


def home_of(server, match):
    """The worker that a new connection is left with, once it has asked for the match."""
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as connection:
        connection.sendall(f"GET /v1/matches/{match} HTTP/1.1\r\nHost: x\r\n\r\n".encode())
        answer_on(connection)

        def holds_it(worker):
            with suppress(psutil.NoSuchProcess):
                return any(it.raddr == connection.getsockname() for it in worker.net_connections())

        def only_holder():
            holders = [*filter(holds_it, server.workers)]
            return len(holders) == 1 and holders[0]

        return eventually(only_holder)


def at_each_home(server, new_match):
    """A match for each worker, by the worker."""
    matches, count = {}, len(server.workers)
    while len(matches) < count:
        match = new_match()["id"]
        matches[home_of(server, match)] = match
    return matches


def home_behind(proxy, nodes, match):
    """The node to which the proxy sends a request for the match."""
    known, line = [len(node.log) for node in nodes], f'/receipt","match_id":"{match}"'

    def has_served_it():
        proxy.get(f"/v1/matches/{match}/receipt")
        return [node for node, at in zip(nodes, known, strict=True) if line in node.log[at:]]

    return eventually(has_served_it, 90)[0]


def cut_listeners(database_url):
    """Gives the number of listening connections that it ended."""
    statement = """
        SELECT pg_terminate_backend(pid) FROM pg_stat_activity
        WHERE application_name = 'tapete-listener' AND datname = current_database()
    """
    return len(sql(database_url, statement))


def cut_connections(database_url):
    """Those of the nodes' pools. Not one that waits for a standby: its commit would be shown."""
    statement = """
        SELECT pg_terminate_backend(pid) FROM pg_stat_activity
        WHERE application_name = 'tapete' AND wait_event IS DISTINCT FROM 'SyncRep'
    """
    return len(sql(database_url, statement))


def events(server, *names):
    """The lines of a server's log that have one of these events."""
    lines = [json.loads(line) for line in server.log.splitlines() if line.startswith("{")]
    return [line for line in lines if line["event"] in names]


def wait_for_a_blocked_append(database_url, count=1):
    waiting = """
        SELECT 1 FROM pg_stat_activity
        WHERE wait_event_type = 'Lock' AND datname = current_database()
    """
    eventually(lambda: sum(len(sql(each, waiting)) for each in servers_of(database_url)) >= count)


@contextmanager
def head_locked(database_url, match):
    """Holds up every append to one match."""
    locked, release = threading.Event(), threading.Event()

    async def hold():
        connection = await asyncpg.connect(database_url)
        async with connection.transaction():
            await connection.execute("SELECT FROM matches WHERE match_id = $1 FOR UPDATE", match)
            locked.set()
            await asyncio.to_thread(release.wait)
        await connection.close()

    thread = threading.Thread(target=lambda: asyncio.run(hold()), daemon=True)
    thread.start()
    assert locked.wait(20)
    try:
        yield
    finally:
        release.set()
        thread.join(20)
