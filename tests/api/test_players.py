import pytest

from tests.api.helpers import at_once, held, names, refused_for
from tests.support.api import Caller, ok, problem
from tests.support.database import sql
from tests.support.tools import eventually

ME = "/v1/players/me"
KEPT = ["Ñandú", "李", "🌽", "👩‍🌾", "<b>", "'); DROP TABLE players;--", 'a"\\b', "null", "أحمد"]
LONGEST = ["x" * 32, "🌽" * 32]
BLANK = ["", " ", "\t\n", "\u00a0", "\u3000", "\u200b", "\u3164"]
CONTROL = ["A\x00na", "A\nna", "A\tna", "\x1b[2JAna", "Ana\x7f", "A\x85na", "A\x9bna"]


def rotated(player):
    token = ok(player.post(f"{ME}/token"), 201)["token"]
    return Caller(player.http, token, player.id, player.name)


def test_a_new_player_gets_an_id_and_a_token_that_is_shown_once(api):
    made = ok(api.post("/v1/players", {"name": "Ana"}), 201)
    assert set(made) == {"id", "name", "token"}
    me = ok(Caller(api.http, made["token"]).get(ME))
    assert me == {"id": made["id"], "name": "Ana", "recovery_code_at": None}


def test_tokens_and_tickets_are_stored_hashed(server, ana):
    ticket = ana.ticket(ana.create()["id"])
    tables = ("players", "tokens", "tickets")
    stored = str([sql(server.database_url, f"SELECT t::text FROM {name} t") for name in tables])
    assert ana.id in stored
    for secret in (ana.token, ticket):
        assert secret not in stored
        assert secret.encode().hex() not in stored


@pytest.mark.parametrize("name", KEPT + LONGEST)
def test_a_name_in_any_script_is_kept_as_text(api, other, name):
    player = api.player(name)
    lobby = player.create()
    assert ok(player.via(other).get(ME))["name"] == name
    assert names(other.view(lobby["id"])) == [name]
    assert ok(api.get(f"/v1/rooms/{lobby['code']}"))["names"] == [name]
    assert names(player.create(local_players=[name, "Beto"])) == [name, "Beto"]


def test_a_name_is_trimmed_before_it_is_measured(api):
    assert api.player(f"  {'x' * 32} ").name == "x" * 32


@pytest.mark.parametrize("name", [*BLANK, *CONTROL, "x" * 33], ids=ascii)
def test_a_blank_long_or_control_character_name_is_refused(api, ana, name):
    refused_for(api.post("/v1/players", {"name": name}), "name")
    local = {"game": "plaga", "local_players": ["Ana", name]}
    refused_for(ana.post("/v1/matches", local), "local_players[1]")


def test_names_need_not_be_unique(api):
    lobby = api.lobby(api.player("Ana"), api.player("Ana"))
    assert names(lobby) == ["Ana", "Ana"]
    assert len({seat["player_id"] for seat in lobby["seats"]}) == 2


def test_a_new_token_is_the_same_player_with_the_same_seats(ana):
    match = ana.create()["id"]
    new = rotated(ana)
    assert new.token != ana.token
    assert ok(new.get(ME)) == {"id": ana.id, "name": "Ana", "recovery_code_at": None}
    assert new.view(match)["you"] == 0


def test_a_lost_reply_to_a_rotation_locks_nobody_out(ana, other):
    rotated(ana)
    assert ok(ana.get(ME)) == ok(ana.via(other).get(ME))
    assert ok(rotated(ana).get(ME))["id"] == ana.id


def test_the_first_use_of_a_new_token_stops_every_other(ana):
    lost, new = rotated(ana), rotated(ana)
    ok(new.get(ME))
    eventually(lambda: ana.get(ME).status_code == 401)
    assert problem(lost.get(ME)) == (401, "unauthenticated")
    ok(new.get(ME))


def test_a_replaced_token_stops_on_another_node_with_its_tickets_and_streams(ana, other):
    match, there = ana.create()["id"], ana.via(other)
    ticket = ana.ticket(match)
    with (
        there.stream(match) as by_token,
        other.stream(match, ticket=ticket) as by_ticket,
        held(other, lambda: there.get(f"/v1/matches/{match}", after=1, wait=25)) as poll,
    ):
        next(by_token), next(by_ticket)
        ok(rotated(ana).get(ME))
        assert problem(poll.result()) == (401, "unauthenticated")
        assert list(by_token) == list(by_ticket) == []
    assert problem(there.get(ME)) == (401, "unauthenticated")
    with other.stream(match, ticket=ticket) as again:
        assert again.response.status_code == 401


def test_rotation_never_trusts_a_cached_token(ana, other):
    thief = ana.via(other)
    ok(thief.get(ME))
    ok(rotated(ana).get(ME))
    assert problem(thief.post(f"{ME}/token")) == (401, "unauthenticated")


def test_of_two_new_tokens_first_used_together_exactly_one_survives(ana, other):
    here, there = rotated(ana), rotated(ana).via(other)
    answers = at_once(lambda: here.get(ME), lambda: there.get(ME))
    assert sorted(answer.status_code for answer in answers) == [200, 401]


def test_rotation_leaves_other_players_alone(ana, beto):
    ok(rotated(ana).get(ME))
    assert ok(beto.get(ME))["id"] == beto.id
