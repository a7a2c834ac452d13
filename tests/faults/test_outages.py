"""Time in which nobody could move is held against nobody, and all nodes keep one time."""

import asyncio
import time
from contextlib import nullcontext
from datetime import UTC, datetime, timedelta

import pytest

from app.database import connections
from app.database.engine import Database
from app.database.uptime import Uptime, nodes_up
from app.runtime import clock
from tests.api.nodes import Node
from tests.faults.helpers import gauge, next_move
from tests.feed.helpers import left_open
from tests.support.database import sql
from tests.support.tools import eventually

TURN = 3


def run(database_url, scene):
    async def with_database():
        async with Database(database_url) as database:
            await scene(database)

    asyncio.run(with_database())


async def long_up(database_url, database):
    """A node that has been up for an hour."""
    node = Uptime(database)
    await node.beat()
    await node.beat()
    sql(database_url, "UPDATE nodes SET up_since = up_since - interval '1 hour'")
    await node.beat()
    assert not holds(node)
    return node


def holds(node):
    return node.clock() < node.held_until(60)


def test_a_node_that_starts_among_others_holds_nothing_even_when_they_are_gone(database_url):
    async def scene(database):
        old, new = await long_up(database_url, database), Uptime(database)
        for node in (new, old, new):
            await node.beat()
        assert not holds(old) and not holds(new)
        assert len(await nodes_up(database)) == 2

        sql(
            database_url, "DELETE FROM nodes WHERE started_at = (SELECT min(started_at) FROM nodes)"
        )
        await new.beat()
        assert not holds(new)

    run(database_url, scene)


def test_a_node_that_starts_alone_holds_for_the_lesser_of_a_turn_and_30_seconds(database_url):
    async def scene(database):
        await long_up(database_url, database)
        await asyncio.sleep(0.01)
        new = Uptime(database)
        await new.beat()
        await new.beat()

        [(start,)] = sql(database_url, "SELECT max(up_since) FROM nodes")
        assert new.held_until(6) == start + timedelta(seconds=6)
        assert new.held_until(86_400) == start + timedelta(seconds=30)

    run(database_url, scene)


@pytest.mark.parametrize("how", ["failure", "silence"])
def test_a_break_in_the_only_nodes_heartbeats_is_an_outage(database_url, how):
    async def scene(database):
        node = await long_up(database_url, database)
        if how == "failure":
            node.note_failure()
            assert holds(node)
        else:
            sql(database_url, "UPDATE nodes SET seen_at = seen_at - interval '3 seconds'")
        await node.beat()
        assert holds(node)

    run(database_url, scene)


def test_heartbeats_that_are_sent_together_do_not_hide_an_outage(database_url):
    async def scene(database):
        node, _ = [await long_up(database_url, database) for _ in range(2)]
        sql(database_url, "UPDATE nodes SET seen_at = seen_at - interval '3 seconds'")
        await asyncio.gather(*(node.beat() for _ in range(4)))
        assert holds(node)

    run(database_url, scene)


def test_a_failure_that_is_noted_during_a_heartbeat_still_counts(database_url):
    async def scene(database):
        node = await long_up(database_url, database)
        beat = asyncio.create_task(node.beat())
        await asyncio.sleep(0)
        node.note_failure()
        await beat
        await node.beat()
        assert holds(node)

    run(database_url, scene)


def test_a_failover_between_two_heartbeats_is_an_outage_until_a_commit_goes_through(pair):
    async def scene(database):
        node = await long_up(pair.primary.url, database)
        pair.primary.crash()
        pair.promote()
        # However slow this machine is, no silence gives the failover away.
        unsilenced = "UPDATE nodes SET seen_at = now() + interval '1 minute'"
        sql(f"{pair.primary.url}&synchronous_commit=local", unsilenced)
        pair.copy_to_standby()
        database.suspect_connections()
        beat = asyncio.create_task(node.beat())
        await asyncio.sleep(0.3)
        back = datetime.now(UTC)
        await asyncio.to_thread(pair.start_standby)
        await beat
        await node.beat()
        assert node.held_until(TURN) >= back + timedelta(seconds=TURN)

    run(pair.url, scene)


@pytest.mark.parametrize(
    ("fail", "recover"), [("crash", "start"), ("freeze", "thaw"), (None, None)]
)
def test_a_turn_that_ran_out_in_an_outage_is_given_again_and_then_ends(own_postgres, fail, recover):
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


def test_a_spell_in_which_only_the_matches_are_out_of_reach_is_an_outage(database_url, monkeypatch):
    """As when a worker of Citus is away: heartbeats go on."""

    def impatient(*arguments, usual=connections.settings_query, **details):
        return f"{usual(*arguments, **details)}, set_config('lock_timeout', '50', false) "

    monkeypatch.setattr(connections, "settings_query", impatient)
    with Node(database_url) as node:
        match = node.started(*node.players(2), turn_seconds=2)["id"]
        with left_open(database_url, "LOCK matches"):
            time.sleep(2.5)
            back = datetime.now(UTC)
        [timeout, *_] = eventually(lambda: node.log(match, after=3))

    assert datetime.fromisoformat(timeout["at"]) >= back + timedelta(seconds=1)


@pytest.mark.parametrize("ahead", [3 * 3600, 45, -45])
def test_a_node_goes_by_the_databases_clock_and_says_that_its_own_differs(
    database_url, monkeypatch, ahead
):
    monkeypatch.setattr(clock, "system_clock", lambda: datetime.now(UTC) + timedelta(seconds=ahead))

    with Node(database_url) as node:
        [(before,)] = sql(database_url, "SELECT now() - interval '2 seconds'")
        match = node.player().create()["id"]
        [(after,)] = sql(database_url, "SELECT now() + interval '2 seconds'")

        assert before < datetime.fromisoformat(node.log(match)[0]["at"]) < after
        assert gauge(node, "tapete_clock_skew_seconds") == pytest.approx(ahead, abs=2)
