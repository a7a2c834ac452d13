"""Every route, tried by everyone who should not get in."""

import re
from types import SimpleNamespace

import pytest

from app.runtime.digests import digest
from app.runtime.settings import Settings
from app.server.root import Node
from tests.admin.keys import operator_of
from tests.api.helpers import NO_MATCH, finished
from tests.api.routes import ALL, ask, every_route, name_of, of_a_match, operation_of
from tests.api.test_devices import end, link, redeem
from tests.support.api import Caller, ok, problem
from tests.support.database import sql

UNAUTHENTICATED = (401, "unauthenticated")
NEED_A_TOKEN = {
    "get_me",
    "rotate_token",
    "list_my_matches",
    "create_match",
    "join_room",
    "send_command",
    "create_ticket",
    "request_rematch",
    "get_rematch",
}
TAKE_A_TOKEN = {"get_match", "get_log", "stream_match", "get_transcript"}
# Every other route under /v1 has a guard.
OPEN_TO_ALL = {
    "POST": {"players", "tokens"},
    "GET": {
        *("games", "games/{}", "games/{}/leaderboard", "players/{}", "rooms/{}", "keys"),
        *("matches", "matches/{}/receipt", "matches/{}/export", "matches/{}/audit"),
        *("tournaments", "tournaments/{}", "tournaments/{}/matches", "tournaments/{}/log"),
        *("feed/receipt", "push-key"),
    },
}

where_a_token_counts = every_route(lambda operation: operation.token != "none")


@pytest.fixture(scope="module")
def api(stage):
    return stage.node


@pytest.fixture(scope="module")
def scene(api):
    """A match in play that nobody gets to change. Beto has replaced his token."""
    ana, beto, stranger, banned, erased = api.players(5)
    lobby = api.lobby(ana, beto)
    view = ana.start(lobby["id"])["view"] | {"code": lobby["code"], "other_id": ana.id}
    revoked_ticket = beto.ticket(view["id"])
    new_token = ok(beto.post("/v1/players/me/token"), 201)["token"]
    ok(Caller(api.http, new_token).get("/v1/players/me"))
    ended = redeem(api, link(ana))
    dead_tickets = [revoked_ticket, *tickets_of(ended, view), *tickets_of(erased, view)]
    banned_tickets = tickets_of(banned, view)
    end(ana, ended)
    assert erased.request("DELETE", "/v1/players/me").status_code == 204
    operator = operator_of(api)
    ok(operator.request("PATCH", f"/v1/admin/players/{banned.id}", json={"banned": True}))
    revoked_key = operator_of(api)
    ok(revoked_key.get("/v1/admin/status"))
    # By hand, since `--revoke-others` would end the stage's key too.
    revoking = "UPDATE operator_keys SET revoked_at = now() WHERE key_hash = $1"
    sql(api.database_url, revoking, digest(revoked_key.token))
    yield SimpleNamespace(
        view=view,
        ana=ana,
        stranger=stranger,
        banned=banned,
        operator=operator,
        dead=[beto, ended, erased, revoked_key],
        ticket=ana.ticket(view["id"]),
        dead_tickets=dead_tickets,
        banned_tickets=banned_tickets,
        other_ticket=ana.ticket(ana.create()["id"]),
    )
    assert api.view(view["id"])["version"] == 3


def tickets_of(player, view):
    """For the match's stream, and for the player's own."""
    return [player.ticket(view["id"]), ok(player.post("/v1/players/me/tickets"), 201)["ticket"]]


def test_the_routes_that_read_a_token_are_those_of_the_contract():
    assert {name_of(each) for each in ALL if each.token == "required"} >= NEED_A_TOKEN
    assert {name_of(each) for each in ALL if each.token == "optional"} >= TAKE_A_TOKEN


def test_a_route_is_unguarded_only_on_purpose():
    for each in ALL:
        if each.token == "none" and each.path.startswith("/v1/"):
            assert re.sub(r"{\w+}", "{}", each.path[4:]) in OPEN_TO_ALL.get(each.method, ()), each


def test_every_route_under_v1_admin_and_no_other_has_the_operators_guard():
    served = Node(Settings(database_url="postgresql://unused")).application().app.routes
    for route in served:
        for method, (handler, _) in route.route_handler_map.items():
            guarded = operation_of(route.path, method, handler).for_the_operator
            assert method == "OPTIONS" or guarded == route.path.startswith("/v1/admin"), route.path


@every_route()
def test_whoever_a_route_is_for_gets_in(stage, operation):
    assert stage.ready(operation).send().status_code == operation.status


@every_route(lambda operation: operation.path.startswith("/v1/admin"))
def test_a_players_token_is_403_on_the_operators_routes(stage, operation):
    ready = stage.ready(operation)
    assert problem(ready.send(ready.players[0])) == (403, "operator_only")


@where_a_token_counts
def test_a_banned_player_is_403(scene, operation):
    assert problem(ask(scene.banned, operation, scene.view)) == (403, "banned")


@every_route(lambda operation: operation.token == "none")
def test_a_route_that_reads_no_token_does_not_mind_a_bad_one(stage, scene, operation):
    for caller in (scene.banned, *scene.dead):
        assert stage.ready(operation).send(caller).status_code == operation.status


@every_route(lambda operation: operation.name in NEED_A_TOKEN or "/players/me" in operation.path)
def test_the_operators_key_is_no_players_token(scene, operation):
    assert problem(ask(scene.operator, operation, scene.view)) == UNAUTHENTICATED


@every_route(lambda operation: operation.token == "required")
def test_no_token_is_401_and_a_ticket_does_not_stand_in(api, scene, operation):
    for query in ({}, {"ticket": scene.ticket}, {"token": scene.ana.token}):
        refused = ask(api, operation, scene.view, params=query)
        assert problem(refused) == UNAUTHENTICATED
        assert refused.headers["www-authenticate"].startswith("Bearer")


@where_a_token_counts
def test_a_wrong_or_ended_token_or_key_is_401_and_never_a_silent_spectator(api, scene, operation):
    token = scene.ana.token
    dead = [each.token for each in scene.dead]
    wrong = [f"Bearer {each}" for each in ("x", "op_", token[:-1], f"{token}x", *dead)]
    for header in [*wrong, "", "Bearer", token, f"Basic {token}", b"Bearer \xff"]:
        refused = ask(api, operation, scene.view, {"Authorization": header})
        assert problem(refused) == UNAUTHENTICATED, header
        assert token[:-1] not in refused.text


@where_a_token_counts
def test_no_id_code_or_ticket_works_as_a_token(api, scene, operation):
    visible = [scene.view[name] for name in ("id", "code", "hash", "commitment")]
    for text in [*visible, scene.ana.id, scene.ticket, scene.other_ticket]:
        assert problem(ask(Caller(api.http, text), operation, scene.view)) == UNAUTHENTICATED


@every_route(lambda operation: operation.takes_ticket)
def test_a_wrong_revoked_or_other_matchs_ticket_is_401(api, scene, operation):
    tickets = [scene.other_ticket, *scene.dead_tickets, scene.ticket[:-1], "", "\x00", "ñ"]
    for ticket in [*tickets, scene.ana.token, scene.ana.id, scene.view["id"]]:
        for caller in (api, scene.ana):
            refused = ask(caller, operation, scene.view, params={"ticket": ticket})
            assert problem(refused) == UNAUTHENTICATED


@every_route(lambda operation: operation.takes_ticket)
def test_a_banned_players_ticket_is_403(api, scene, operation):
    ticket = scene.banned_tickets[0 if of_a_match(operation) else 1]
    assert problem(ask(api, operation, scene.view, params={"ticket": ticket})) == (403, "banned")


@every_route(
    lambda operation: (
        of_a_match(operation) and operation.token == "optional" and not operation.takes_ticket
    )
)
def test_a_ticket_shows_no_hand_off_the_stream(api, scene, operation):
    watched = ask(api, operation, scene.view).text
    for ticket in (scene.ticket, scene.other_ticket):
        answer = ask(api, operation, scene.view, params={"ticket": ticket})
        assert answer.status_code == 401 or answer.text == watched


@every_route(lambda operation: of_a_match(operation) and operation.token == "optional")
def test_a_stranger_and_the_operator_read_exactly_what_a_spectator_does(api, scene, operation):
    ana, beto = api.players(2)
    path = operation.path.format(match_id=finished(api, ana, beto))
    watched = api.get(path, after=0).text
    for caller in (scene.stranger, scene.operator):
        assert caller.get(path, after=0).text == watched
    assert (ana.get(path, after=0).text == watched) == (operation.name == "get_presence")


@every_route(lambda operation: of_a_match(operation) and operation.token == "required")
def test_a_stranger_has_no_seat_to_act_for(scene, operation):
    body = {"json": {"seat": 0}} if name_of(operation) == "create_ticket" else {}
    code = "not_invited" if operation.name.endswith("_invitation") else "not_your_seat"
    code = "operator_only" if operation.for_the_operator else code
    assert problem(ask(scene.stranger, operation, scene.view, **body)) == (403, code)


@every_route(of_a_match)
def test_an_unknown_or_malformed_match_id_is_not_found(scene, operation):
    known, caller = scene.view["id"], scene.operator if operation.for_the_operator else scene.ana
    for match in (NO_MATCH, "1", "9" * 30, known[:-1], f"{known}0", "%00", "%ff", "ñ", "'%20--"):
        refused = ask(caller, operation, scene.view | {"id": match})
        assert problem(refused) == (404, "match_not_found"), match


@every_route(lambda operation: "id}" in operation.path and not of_a_match(operation))
def test_any_other_unknown_or_malformed_id_is_not_found(stage, operation):
    ready = stage.ready(operation)
    for unknown in (NO_MATCH, "1", ready.view["other_id"][:-1], "%00", "%ff", "ñ", "'%20--"):
        refused = ready._replace(view=ready.view | {"other_id": unknown}).send()
        assert problem(refused)[0] == 404, unknown


def test_the_scheme_may_be_in_any_case(api, ana):
    assert ok(api.get("/v1/players/me", {"Authorization": f"bearer {ana.token}"}))["id"] == ana.id
