"""A game that never returns ends its own match, and holds up no node for long."""

import json
import os
import re

import pytest

from tests.games.installing import declare
from tests.support.api import Api, ok, problem
from tests.support.server import tapete
from tests.support.tools import ROOT, eventually

BID = {"type": "bids.bid", "amount": 1}


def installed(version, folder):
    declare(folder, "endless", bids=f"tests.games.endless:{version}")
    return {"PYTHONPATH": os.pathsep.join(map(str, [ROOT, folder]))}


@pytest.fixture
def serve(start_server, tmp_path):
    def serve(version, nodes=1):
        env = installed(version, tmp_path)
        return [start_server(env=env) for _ in range(nodes)]

    return serve


def logged(server, event):
    lines = map(json.loads, server.log.splitlines())
    return [(each["match_id"], each.get("call")) for each in lines if each["event"] == event]


def last_command(api, match):
    assert ok(api.get(f"/v1/matches/{match}/audit"))["valid"]
    return ok(api.get(f"/v1/matches/{match}/export"))["entries"][-1]["command"]


@pytest.mark.parametrize(
    ("version", "call", "marks", "function"),
    [
        ("DECIDE", "decide", {}, "spin"),
        ("ASLEEP", "decide", {}, "<lambda>"),
        ("STOP", "stop", {"without_game": True}, "fail"),
    ],
)
def test_a_move_that_never_returns_ends_its_match_and_the_log_names_the_games_own_line(
    serve, version, call, marks, function
):
    [server] = serve(version)
    with Api(server.url) as api:
        ana, beto = api.players(2)
        match = api.started(ana, beto, game="bids")["id"]

        assert problem(ana.send(match, BID)) == (409, "match_over")

        assert last_command(api, match) == {"type": "abandon", "cause": "game_error"} | marks
        assert logged(server, "game_slow") == [(match, call)]
        assert logged(server, "game_failed") == [(match, None)]
    assert server.stop() == 0
    [line] = (each for each in server.log.splitlines() if '"game_failed"' in each)
    assert any(frame.endswith(f" {function}") for frame in json.loads(line)["trace"])


def test_so_does_a_bot_on_two_nodes_and_both_play_on(serve):
    first, second = serve("BOT", nodes=2)
    with Api(first.url) as api, Api(second.url) as other:
        ana, beto = api.players(2)
        match = api.started(ana, game="bids", bots=["easy"])["id"]

        assert eventually(lambda: other.view(match)["result"])["reason"] == "game_error"

        assert (match, "bots[easy]") in logged(first, "game_slow")
        for node in (api, other):
            plaga = node.started(ana.via(node), beto.via(node))["id"]
            assert beto.via(node).command(plaga, "resign")["view"]["status"] == "finished"


def test_a_call_that_is_only_slow_is_logged_and_counts(serve):
    [server] = serve("SLOW")
    with Api(server.url) as api:
        ana, beto = api.players(2)
        match = api.started(ana, beto, game="bids")["id"]

        assert ana.command(match, BID)["view"]["status"] == "playing"

        assert logged(server, "game_slow") == [(match, "decide")]


@pytest.mark.slow
def test_the_check_finds_it_before_a_server_does(tmp_path):
    checked = tapete("game", "check", "bids", env=installed("DECIDE", tmp_path))

    assert checked.returncode == 1
    assert re.search(r"`decide` did not return, at endless\.py:\d+", checked.stderr)
