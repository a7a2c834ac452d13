"""The example reducer against a real server."""

import json
import subprocess
import sys

import pytest

from domain.registry import SHELF
from examples import reducer
from tests.support.api import ok


def run_script(*arguments):
    command = [sys.executable, "-I", "-S", reducer.__file__, *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=60, env={})


def in_the_log(view):
    return {name: value for name, value in view.items() if name not in ("code", "legal_moves")}


@pytest.mark.parametrize("game", [game.id for game in SHELF])
def test_every_seat_and_a_spectator_fold_their_own_log_to_their_view_at_every_version(api, game):
    ana, beto, caro = api.players(3)
    lobby = api.lobby(ana, beto, game=game)
    match = lobby["id"]
    ana.command(match, "leave")
    caro.join(lobby["code"])
    beto.start(match)
    api.play(match, [beto, caro], moves=25)
    caro.send(match, "resign")
    catalog = ok(api.get(f"/v1/games/{game}"))["catalog"]

    for caller in (beto, caro, api):
        log = caller.log(match)
        occupant = reducer.occupant_of(log, caller.view(match)["you"])
        served = [in_the_log(caller.view(match, version=entry["version"])) for entry in log]

        assert list(reducer.fold(log, occupant, catalog)) == served


def test_the_script_prints_the_view_of_the_seat_that_it_is_given(api):
    ana = api.player("Ana")
    match = api.started(ana, local_players=["Uno", "Dos"])["id"]
    api.play(match, [ana], moves=5)

    done = run_script(api.url, match, f"--token={ana.token}", "--seat=1")

    assert (done.returncode, done.stderr) == (0, "")
    assert json.loads(done.stdout) == in_the_log(ana.view(match, seat=1))


def test_the_script_reports_a_refusal_in_one_line(api):
    match = api.lobby(api.player("Ana"))["id"]

    done = run_script(api.url, match, "--token=wrong")

    assert done.returncode == 1
    assert done.stderr.startswith("The server answered 401")
    assert done.stderr.count("\n") == 1
