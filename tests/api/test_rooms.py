import re

import pytest

from tests.api.helpers import NO_ROOM, names, next_view, refused_for, without
from tests.api.nodes import Clock, Node
from tests.support.api import ok, problem
from tests.support.database import sql

LEASE_EVERY_CODE = """
    WITH letters AS (SELECT chr(n) AS letter FROM generate_series(65, 90) n)
    INSERT INTO room_leases (code, match_id, closed_at)
    SELECT code, lpad(to_hex(row_number() OVER ()), 32, '0')::uuid, $1 FROM (
        SELECT a.letter || b.letter || c.letter || d.letter AS code
        FROM letters a, letters b, letters c, letters d ORDER BY 1
    ) codes
"""


def join(player, code):
    return player.post(f"/v1/rooms/{code}/join")


def test_anyone_with_the_four_capital_letters_may_look_into_the_room(api, ana, beto):
    code = api.lobby(ana, beto)["code"]
    assert re.fullmatch("[A-Z]{4}", code)
    room = {"code": code, "game": "plaga", "names": ["Ana", "Beto"], "max_seats": 6}
    assert ok(api.get(f"/v1/rooms/{code}")) == room


@pytest.mark.parametrize("typed", [str.lower, str.title, "%20{}".format, "%20%20{}%20".format])
def test_a_code_is_accepted_in_any_case_and_with_spaces_round_it(api, ana, beto, typed):
    lobby = ana.create()
    assert ok(api.get(f"/v1/rooms/{typed(lobby['code'])}"))["code"] == lobby["code"]
    assert beto.join(typed(lobby["code"]))["id"] == lobby["id"]


@pytest.mark.parametrize(
    "code", [NO_ROOM, "ABC", "A" * 9, "AB1D", "ÑAÑA", "AB%00D", "%25%25%25%25"]
)
def test_a_code_that_no_lobby_has_is_not_found(api, ana, code):
    assert problem(api.get(f"/v1/rooms/{code}")) == (404, "room_not_found")
    assert problem(join(ana, code)) == (404, "room_not_found")


def test_joining_takes_the_next_seat(ana, beto):
    lobby = ana.create()
    view = beto.join(lobby["code"])
    assert (view["you"], view["host"], view["version"]) == (1, 0, 2)
    assert (names(view), view["code"]) == (["Ana", "Beto"], lobby["code"])


def test_joining_again_changes_nothing_and_gives_the_same_seat(api, other, ana, beto):
    lobby = api.lobby(ana, beto, game="cazador")
    assert beto.via(other).join(lobby["code"], entropy="again") == beto.view(lobby["id"])
    assert ana.join(lobby["code"]) == lobby


def test_a_full_room_refuses_players_and_bots(api, ana, beto, caro):
    lobby = api.lobby(ana, beto, game="cazador")
    assert problem(join(caro, lobby["code"])) == (409, "room_full")
    assert problem(ana.send(lobby["id"], "add_bot")) == (409, "room_full")


def test_entropy_given_on_joining_is_public(api, ana, beto):
    lobby = ana.create()
    beto.join(lobby["code"], entropy="ñ" * 128)
    assert "ñ" * 128 in str(api.log(lobby["id"])[1])


@pytest.mark.parametrize("entropy", ["", "x" * 129, "a\n", "a\x00", "\x7f", 7], ids=ascii)
def test_entropy_is_1_to_128_characters_without_control_characters(ana, beto, entropy):
    lobby = ana.create()
    refused_for(beto.post(f"/v1/rooms/{lobby['code']}/join", {"entropy": entropy}), "entropy")
    start = {"type": "start", "entropy": entropy}
    refused_for(ana.send(lobby["id"], start, expected_version=1), "entropy")


def test_a_private_code_is_shown_only_to_those_seated(api, ana, beto, caro):
    lobby = api.lobby(ana, beto)
    match = lobby["id"]
    assert beto.command(match, "leave")["view"]["code"] is None
    for outsider in (api, beto, caro):
        assert [outsider.view(match, version=n)["code"] for n in (1, 2, 3)] == [None] * 3
        with outsider.stream(match, after=0) as stream:
            assert [next(stream)["view"]["code"] for _ in range(3)] == [None] * 3
    assert ana.view(match, version=1)["code"] == lobby["code"]
    assert f'"{lobby["code"]}"' not in ana.get(f"/v1/matches/{match}/log").text


def test_a_public_code_is_shown_to_everyone(api, ana):
    lobby = ana.create(public=True)
    assert api.view(lobby["id"])["code"] == lobby["code"]


def test_once_the_lobby_closes_not_even_old_views_show_its_code(api, other, ana, beto):
    lobby = api.lobby(ana, beto, public=True)
    assert other.view(lobby["id"])["code"] == lobby["code"]
    assert ana.start(lobby["id"])["view"]["code"] is None
    for caller in (ana, api, other):
        assert [caller.view(lobby["id"], version=n)["code"] for n in (1, 2, 3)] == [None] * 3
    assert problem(api.get(f"/v1/rooms/{lobby['code']}")) == (404, "room_not_found")


def test_for_an_hour_after_closing_a_code_still_answers_a_join(timed):
    ana, beto, caro = timed.players(3)
    lobby = timed.lobby(ana, beto)
    match, code = lobby["id"], lobby["code"]
    timed.clock.advance(minutes=90)
    ana.start(match)

    timed.clock.advance(minutes=59, seconds=59)
    assert beto.join(code) == beto.view(match)
    assert problem(join(caro, code)) == (409, "match_already_started")
    ana.command(match, "resign")
    assert beto.join(code)["status"] == "finished"
    assert problem(join(caro, code)) == (409, "match_over")

    timed.clock.advance(seconds=2)
    assert problem(join(beto, code)) == problem(join(caro, code)) == (404, "room_not_found")


def test_the_code_of_an_idle_lobby_is_freed_an_hour_after_it_is_abandoned(timed):
    ana, beto = timed.players(2)
    lobby = ana.create()
    timed.clock.advance(hours=2)
    assert next_view(ana, lobby)["code"] is None
    assert problem(join(beto, lobby["code"])) == (409, "match_over")
    timed.clock.advance(hours=1, seconds=1)
    assert problem(join(beto, lobby["code"])) == (404, "room_not_found")


@pytest.mark.slow
def test_codes_are_longer_while_the_short_ones_are_taken_and_reused_after_the_hour(
    migrated_database,
):
    clock = Clock()
    with migrated_database() as url, Node(url, clock) as node:
        sql(url, LEASE_EVERY_CODE, clock.now)
        ana, beto = node.players(2)
        for wait, shape in [(3599, "[A-Z]{5,8}"), (2, "[A-Z]{4}")]:
            clock.advance(seconds=wait)
            lobby = ana.create()
            assert re.fullmatch(shape, lobby["code"])
            joined = beto.join(lobby["code"].lower())
            assert without(joined, "you") == without(ana.view(lobby["id"]), "you")
