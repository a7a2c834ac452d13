import subprocess
import sys

import msgspec
import pytest

from app.feed.items import FeedItem
from app.ratings import ledger
from app.ratings.consumer import RATINGS
from app.ratings.model import Placing, rate
from tests.competition.helpers import matches_counted, ratings_of
from tests.feed.helpers import items_of
from tests.matchmaking.helpers import invitations, join
from tests.support.api import ok, problem
from tests.support.database import finish, sql
from tests.support.server import environment, tapete
from tests.support.tools import ROOT, eventually


def test_ratings_match_the_example_that_the_library_publishes():
    after = rate({}, [Placing(*each) for each in zip("axby", [0, 1] * 2, [1, 2] * 2, strict=True)])
    assert after["a"] == after["b"] == pytest.approx((26.964294621803063, 8.177962604389991, 1))
    assert after["x"] == after["y"] == pytest.approx((23.035705378196937, 8.177962604389991, 1))


@pytest.mark.parametrize("ranks", [(1, 1), (1, 1, 1), (1, 2, 2, 2), (2, 1, 2, 3), (2, 1, 1, 3, 3)])
def test_a_tie_leaves_equals_equal(ranks):
    after = rate({}, [Placing(str(seat), seat, rank) for seat, rank in enumerate(ranks)])
    for seat, rank in enumerate(ranks):
        assert after[str(seat)] == pytest.approx(after[str(ranks.index(rank))], abs=1e-12)
    if len(set(ranks)) == 1:
        assert after["0"].mu == pytest.approx(25)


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


def test_an_end_that_its_summary_does_not_show_yet_is_not_passed_over(node, operator):
    """As on Citus, between the two phases of its commit."""
    [start] = items_of(operator, started(*node.players(2)), 1)
    early = msgspec.convert(start | {"type": "match_ended"}, FeedItem)

    with pytest.raises(LookupError):
        finish(RATINGS.handle(None, early))


@pytest.mark.slow
def test_ratings_equal_those_from_the_feed_after_a_void_an_erasure_a_ban_and_a_rebuild(
    node, operator, monkeypatch
):
    # So that a correction takes several batches.
    monkeypatch.setattr(ledger, "SEATS_AT_ONCE", 4)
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


@pytest.mark.parametrize("cursor", ["", "x", "nan_00000000-0000-4000-8000-000000000000", "1.0_x"])
def test_a_cursor_that_no_page_gave_is_refused(node, cursor):
    refused = node.get("/v1/games/plaga/leaderboard", cursor=cursor)
    assert problem(refused) == (400, "invalid_request")


def test_unknown_players_and_games_are_not_found(node):
    assert problem(node.get("/v1/players/nobody")) == (404, "player_not_found")
    assert problem(node.get("/v1/games/chess/leaderboard")) == (404, "game_not_found")
