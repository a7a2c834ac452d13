"""Whole tournaments, played by `tapete bot`."""

import os
import re
import shlex
import signal
import subprocess
from collections import Counter
from contextlib import ExitStack, suppress
from itertools import combinations

import pytest

from tests.api.helpers import small_deck
from tests.competition.helpers import Cup
from tests.matchmaking.test_bot_command import Bot
from tests.support.api import Api, ok
from tests.support.database import postgres_of_its_own, sql
from tests.support.server import TAPETE, Server, environment
from tests.support.tools import ROOT, eventually, require

pytestmark = pytest.mark.slow

GUIDE = (ROOT / "docs/clients/tournaments.md").read_text("utf-8")


def blocks(language):
    return "".join(re.findall(rf"^```{language}\n(.*?)^```", GUIDE, re.DOTALL | re.MULTILINE))


def test_the_guide_runs_as_printed(server, tmp_path):
    require("curl"), require("jq")
    (tmp_path / "mybot.py").write_text(blocks("python"))
    script = blocks("sh").replace("tapete bot", f"{shlex.join(map(str, TAPETE))} bot")
    with subprocess.Popen(
        ["sh", "-e", "-c", script],
        cwd=tmp_path,
        env=environment(API=server.url, PYTHONPATH=ROOT),
        stdout=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as shell:
        try:
            status, *standings = map(str.split, shell.communicate(timeout=120)[0].splitlines())
        finally:
            with suppress(ProcessLookupError):
                os.killpg(shell.pid, signal.SIGKILL)

    assert (shell.returncode, status) == (0, ["playing"])
    assert sorted(name for _, name, _ in standings) == ["Ana", "Beto", "Caro"]
    assert sum(float(points) for *_, points in standings) == 3


def test_eight_bots_finish_a_round_robin_while_nodes_and_the_database_are_killed(tmp_path):
    with ExitStack() as stack:
        postgres = stack.enter_context(postgres_of_its_own())
        nodes = [stack.enter_context(Server(database_url=postgres.url)).start() for _ in range(2)]
        api = stack.enter_context(Api(nodes[0].url))
        cup = Cup(api.player(), game="cazador", options={"deck": small_deck()})
        for number in range(8):
            (folder := tmp_path / str(number)).mkdir()
            bot = Bot(folder, nodes[number % 2].url, blocks("python"), "--tournament", cup.id)
            stack.callback(bot.stop)
        eventually(lambda: len(cup.read()["standings"]) == 8, seconds=60)
        cup.start()

        def paired(number):
            rows = "SELECT FROM tournament_matches WHERE round = $1"
            eventually(lambda: sql(postgres.url, rows, number), seconds=60)

        # Each strikes as soon as a round is paired, while its matches may still be missing.
        paired(2)
        for node in nodes:
            node.kill()
        for node in [each.launch() for each in nodes]:
            node.wait_until_serving()
        paired(4)
        postgres.crash()
        postgres.start()
        paired(6)
        nodes[1].kill()
        nodes[1].start()
        eventually(lambda: api.get(cup.path).json()["status"] == "finished", seconds=90)

        met, points = Counter(), Counter()
        for match in cup.matches():
            log = ok(api.get(f"/v1/matches/{match['id']}/export"))["entries"]
            invited = log[0]["command"]["invite"]
            ranks = log[-1]["events"][-1]["result"]["ranks"]
            met[frozenset(invited)] += 1
            for player, mine, rivals in zip(invited, ranks, ranks[::-1], strict=True):
                points[player] += (mine < rivals) + (mine == rivals) / 2
        assert met == Counter(map(frozenset, combinations(points, 2)))
        assert len(sql(postgres.url, "SELECT FROM matches")) == 28
        assert {each["player_id"]: each["points"] for each in cup.read()["standings"]} == points
