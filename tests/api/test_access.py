"""Every route, tried by everyone who should not get in."""

from types import SimpleNamespace

import pytest

from tests.api.helpers import NO_MATCH, finished
from tests.api.routes import ALL, ask, every_route, name_of, of_a_match
from tests.support.api import Api, Caller, ok, problem
from tests.support.tools import eventually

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

where_a_token_counts = every_route(lambda operation: operation.token != "none")


@pytest.fixture(scope="module")
def scene(server):
    """A match in play that nobody gets to change. Beto has replaced his token."""
    with Api(server.url) as api:
        ana, beto, stranger = api.players(3)
        lobby = api.lobby(ana, beto)
        view = ana.start(lobby["id"])["view"] | {"code": lobby["code"]}
        revoked_ticket = beto.ticket(view["id"])
        new_token = ok(beto.post("/v1/players/me/token"), 201)["token"]
        ok(Caller(api.http, new_token).get("/v1/players/me"))
        eventually(lambda: beto.get("/v1/players/me").status_code == 401)
        yield SimpleNamespace(
            view=view,
            ana=ana,
            stranger=stranger,
            revoked=beto,
            ticket=ana.ticket(view["id"]),
            revoked_ticket=revoked_ticket,
            other_ticket=ana.ticket(ana.create()["id"]),
        )
        assert api.view(view["id"])["version"] == 3


def test_the_routes_that_read_a_token_are_those_of_the_contract():
    assert {name_of(each) for each in ALL if each.token == "required"} >= NEED_A_TOKEN
    assert {name_of(each) for each in ALL if each.token == "optional"} >= TAKE_A_TOKEN


@every_route(lambda operation: operation.token == "required")
def test_no_token_is_401_and_a_ticket_does_not_stand_in(api, scene, operation):
    for query in ({}, {"ticket": scene.ticket}, {"token": scene.ana.token}):
        refused = ask(api, operation, scene.view, params=query)
        assert problem(refused) == UNAUTHENTICATED
        assert refused.headers["www-authenticate"].startswith("Bearer")


@where_a_token_counts
def test_a_wrong_or_revoked_token_is_401_and_never_a_silent_spectator(api, scene, operation):
    token = scene.ana.token
    wrong = [f"Bearer {each}" for each in ("x", token[:-1], f"{token}x", scene.revoked.token)]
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
    tickets = [scene.other_ticket, scene.revoked_ticket, scene.ticket[:-1], "", "\x00", "ñ"]
    for ticket in [*tickets, scene.ana.token, scene.ana.id, scene.view["id"]]:
        for caller in (api, scene.ana):
            refused = ask(caller, operation, scene.view, params={"ticket": ticket})
            assert problem(refused) == UNAUTHENTICATED


@every_route(lambda operation: operation.token == "optional" and not operation.takes_ticket)
def test_a_ticket_shows_no_hand_off_the_stream(api, scene, operation):
    watched = ask(api, operation, scene.view).text
    for ticket in (scene.ticket, scene.other_ticket):
        answer = ask(api, operation, scene.view, params={"ticket": ticket})
        assert answer.status_code == 401 or answer.text == watched


@every_route(lambda operation: of_a_match(operation) and operation.token == "optional")
def test_a_stranger_reads_exactly_what_a_spectator_does(api, ana, beto, caro, operation):
    path = operation.path.format(match_id=finished(api, ana, beto))
    assert caro.get(path, after=0).text == api.get(path, after=0).text
    assert api.get(path, after=0).text != ana.get(path, after=0).text


@every_route(lambda operation: of_a_match(operation) and operation.token == "required")
def test_a_stranger_has_no_seat_to_act_for(scene, operation):
    body = {"json": {"seat": 0}} if name_of(operation) == "create_ticket" else {}
    assert problem(ask(scene.stranger, operation, scene.view, **body)) == (403, "not_your_seat")


@every_route(of_a_match)
def test_an_unknown_or_malformed_match_id_is_not_found(scene, operation):
    known = scene.view["id"]
    for match in (NO_MATCH, "1", "9" * 30, known[:-1], f"{known}0", "%00", "%ff", "ñ", "'%20--"):
        refused = ask(scene.ana, operation, scene.view | {"id": match})
        assert problem(refused) == (404, "match_not_found"), match


def test_the_scheme_may_be_in_any_case(api, ana):
    assert ok(api.get("/v1/players/me", {"Authorization": f"bearer {ana.token}"}))["id"] == ana.id
