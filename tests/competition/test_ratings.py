import subprocess
import sys

import msgspec
import pytest

from app.features.feed.items import FeedItem
from app.features.ratings import ledger
from app.features.ratings.consumer import RATINGS
from tests.api.nodes import Clock, Node
from tests.competition.helpers import matches_counted, ratings_of
from tests.feed.helpers import items_of, left_open
from tests.matchmaking.helpers import invitations, join
from tests.support.api import Api, ok, problem
from tests.support.database import finish, sql
from tests.support.server import environment, tapete
from tests.support.tools import ROOT, eventually


def started(*players):
    for each in players:
        ok(
            each.post("/v1/seeks", {"game": "plaga", "seats": len(players), "turn_seconds": 30}),
            201,
        )
    match = eventually(lambda: invitations(players[0]))[0]["id"]
    for each in players:
        ok(join(each, match))
    eventually(lambda: players[0].view(match)["status"] == "playing")
    return match


def won(winner, *losers):
    match = started(winner, *losers)
    for each in losers:
        each.command(match, "resign")
    return match


def leaderboard(node):
    lines, cursor = [], None
    while True:
        page = ok(node.get("/v1/games/plaga/leaderboard", limit=2, cursor=cursor))
        lines += page["items"]
        if not (cursor := page["next"]):
            return lines


def agrees_with_the_example(node, but=()):
    command = [sys.executable, ROOT / "examples/ratings.py", node.url]
    printed = subprocess.run(command, env=environment(), capture_output=True, text=True, check=True)
    computed = {
        player: [float(each) for each in numbers]
        for game, player, *numbers in map(str.split, printed.stdout.splitlines())
        if game == "plaga" and not player.startswith("00000000-") and player not in but
    }
    lines = leaderboard(node)
    assert [each["rating"] for each in lines] == sorted((x["rating"] for x in lines), reverse=True)
    return computed == {x["player_id"]: [x["rating"], x["mu"], x["sigma"]] for x in lines}


def test_only_rated_matches_count(node):
    ana, beto = node.players(2)
    ana.command(node.started(ana, beto, public=True)["id"], "resign")
    assert ok(node.get(f"/v1/players/{ana.id}")) == {"id": ana.id, "name": "Ana", "ratings": []}
    won(ana, beto)
    [rating] = eventually(lambda: ratings_of(ana))
    assert (rating["game"], rating["matches"], rating["provisional"]) == ("plaga", 1, True)
    assert rating["rating"] == rating["mu"] - 3 * rating["sigma"] > ratings_of(beto)[0]["rating"]


def test_a_match_that_only_the_clock_played_rates_nobody(database_url):
    with Node(database_url, Clock()) as node:
        ana, beto = node.players(2)
        view = node.view(started(ana, beto))
        while not view["result"]:
            node.clock.reach(view["deadline"])
            view = node.view(view["id"], after=view["version"], wait=20)
        won(ana, beto)

        assert (view["status"], view["result"]["reason"]) == ("abandoned", "unplayed")
        assert ok(node.get(f"/v1/matches/{view['id']}/audit"))["valid"]
        assert eventually(lambda: matches_counted(ana)) == [1]


def test_ratings_stop_at_a_rated_match_with_no_summary_until_it_is_rebuilt(start_server):
    server = start_server()
    database = ("--database-url", server.database_url)
    with Api(server.url) as api:
        ana, beto = api.players(2)
        with left_open(server.database_url, "SELECT FROM feed_head FOR UPDATE"):
            unrated = api.started(ana, beto)["id"]
            ana.command(unrated, "resign")
            first, _ = won(ana, beto), won(beto, ana)
            forget = "DELETE FROM match_summaries WHERE match_id = ANY($1)"
            sql(server.database_url, forget, [unrated, first])

        eventually(lambda: f'"match_id":"{first}","advice":"run tapete rebuild"' in server.log)
        eventually(lambda: "consume_ratings" in server.log)
        assert ratings_of(ana) == []
        assert tapete("rebuild", *database).returncode == 0
        eventually(lambda: matches_counted(ana) == [2])
        assert agrees_with_the_example(api)

    sql(server.database_url, forget, [first])
    checked = tapete("rebuild", "--check", *database)
    assert checked.returncode == 1
    assert f"ratings  SKIPPED  the rated match {first}" in checked.stdout


def test_an_end_that_its_summary_does_not_show_yet_is_not_passed_over(node, operator):
    """As on Citus, between the two phases of its commit."""
    [start] = items_of(operator, started(*node.players(2)), 1, type="match_started")
    early = msgspec.convert(start | {"type": "match_ended"}, FeedItem)

    with pytest.raises(LookupError):
        finish(RATINGS.handle(None, early))


@pytest.mark.slow
def test_ratings_equal_those_from_the_feed_after_a_void_an_erasure_a_ban_and_a_rebuild(
    node, operator, monkeypatch
):
    # So that a correction takes several batches.
    monkeypatch.setattr(ledger, "SEATS_AT_ONCE", 4)
    monkeypatch.setattr("app.jobs.batches.ROWS_AT_ONCE", 2)
    ana, beto, caro, dani = node.players(4)
    first = won(dani, ana)
    won(ana, beto, caro), won(beto, caro), won(caro, ana)
    eventually(lambda: matches_counted(ana) == [3])

    ok(operator.post(f"/v1/admin/matches/{first}/void", {"reason": "A test."}))
    eventually(lambda: matches_counted(ana) == [2])
    assert ratings_of(dani) == []
    eventually(lambda: agrees_with_the_example(node))

    started(beto, caro)
    assert caro.request("DELETE", "/v1/players/me").status_code == 204
    eventually(lambda: matches_counted(beto) == [3])
    eventually(lambda: agrees_with_the_example(node))
    assert problem(node.get(f"/v1/players/{caro.id}")) == (404, "player_not_found")
    assert not sql(node.database_url, "SELECT FROM rated_seats WHERE player_id = $1", caro.id)

    ok(operator.request("PATCH", f"/v1/admin/players/{beto.id}", json={"banned": True}))
    assert agrees_with_the_example(node, but=[beto.id])
    ok(operator.request("PATCH", f"/v1/admin/players/{beto.id}", json={"banned": False}))

    before, rebuild = leaderboard(node), ["rebuild", "--database-url", node.database_url]
    assert tapete(*rebuild, "--check").returncode == 0
    sql(node.database_url, "UPDATE ratings SET rating = 99 WHERE player_id = $1", ana.id)
    sql(node.database_url, "DELETE FROM rated_seats WHERE player_id = $1", beto.id)
    checked = tapete(*rebuild, "--check")
    assert checked.returncode == 1 and "ratings  DIFFERS" in checked.stdout
    assert leaderboard(node) != before
    sql(node.database_url, "DROP TABLE ratings")
    assert tapete(*rebuild).returncode == 0
    assert leaderboard(node) == before


def test_the_status_counts_the_matches_that_are_yet_to_be_rated_again(node, operator, monkeypatch):
    def behind():
        lags = ok(operator.get("/v1/admin/status"))["projections"]
        return next(each["behind"] for each in lags if each["name"] == "ratings")

    monkeypatch.setattr(ledger, "SEATS_AT_ONCE", 3)
    ana, beto = node.players(2)
    first, *_ = [won(ana, beto) for _ in range(4)]
    eventually(lambda: matches_counted(ana) == [4] and behind() == 0)

    with monkeypatch.context() as patch:
        patch.setattr(ledger, "Again", None)  # The job fails, and the consumer does not.
        ok(operator.post(f"/v1/admin/matches/{first}/void", {"reason": "A test."}))
        eventually(lambda: ok(operator.get("/v1/admin/status"))["jobs"])
        assert behind() == 2
    node.clock.advance(seconds=1)

    eventually(lambda: behind() == 0)
    assert matches_counted(ana) == [3]


@pytest.mark.parametrize("cursor", ["", "x", "nan_00000000-0000-4000-8000-000000000000", "1.0_x"])
def test_a_cursor_that_no_page_gave_is_refused(node, cursor):
    refused = node.get("/v1/games/plaga/leaderboard", cursor=cursor)
    assert problem(refused) == (400, "invalid_request")


def test_unknown_players_and_games_are_not_found(node):
    assert problem(node.get("/v1/players/nobody")) == (404, "player_not_found")
    assert problem(node.get("/v1/games/chess/leaderboard")) == (404, "game_not_found")
