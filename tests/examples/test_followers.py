import sqlite3
import sys
from contextlib import closing

import httpx
import pytest

from tests.admin.keys import operator_of
from tests.api.helpers import finished
from tests.api.nodes import Node
from tests.examples.conftest import Running
from tests.feed.helpers import WEBHOOKS, latest
from tests.support.api import ok
from tests.support.server import tapete
from tests.support.tools import ROOT, eventually, free_port


@pytest.fixture
def node(migrated_database):
    with migrated_database() as url, Node(url) as own:
        yield own


def rates_at_the_end(follower, operator, file):
    eventually(lambda: f"At position {latest(operator)}." in follower.lines)
    with closing(sqlite3.connect(file)) as database:
        return sorted(database.execute("SELECT name, matches, rate FROM win_rates"))


def test_win_rates_count_each_match_once_though_the_follower_is_killed(node, example, tmp_path):
    operator, (ana, beto, caro), file = operator_of(node), node.players(3), tmp_path / "stats.db"

    def start():
        return example("win_rates.py", node.url, file)

    finished(node, beto, ana)  # Private.
    for winner, loser in ((ana, beto), (ana, beto), (beto, ana)):
        follower = start()
        eventually(lambda follower=follower: follower.lines)
        finished(node, winner, loser, public=True)
        follower.kill()
    last = finished(node, ana, caro, public=True)
    follower = start()
    rates = rates_at_the_end(follower, operator, file)
    assert rates == [("Ana", 4, 0.75), ("Beto", 3, 1 / 3), ("Caro", 1, 0)]

    ok(operator.post(f"/v1/admin/matches/{last}/void", {"reason": "Fixed."}))
    assert beto.request("DELETE", "/v1/players/me").status_code == 204
    eventually(lambda: rates_at_the_end(follower, operator, file) == [("Ana", 3, 2 / 3)])


def test_win_rates_drop_the_matches_that_a_restore_lost(node, empty_database, example, tmp_path):
    (ana, beto), file, backup = node.players(2), tmp_path / "stats.db", tmp_path / "backup"
    finished(node, ana, beto, public=True)
    latest(operator_of(node))
    assert tapete("backup", backup, "--database-url", node.database_url).returncode == 0
    finished(node, beto, ana, public=True)
    follower = example("win_rates.py", node.url, file)
    rates = rates_at_the_end(follower, operator_of(node), file)
    assert rates == [("Ana", 2, 0.5), ("Beto", 2, 0.5)]
    follower.kill()

    assert tapete("restore", backup, "--database-url", empty_database).returncode == 0

    with Node(empty_database) as restored:
        follower = example("win_rates.py", restored.url, file)
        rates = rates_at_the_end(follower, operator_of(restored), file)
    assert rates == [("Ana", 1, 1), ("Beto", 1, 0)]


def test_the_receiver_announces_what_is_signed_and_refuses_the_rest(node, tmp_path):
    operator, port = operator_of(node), free_port()
    url = f"http://127.0.0.1:{port}/"
    secret = ok(operator.post(WEBHOOKS, {"url": url}), 201)["secret"]
    command = [sys.executable, "-I", ROOT / "examples" / "webhook_receiver.py", str(port)]
    receiver = Running(command, {"WEBHOOK_SECRET": secret}, tmp_path)
    try:
        finished(node, *node.players(2))

        eventually(lambda: len(receiver.lines) >= 2)
        assert httpx.post(url, json={"match": None}, trust_env=False).status_code == 401
        assert receiver.lines == ["Ana and Beto are playing plaga.", "Ana won at plaga."]
    finally:
        receiver.kill()
