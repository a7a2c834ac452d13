"""Entrants who stay away, leave, come back, or are sent away."""

from app.features.tournaments import terms
from tests.api.nodes import Node
from tests.cli.running import run
from tests.competition.helpers import Cup
from tests.matchmaking.helpers import ids, invitations, join
from tests.support.api import ok, problem
from tests.support.tools import eventually


def set_banned(operator, player, banned):
    ok(operator.request("PATCH", f"/v1/admin/players/{player.id}", json={"banned": banned}))


def test_a_withdrawal_decides_no_round_robin_and_a_ban_does_even_afterwards(
    node, operator, tmp_path
):
    ana, beto, caro = players = node.players(3)
    cup = Cup(ana, *players, public=True).start()
    assert set(cup.round(1, 1)[0]["invited"]) == {beto.id, caro.id}

    assert caro.request("DELETE", f"{cup.path}/entries/me").status_code == 204
    cup.begin(last := cup.round(3, 1)[0])
    beto.command(last["id"], "resign")

    assert cup.finished() == {"Ana": 2, "Beto": 1, "Caro": 0}
    assert (cup.standing(ana)["tiebreak"], cup.standing(ana)["byes"]) == (1, 1)
    set_banned(operator, ana, True)
    cup.creator = beto
    eventually(lambda: cup.ranks() == {"Beto": 1, "Caro": 2, "Ana": 3})
    assert cup.standing(ana)["disqualified"]
    set_banned(operator, ana, False)
    eventually(lambda: cup.ranks() == {"Ana": 1, "Beto": 2, "Caro": 3})
    assert run("archive", node.url, tmp_path / "archive").exit_code == 0


def test_who_lets_an_invitation_expire_is_withdrawn_until_it_comes_back(node):
    ana, beto, caro, dani = players = node.players(4)
    cup = Cup(ana, *players, format="swiss", rounds=3, lobby_seconds=20).start()
    other, missed = cup.round(1, 2)
    ok(join(ana, missed["id"]))
    cup.begin(other)

    node.clock.advance(seconds=21)
    eventually(lambda: cup.standing(beto)["withdrawn"])
    dani.command(other["id"], "resign")
    [second] = cup.round(2, 1)
    assert invitations(beto) == []
    for _ in range(2):
        ok(beto.post(f"{cup.path}/entries"), 201)
    cup.begin(second)
    caro.command(second["id"], "resign")

    assert len(invitations(beto, wait=20)) == 1


def test_a_tournament_of_version_1_keeps_inviting_the_absent(node, monkeypatch):
    monkeypatch.setattr(terms, "LATEST_TOURNAMENT_VERSION", 1)
    ana, beto = node.players(2)
    cup = Cup(ana, ana, beto, format="swiss", rounds=2, lobby_seconds=20).start()

    for number in (1, 2):
        ok(join(ana, cup.round(number, 1)[0]["id"]))
        node.clock.advance(seconds=21)

    assert cup.finished() == {"Ana": 2, "Beto": 0}
    assert not cup.standing(beto)["withdrawn"]
    assert "absent" not in node.get(f"{cup.path}/log").text


def test_its_creator_removes_an_entrant_for_good_and_not_in_that_ones_name(node):
    ana, beto, caro, dani = players = node.players(4)
    cup = Cup(ana, *players)

    def remove(caller, player):
        return caller.request("DELETE", f"{cup.path}/entries/{player.id}")

    assert problem(remove(beto, caro)) == (403, "not_organiser")
    assert [remove(ana, dani).status_code for _ in range(2)] == [204, 204]
    assert list(cup.start().points()) == ["Ana", "Beto", "Caro"]
    cup.begin(match := cup.round(1, 1)[0])
    assert remove(ana, caro).status_code == 204

    eventually(lambda: cup.points()["Beto"] == 1)
    assert node.log(match["id"])[-1]["by"] == "server"
    assert problem(caro.post(f"{cup.path}/entries")) == (403, "barred")


def test_i_find_mine_and_the_operator_finds_and_cancels_any(node, operator):
    ana, beto = node.players(2)
    made, entered, left = Cup(ana, public=True), Cup(beto, ana, beto).start(), Cup(beto, ana)
    ana.request("DELETE", f"{left.path}/entries/me")

    def listed(caller, path):
        first = ok(caller.get(path, limit=2))
        return ids(first["items"] + ok(caller.get(path, cursor=first["next"], limit=1))["items"])

    assert listed(ana, "/v1/players/me/tournaments") == [entered.id, made.id]
    assert listed(operator, "/v1/admin/tournaments") == [left.id, entered.id, made.id]
    assert ok(operator.post(f"{entered.path}/cancel"))["status"] == "cancelled"
    eventually(lambda: not invitations(ana))


def test_an_absent_field_ends_after_one_round_and_its_matches_count_against_its_creator(
    database_url,
):
    with Node(database_url, rate_limits=True, matches_per_hour=20) as node:
        players = [node.player() for _ in range(8)]
        first, second = (Cup(players[0], *players, lobby_seconds=1) for _ in range(2))

        assert set(first.start().finished().values()) == {0}
        refused = players[0].post(f"{second.path}/start")

        assert (first.read()["round"], len(first.matches())) == (1, 4)
        assert problem(refused) == (429, "rate_limited")
        assert 1300 < int(refused.headers["retry-after"]) <= (28 - 20) * 180
        assert second.read()["status"] == "open"
        Cup(players[1], *players).start()
