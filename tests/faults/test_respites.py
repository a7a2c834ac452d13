"""A turn whose move a node could not take gets an outage's respite, on every node."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.api.nodes import Clock
from tests.faults.helpers import head_locked, next_move, wait_for_a_blocked_append
from tests.support.api import problem
from tests.support.database import servers_of, sql
from tests.support.tools import eventually


def respites(url):
    """For each, whether its match can be written again."""
    return [
        row[0] == "true" for row in sql(url, "SELECT progress FROM jobs WHERE kind = 'respite'")
    ]


def wait_until_given_up(url):
    """PostgreSQL gives up an append a moment after the node's 503, and until then it could land."""
    waiting = """
        SELECT 1 FROM pg_stat_activity
        WHERE wait_event_type = 'Lock' AND datname = current_database()
            AND query_start < now() - interval '4 s'
    """
    eventually(lambda: not any(sql(each, waiting) for each in servers_of(url)))


@pytest.fixture
def nodes(start_node):
    clock = Clock()
    return [start_node(clock=clock) for _ in range(2)]


def test_a_move_that_met_a_locked_row_has_its_time_again_and_no_more(database_url, nodes):
    node, other = nodes
    players, clock = node.players(2), node.clock
    moved, dropped, idle = (node.started(*players, turn_seconds=20)["id"] for _ in range(3))
    other.view(moved), other.view(dropped)
    moves = {match: next_move(match, players) for match in (moved, dropped)}

    def send(match):
        return moves[match][0].send(match, moves[match][1])

    with head_locked(database_url, moved), head_locked(database_url, dropped):
        with ThreadPoolExecutor(2) as pool:
            assert [*map(problem, pool.map(send, moves))] == [(503, "unavailable")] * 2
        eventually(lambda: respites(database_url) == [False, False])
        clock.advance(seconds=100)
        clock.let_nodes_look()
        wait_until_given_up(database_url)
    eventually(lambda: respites(database_url) == [True, True])
    clock.advance(seconds=19)
    clock.let_nodes_look()

    assert [node.view(match)["version"] > 3 for match in (moved, dropped, idle)] == [
        False,
        False,
        True,
    ]
    assert send(moved).json()["entry"]["by"] == "player"
    clock.advance(seconds=1)
    eventually(lambda: node.view(dropped)["version"] == 4)
    assert node.log(dropped)[-1]["by"] == "server"
    assert node.view(moved)["version"] == 4
    eventually(lambda: not respites(database_url))


def test_no_other_node_times_a_seat_out_while_its_move_is_still_waiting(database_url, nodes):
    node, _ = nodes
    players = node.players(2)
    match = node.started(*players, turn_seconds=5)["id"]
    player, move = next_move(match, players)

    with ThreadPoolExecutor(1) as pool, head_locked(database_url, match):
        sent = pool.submit(player.send, match, move)
        wait_for_a_blocked_append(database_url)
        eventually(lambda: respites(database_url))
        assert not sent.done()
        node.clock.advance(seconds=6)
        assert problem(sent.result()) == (503, "unavailable")
        wait_until_given_up(database_url)

    eventually(lambda: respites(database_url) == [True])
    node.clock.let_nodes_look()
    assert player.command(match, move)["version"] == 4


def test_a_rivals_command_earns_the_awaited_seat_no_time(database_url, nodes):
    node, _ = nodes
    players = node.players(2)
    view = node.started(*players, turn_seconds=5)

    with head_locked(database_url, view["id"]):
        rival = players[1 - view["awaiting"][0]]
        assert problem(rival.send(view["id"], "resign")) == (503, "unavailable")
    node.clock.advance(seconds=5)

    eventually(lambda: node.view(view["id"])["version"] > 3)
