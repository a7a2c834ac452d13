"""What the operator does about players and matches, and the record of it."""

import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.api import Caller, ok, problem
from tests.support.tools import eventually

PLAYERS = "/v1/admin/players"


def unique():
    return uuid.uuid4().hex[:12]


def change(operator, player, **fields):
    return ok(operator.request("PATCH", f"{PLAYERS}/{player.id}", json=fields))


def void(operator, match, reason="A protest."):
    return operator.post(f"/v1/admin/matches/{match}/void", {"reason": reason})


def every(operator, path, **query):
    page = ok(operator.get(path, **query))
    rest = every(operator, path, **query | {"cursor": page["next"]}) if page["next"] else []
    return page["items"] + rest


def actions_on(operator, target):
    actions = every(operator, "/v1/admin/actions", limit=20)
    return [(each["action"], each["reason"]) for each in actions[::-1] if each["target"] == target]


def by_operator(player):
    return [each["by_operator"] for each in ok(player.get("/v1/players/me/devices"))["items"]]


def test_a_known_external_id_gives_the_same_player_a_further_token(node, operator):
    user = {"name": "Ana", "external_id": unique()}
    first = Caller(node.http, **ok(operator.post(PLAYERS, user), 201))
    second = Caller(node.http, **ok(operator.post(PLAYERS, user | {"name": "Other"}), 200))
    assert (second.id, second.name) == (first.id, "Ana")
    assert by_operator(first) == by_operator(second) == [True, True]
    assert actions_on(operator, first.id) == [("create_player", None), ("create_token", None)]


def test_racing_sign_ins_of_one_user_make_one_player(node, twin, operator):
    user = {"name": "Ana", "external_id": unique()}
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(lambda at: operator.via(at).post(PLAYERS, user), [node, twin] * 3))
    assert sorted(each.status_code for each in answers) == [200] * 5 + [201]
    assert len({each.json()["id"] for each in answers}) == 1


def test_a_token_from_the_operators_link_shows_as_such_even_once_replaced(node, operator):
    ana = node.player()
    code = ok(operator.post(f"{PLAYERS}/{ana.id}/links"), 201)["code"]
    found = Caller(node.http, **ok(node.post("/v1/tokens", {"code": code}), 201))
    assert by_operator(ana) == [False, True]
    code = ok(found.post("/v1/players/me/links"), 201)["code"]
    ok(node.post("/v1/tokens", {"code": code}), 201)
    assert by_operator(ana) == [False, True, True]
    assert by_operator(Caller(node.http, **ok(found.post("/v1/players/me/token"), 201))) == [True]
    assert actions_on(operator, ana.id) == [("create_link", None)]


def test_players_are_found_by_part_of_a_name_in_any_case_or_by_an_id(node, operator):
    mark, external_id = unique(), unique()
    ids = [node.player(name + mark).id for name in ("Ñandú", "100%_", "ÑANDÚ")]
    user = ok(operator.post(PLAYERS, {"name": "Ana", "external_id": external_id}), 201)

    def found(q):
        return sorted(each["id"] for each in every(operator, PLAYERS, q=q, limit=2))

    assert found(mark.upper()) == sorted(ids)
    assert found(f" ñAndÚ{mark} ") == sorted(ids[::2])
    assert found(f"%_{mark}") == found(ids[1].upper()) == [ids[1]]
    assert found(f"nandu{mark}") == sorted(ids[::2])
    assert ids[0] in found(f"#{ids[0][:4]}")
    assert found(ids[0][:8]) == [ids[0]]
    assert found(external_id) == [user["id"]]
    assert problem(operator.get(PLAYERS, q="a\x00")) == (400, "invalid_request")


def test_a_match_is_found_by_the_start_of_its_id(node, operator):
    match, _ = (node.player().create()["id"] for _ in range(2))

    for q in (match[:8].upper(), match):
        assert [each["id"] for each in every(operator, "/v1/admin/matches", q=q)] == [match]


def test_a_renamed_player_sits_under_the_new_name_at_any_node(node, twin, operator):
    ana = node.player().via(twin)
    ana.create()
    assert change(operator, ana, name="Polite")["name"] == "Polite"
    assert ana.create()["seats"][0]["name"] == "Polite"
    assert actions_on(operator, ana.id) == [("rename_player", None)]


def test_a_ban_resigns_the_player_in_the_servers_name_and_ends_its_streams(node, twin, operator):
    ana, beto, caro = node.players(3)
    match, lobby = node.started(ana, beto)["id"], node.lobby(caro, ana)["id"]
    code = ok(ana.post("/v1/players/me/links"), 201)["code"]
    with ana.via(twin).stream(lobby) as stream:
        next(stream)
        assert change(operator, ana, banned=True)["banned"]
        list(stream)
    last = ok(node.get(f"/v1/matches/{match}/export"))["entries"][-1]
    assert (last["by"], last["command"]) == ("server", {"type": "resign", "cause": "removed"})
    assert node.view(match)["result"]["winner"] == 1
    assert ok(node.get(f"/v1/matches/{match}/audit"))["valid"]
    assert [seat["name"] for seat in node.view(lobby)["seats"]] == ["Caro"]
    assert problem(ana.via(twin).get(f"/v1/matches/{match}")) == (403, "banned")
    assert problem(node.post("/v1/tokens", {"code": code})) == (403, "banned")

    assert not change(operator, ana, banned=False)["banned"]
    assert ana.via(twin).create()["status"] == "lobby"
    ok(node.post("/v1/tokens", {"code": code}), 201)
    assert actions_on(operator, ana.id) == [("ban_player", None), ("unban_player", None)]


@pytest.mark.parametrize("player_id", ["00000000-0000-4000-8000-00000000dead", "nonsense"])
def test_an_unknown_player_is_not_found(operator, player_id):
    path = f"{PLAYERS}/{player_id}"
    for answer in (
        operator.request("PATCH", path, json={"banned": True}),
        operator.request("DELETE", path),
        operator.post(f"{path}/links"),
    ):
        assert problem(answer) == (404, "player_not_found")


def test_all_matches_are_listed_but_no_private_room_code(node, operator):
    ana, beto = node.players(2)
    private, public = ana.create(), ana.create("cazador", public=True)
    playing = node.started(ana, beto)

    def listed(**filters):
        found = every(operator, "/v1/admin/matches", limit=2, **filters)
        return {each["id"]: each["code"] for each in found}

    mine = {private["id"]: None, public["id"]: public["code"], playing["id"]: None}
    assert listed(player_id=ana.id) == mine
    assert listed().items() >= mine.items()
    assert [*listed(player_id=ana.id, status="playing")] == [playing["id"]]
    assert [*listed(player_id=ana.id, game="cazador")] == [public["id"]]
    assert problem(operator.get("/v1/admin/matches", player_id="x")) == (400, "invalid_request")


@pytest.mark.parametrize("stage", ["lobby", "started"])
def test_voiding_abandons_a_match_that_is_not_over(node, operator, stage):
    match = getattr(node, stage)(*node.players(2))["id"]
    summary = ok(void(operator, match, "Two seats,\none person."))
    assert (summary["status"], summary["voided"]) == ("abandoned", True)
    assert summary["result"]["reason"] == "voided"
    log = ok(node.get(f"/v1/matches/{match}/export"))["entries"]
    assert (log[-1]["by"], log[-1]["command"]) == ("server", {"type": "abandon", "cause": "voided"})
    assert "one person" not in str(log)
    verdict = ok(node.get(f"/v1/matches/{match}/audit"))
    assert verdict["valid"]
    assert "operator" in str(verdict)
    assert actions_on(operator, match) == [("void_match", "Two seats,\none person.")]


def test_a_match_that_is_over_keeps_its_log_and_is_voided_once(node, twin, operator):
    ana, beto = node.players(2)
    match = node.started(ana, beto)["id"]
    ana.command(match, "resign")
    log = node.log(match)
    assert "operator" not in twin.get(f"/v1/matches/{match}/audit").text
    with ThreadPoolExecutor(4) as pool:
        answers = [
            ok(each)
            for each in pool.map(lambda at: void(operator.via(at), match), [node, twin] * 2)
        ]
    assert {(each["status"], each["voided"]) for each in answers} == {("finished", True)}
    assert node.log(match) == log
    assert ok(beto.get("/v1/players/me/matches"))["items"][0]["voided"]
    assert "operator" in twin.get(f"/v1/matches/{match}/audit").text
    assert actions_on(operator, match) == [("void_match", "A protest.")]

    def told():
        items = ok(operator.get("/v1/feed", type="match_voided"))["items"]
        return [each for each in items if each["match_id"] == match]

    assert len(eventually(told)) == 1


@pytest.mark.parametrize("reason", ["", " \n", "a\x00", "x" * 1001, None])
def test_a_void_needs_a_reason(node, operator, reason):
    match = node.player().create()["id"]
    assert problem(void(operator, match, reason)) == (400, "invalid_request")
    assert node.view(match)["status"] == "lobby"


def test_the_status_counts_players_and_matches_and_lists_the_nodes(node, twin, operator):
    before = ok(operator.get("/v1/admin/status"))
    node.started(*node.players(2))
    after = ok(operator.get("/v1/admin/status"))
    assert after["players"] == before["players"] + 2
    assert after["matches"] == before["matches"] | {"playing": before["matches"]["playing"] + 1}
    assert {"name": "match_summaries", "behind": 0} in after["projections"]
    eventually(lambda: len(ok(operator.get("/v1/admin/status"))["nodes"]) == 2)


def test_a_ban_ends_an_invitation_that_waits_for_the_player_and_stops_new_ones(node, operator):
    ana, beto = node.players(2)
    match = ana.create(invite=[beto.id])["id"]
    ok(beto.post("/v1/seeks", {"game": "plaga", "seats": 6, "turn_seconds": 86_400}), 201)
    change(operator, beto, banned=True)
    assert (node.view(match)["status"], node.log(match)[-1]["by"]) == ("abandoned", "server")
    again = ana.post("/v1/matches", {"game": "plaga", "invite": [beto.id]})
    assert problem(again) == (404, "player_not_found")
    change(operator, beto, banned=False)
    assert ok(beto.get("/v1/seeks"))["items"] == []
