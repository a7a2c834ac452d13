"""Time in which nobody could move is held against nobody, and all nodes keep one time."""

import asyncio
import time
from contextlib import nullcontext
from datetime import UTC, datetime, timedelta

import pytest

from app import clock, schema
from app.database.engine import Database
from app.database.uptime import Uptime, nodes_up
from tests.api.nodes import Node
from tests.faults.helpers import gauge, next_move
from tests.support.database import sql
from tests.support.tools import eventually

TURN = 3


@pytest.fixture
def url(database_url):
    asyncio.run(schema.migrate(database_url))
    return database_url


def run(url, scene):
    async def with_database():
        async with Database(url) as database:
            await scene(database)

    asyncio.run(with_database())


async def long_up(url, database):
    """A node that has been up for an hour."""
    node = Uptime(database)
    await node.beat()
    sql(url, "UPDATE nodes SET up_since = up_since - interval '1 hour'")
    await node.beat()
    assert not holds(node)
    return node


def holds(node):
    return node.clock() < node.held_until(60)


def test_a_node_that_starts_among_others_holds_nothing_even_when_they_are_gone(url):
    async def scene(database):
        old, new = await long_up(url, database), Uptime(database)
        for node in (new, old, new):
            await node.beat()
        assert not holds(old) and not holds(new)
        assert len(await nodes_up(database)) == 2

        sql(url, "DELETE FROM nodes WHERE started_at = (SELECT min(started_at) FROM nodes)")
        await new.beat()
        assert not holds(new)

    run(url, scene)


def test_a_node_that_starts_alone_holds_for_the_lesser_of_a_turn_and_30_seconds(url):
    async def scene(database):
        await long_up(url, database)
        await asyncio.sleep(0.01)
        new = Uptime(database)
        await new.beat()
        await new.beat()

        [(start,)] = sql(url, "SELECT max(up_since) FROM nodes")
        assert new.held_until(6) == start + timedelta(seconds=6)
        assert new.held_until(86_400) == start + timedelta(seconds=30)

    run(url, scene)


@pytest.mark.parametrize("how", ["failure", "silence"])
def test_a_break_in_the_only_nodes_heartbeats_is_an_outage(url, how):
    async def scene(database):
        node = await long_up(url, database)
        if how == "failure":
            node.note_failure()
            assert holds(node)
        else:
            sql(url, "UPDATE nodes SET seen_at = seen_at - interval '3 seconds'")
        await node.beat()
        assert holds(node)

    run(url, scene)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fail", "recover"), [("crash", "start"), ("freeze", "thaw"), (None, None)]
)
def test_a_turn_that_ran_out_in_an_outage_is_given_again_and_then_ends(own_postgres, fail, recover):
    asyncio.run(schema.migrate(own_postgres.url))
    with Node(own_postgres.url) as first:
        players = first.players(2)
        played, idle = (first.started(*players, turn_seconds=TURN)["id"] for _ in range(2))
        player, move = next_move(played, players)
        invitation = players[0].create(invite=[players[1].id], lobby_seconds=TURN)["id"]

        getattr(own_postgres, fail)() if fail else first.stop()
        time.sleep(TURN + 0.5)
        back = datetime.now(UTC)
        if recover:
            getattr(own_postgres, recover)()

        with nullcontext(first) if recover else Node(own_postgres.url) as node:
            eventually(lambda: node.get("/readyz").is_success)
            assert player.via(node).command(played, move)["version"] == 4
            [timeout, *_] = eventually(lambda: node.log(idle, after=3))
            [expiry] = eventually(lambda: node.log(invitation, after=1))
    for entry in (timeout, expiry):
        assert datetime.fromisoformat(entry["at"]) >= back + timedelta(seconds=TURN)


@pytest.mark.parametrize("ahead", [3 * 3600, 45, -45])
def test_a_node_goes_by_the_databases_clock_and_says_that_its_own_differs(url, monkeypatch, ahead):
    monkeypatch.setattr(clock, "system_clock", lambda: datetime.now(UTC) + timedelta(seconds=ahead))

    with Node(url) as node:
        [(before,)] = sql(url, "SELECT now() - interval '2 seconds'")
        match = node.player().create()["id"]
        [(after,)] = sql(url, "SELECT now() + interval '2 seconds'")

        assert before < datetime.fromisoformat(node.log(match)[0]["at"]) < after
        assert gauge(node, "tapete_clock_skew_seconds") == pytest.approx(ahead, abs=2)
