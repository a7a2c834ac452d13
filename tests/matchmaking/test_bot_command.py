"""`tapete bot`, as a real process."""

import re
import subprocess
import sys
from contextlib import ExitStack

import pytest

from app.bot import token_file
from tests.clients.relay import relay_to
from tests.matchmaking.helpers import invitations, invited, join, seek, seeks
from tests.support.api import Api, Caller, ok
from tests.support.server import TAPETE, environment, tapete
from tests.support.signing import signers
from tests.support.tools import ROOT, eventually

FIRST_MOVE = "def choose(view):\n    return view['legal_moves'][0]\n"
CLUMSY = """
calls = 0

def choose(view):
    global calls
    calls += 1
    if calls == 1:
        raise ZeroDivisionError("oops")
    return {2: {"type": "nonsense"}, 3: None, 4: {1, 2}}.get(calls, view["legal_moves"][0])
"""
# It notes each match that it is asked about, and thinks until it is let go.
HELD = """
import pathlib, time

def choose(view):
    print("Thinking of", view["id"], flush=True)
    while not pathlib.Path("go").exists():
        time.sleep(0.02)
    return view["legal_moves"][0]
"""


class Bot:
    def __init__(self, folder, url, source, *flags):
        (folder / "mybot.py").write_text(source)
        self.token_file, self._output = folder / "token", folder / "output"
        command = [*TAPETE, "bot", "mybot:choose", "--server", url, "--token-file", "token", *flags]
        with self._output.open("w") as output:
            self.process = subprocess.Popen(
                command, cwd=folder, env=environment(PYTHONPATH=ROOT), stdout=output, stderr=output
            )

    @property
    def output(self):
        return self._output.read_text()

    def says(self, pattern):
        def found():
            assert self.process.poll() is None, self.output
            return re.search(pattern, self.output)

        return eventually(found, seconds=60)

    def as_caller(self, api):
        player_id = self.says(r"id is (\S+)\.")[1]
        return Caller(api.http, self.token_file.read_text().strip(), player_id)

    def stop(self):
        self.process.terminate()
        return self.process.wait(20)


@pytest.fixture
def start_bot(tmp_path):
    with ExitStack() as bots:

        def start(url, source=FIRST_MOVE, *flags):
            bots.callback((bot := Bot(tmp_path, url, source, *flags)).stop)
            return bot

        yield start


def trade_moves(player, match, moves):
    for _ in range(moves):
        view = eventually(lambda: (seen := player.view(match))["legal_moves"] and seen)
        player.command(match, {"type": "plaga.compost", "cards": view["table"]["hand"][:1]})


@pytest.mark.slow
def test_it_plays_many_matches_and_a_faulty_function_costs_it_only_moves(node, ana, start_bot):
    bot = start_bot(node.url, CLUMSY)
    player = bot.as_caller(node)
    matches = [invited(ana, player) for _ in range(3)]

    for match in matches:
        trade_moves(ana, match, 3)
        ana.command(match, "resign")
        bot.says(f"{match}: won")
        assert len(node.log(match)[1]["events"][0]["entropy"]) == 32
        assert node.checks(match)["deal"] is True
    assert "ZeroDivisionError: oops" in bot.output
    assert bot.output.count("a random move instead") == 4

    rematch = ok(ana.post(f"/v1/matches/{matches[0]}/rematch"))["id"]
    bot.says(f"{rematch}: joined")
    ana.command(rematch, "leave")
    eventually(lambda: node.view(rematch)["status"] == "abandoned")
    assert bot.token_file.stat().st_mode & 0o077 == 0


def test_it_is_the_same_player_after_its_own_restart_and_the_servers(start_server, start_bot):
    server = start_server()
    with Api(server.url) as api:
        ana, bot = api.player(), start_bot(server.url, FIRST_MOVE, "--seek", "plaga")
        player = bot.as_caller(api)
        eventually(lambda: seeks(player))
        assert bot.stop() == 0
        assert seeks(player) == []

        # As PowerShell would save it.
        bot.token_file.write_text(f"{player.token}\r\n", encoding="utf-16")
        bot = start_bot(server.url, FIRST_MOVE, "--seek", "plaga")
        seek(ana)
        [match] = invitations(ana, wait=30)
        ok(join(ana, match["id"]))
        trade_moves(ana, match["id"], 1)
        assert player.id in [seat["player_id"] for seat in ana.view(match["id"])["seats"]]

        ended = invited(ana, player, game="cazador")
        eventually(lambda: api.view(ended)["table"])
        ana.command(ended, "resign")
        bot.says(f"{ended}: won")

        server.kill()
        bot.says("Waiting for")
        server.start()
        trade_moves(ana, match["id"], 2)
        assert bot.output.count(f"{ended}: won") == 1


def waiting_for_it(rival, match):
    """Leaves it the bot's turn."""
    view = eventually(lambda: (seen := rival.view(match))["table"] and seen)
    if view["legal_moves"]:
        trade_moves(rival, match, 1)
    return match


def test_the_nearest_deadline_is_first_and_a_rated_turn_is_due_at_half_time(
    start_node, start_bot, tmp_path
):
    node = start_node()
    bot = start_bot(node.url, HELD, "--seek", "plaga", "--turn-seconds", "120")
    player, (ana, beto) = bot.as_caller(node), node.players(2)
    bot.says(f"Thinking of {waiting_for_it(ana, invited(ana, player))}")
    challenges = {
        seconds: waiting_for_it(ana, invited(ana, player, turn_seconds=seconds))
        for seconds in (None, 600, 100, 30)
    }
    seek(beto, turn_seconds=120)
    [paired] = invitations(beto, wait=30)
    ok(join(beto, paired["id"]))
    rated = waiting_for_it(beto, paired["id"])
    # Its stream is in order, so by now it has heard of every turn.
    bot.says(f"{beto.create(invite=[player.id, ana.id])['id']}: joined")

    (tmp_path / "go").touch()

    bot.says(f"Thinking of {challenges[None]}")
    order = list(dict.fromkeys(re.findall(r"Thinking of (\S+)", bot.output)))[1:]
    assert order == [challenges[30], rated, challenges[100], challenges[600], challenges[None]]


def test_with_max_matches_an_invitation_waits_for_a_place(start_node, start_bot):
    node = start_node()
    bot = start_bot(node.url, FIRST_MOVE, "--max-matches", "2")
    ana, player = node.player(), bot.as_caller(node)
    first, second = (waiting_for_it(ana, invited(ana, player)) for _ in range(2))
    third = invited(ana, player)

    trade_moves(ana, second, 2)
    assert node.view(third)["status"] == "lobby"
    ana.command(first, "resign")

    bot.says(f"{third}: joined")


def test_it_signs_across_a_restart_and_moves_in_time_when_connections_go_silent(
    start_server, start_bot
):
    server = start_server()
    with Api(server.url) as api, relay_to(server) as relay:
        [ana], bot = signers(api, "Ana"), start_bot(relay.url)
        match = ana.create(invite=[bot.as_caller(api).id], signed=True, turn_seconds=30)["id"]
        trade_moves(ana, match, 1)
        assert bot.stop() == 0
        bot = start_bot(relay.url)
        trade_moves(ana, match, 2)
        eventually(lambda: ana.view(match)["legal_moves"])

        relay.go_silent()
        trade_moves(ana, match, 1)

        eventually(lambda: ana.view(match)["legal_moves"], seconds=40)
        bot.says("Waiting for .* Nothing came")
        ana.command(match, "resign")
        assert "server" not in [entry["by"] for entry in api.log(match)[3:]]
        assert api.checks(match)["authors"] is True


@pytest.mark.slow
def test_what_stops_it_is_told_in_one_line(node, tmp_path):
    (source := tmp_path / "mybot.py").write_text(FIRST_MOVE)
    (stale := tmp_path / "stale").write_text("tp_stale")
    (empty := tmp_path / "empty").touch()
    for flags, cause in (
        (("--server", "localhost:8000"), "is not an address"),
        (("--server", node.url, "--token-file", source), "a token and nothing else"),
        (("--server", node.url, "--token-file", stale), f"Delete {stale}"),
        (("--server", node.url, "--token-file", empty), "it is empty"),
        (("--server", node.url, "--token-file", tmp_path / "new", "--seek", "go"), "no such game"),
    ):
        run = tapete("bot", f"{source}:choose", *flags)
        assert (run.returncode, cause in run.stderr.splitlines()[-1]) == (2, True), run.stderr


def test_a_first_run_that_gets_no_token_leaves_no_file_to_stop_the_next(tmp_path):
    assert token_file.read(tmp_path / "bots" / "token") is None
    assert list((tmp_path / "bots").iterdir()) == []


def test_it_imports_nothing_of_the_server():
    loaded = (
        "import sys, app.cli.bot; print({'litestar', 'sqlalchemy', 'asyncpg'} & {*sys.modules})"
    )
    assert tapete("-c", loaded, command=[sys.executable]).stdout == "set()\n"
