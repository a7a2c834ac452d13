import hashlib
from contextlib import ExitStack
from itertools import cycle, islice

import msgspec
import pytest

from domain.fairness.canonical import canonical
from domain.installed import REGISTRY
from domain.match.commands import AddBot, Create, RemoveSeat
from domain.match.decide import create, decide
from domain.match.entries import Act
from tests.api.helpers import both_games, held, make_plain_move, next_view
from tests.api.nodes import Clock
from tests.support.api import ok, problem
from tests.support.database import sql
from tests.support.tools import eventually

STATUS = "SELECT status FROM match_summaries WHERE match_id = $1"
APPEND_ALL = """
    WITH head AS (UPDATE matches SET version = $3, hash = $4 WHERE match_id = $1)
    INSERT INTO entries (match_id, version, at, by, seat, command, events, hash)
    SELECT $1, version, at, by, seat, command, events, hash
    FROM jsonb_populate_recordset(NULL::entries, $2)
"""


def assert_abandoned(node, match, reason):
    view = node.view(match)
    result = {"winner": None, "winners": [], "ranks": None, "scores": None, "reason": reason}
    result["draw"] = False
    assert (view["status"], view["result"]) == ("abandoned", result)
    assert (view["awaiting"], view["deadline"], view["code"]) == ([], None, None)
    seed = ok(node.get(f"/v1/matches/{match}/export"))["seed"]
    assert hashlib.sha256(bytes.fromhex(seed)).hexdigest() == view["commitment"]
    assert node.get(f"/v1/matches/{match}/stream", after=view["version"]).status_code == 204


def assert_code_is_freed(node, code):
    assert problem(node.get(f"/v1/rooms/{code}")) == (404, "room_not_found")
    node.clock.advance(hours=1, seconds=1)
    assert problem(node.player().post(f"/v1/rooms/{code}/join")) == (404, "room_not_found")


def fill_the_lobby_log(node, match, up_to):
    """Seats a bot and removes it, again and again, far faster than requests could."""
    opening = "SELECT seed, command FROM matches JOIN entries USING (match_id) WHERE match_id = $1"
    [(seed, command)] = sql(node.database_url, opening, match)
    at = node.log(match)[0]["at"]
    steps = [create(REGISTRY.latest("plaga"), seed, at, msgspec.json.decode(command, type=Create))]
    for command in islice(cycle([AddBot(), RemoveSeat(1)]), up_to - 1):
        steps.append(decide(steps[-1].match, seed, Act(at, "player", 0, command)))
    entries = canonical([step.entry for step in steps[1:]]).decode()
    sql(node.database_url, APPEND_ALL, match, entries, up_to, steps[-1].entry.hash)


@pytest.mark.parametrize("turn_seconds", [None, 1, 604_800])
def test_a_lobby_is_abandoned_after_two_idle_hours_whatever_its_clock(timed, turn_seconds):
    ana, beto = timed.players(2)
    lobby = ana.create(turn_seconds=turn_seconds)
    match = lobby["id"]
    timed.clock.advance(hours=1)
    beto.join(lobby["code"])

    timed.clock.advance(hours=2, milliseconds=-1)
    timed.clock.let_nodes_look()
    assert timed.view(match)["status"] == "lobby"

    timed.clock.advance(milliseconds=1)
    eventually(lambda: sql(timed.database_url, STATUS, match)[0]["status"] == "abandoned")
    assert_abandoned(timed, match, "idle")
    assert_code_is_freed(timed, lobby["code"])
    assert ok(timed.get(f"/v1/matches/{match}/audit"))["valid"]


@both_games
def test_a_match_without_a_clock_is_abandoned_after_thirty_idle_days(timed, game):
    players = timed.players(2)
    match = timed.started(*players, game=game)["id"]
    timed.clock.advance(days=20)
    view = make_plain_move(match, *players)["view"]

    timed.clock.advance(days=30, milliseconds=-1)
    timed.clock.let_nodes_look()
    assert problem(timed.get(f"/v1/matches/{match}/export")) == (409, "match_not_over")

    timed.clock.advance(milliseconds=1)
    next_view(timed, view)
    assert_abandoned(timed, match, "idle")
    [entry] = timed.log(match, after=view["version"])
    assert (entry["by"], entry["seat"]) == ("server", None)
    assert problem(players[0].send(match, "resign")) == (409, "match_over")
    assert ok(timed.get(f"/v1/matches/{match}/audit"))["valid"]


def test_expiry_ends_every_stream_and_held_request(timed):
    ana = timed.player()
    match = ana.create()["id"]
    with ExitStack() as stack:
        streams = [stack.enter_context(each.stream(match, after=1)) for each in (ana, timed)]
        poll = stack.enter_context(held(timed, lambda: ana.view(match, after=1, wait=20)))
        timed.clock.advance(hours=2)

        assert poll.result()["status"] == "abandoned"
        for stream in streams:
            [last] = stream
            assert last["view"]["status"] == "abandoned"


def test_what_expired_with_no_node_up_is_abandoned_once_after_a_restart(start_node):
    clock = Clock()
    first = start_node(clock=clock)
    ana, beto = first.players(2)
    views = [ana.create(), first.started(ana, beto)]
    first.stop()

    clock.advance(days=30)
    here, there = start_node(clock=clock), start_node(clock=clock)
    for view in views:
        next_view(here, view)
    clock.let_nodes_look()
    for view in views:
        assert there.view(view["id"])["version"] == view["version"] + 1
        assert_abandoned(there, view["id"], "idle")


@pytest.mark.slow
@pytest.mark.parametrize("last_command", ["add_bot", "start"])
def test_a_match_is_abandoned_at_its_10000th_entry(timed, last_command):
    ana, beto = timed.players(2)
    lobby = ana.create()
    match = lobby["id"]
    fill_the_lobby_log(timed, match, up_to=9_998)
    assert beto.join(lobby["code"])["status"] == "lobby"

    with beto.stream(match, after=9_999) as stream:
        assert ana.command(match, last_command)["version"] == 10_000
        assert [update["version"] for update in stream] == [10_000]
    assert_abandoned(timed, match, "too_long")
    assert_code_is_freed(timed, lobby["code"])
