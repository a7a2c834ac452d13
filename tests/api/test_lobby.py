import pytest

from tests.api.helpers import both_games, held, names, refused_for
from tests.support.api import ok, problem


def remove(seat):
    return {"type": "remove_seat", "seat": seat}


def test_a_bot_is_hard_unless_the_host_asks_for_easy(ana):
    match = ana.create()["id"]
    ana.command(match, "add_bot")
    seats = ana.command(match, {"type": "add_bot", "level": "easy"})["view"]["seats"]
    assert [(s["bot"], s["player_id"]) for s in seats[1:]] == [("hard", None), ("easy", None)]
    refused_for(ana.send(match, {"type": "add_bot", "level": "genius"}), "level")


@pytest.mark.parametrize("command", ["add_bot", "start", remove(0)], ids=str)
def test_only_the_host_gives_the_hosts_commands(api, ana, beto, command):
    match = api.lobby(ana, beto)["id"]
    assert problem(beto.send(match, command, expected_version=2)) == (403, "not_host")


@pytest.mark.parametrize("command", ["add_bot", "start", "leave", remove(1)], ids=str)
def test_lobby_commands_are_refused_once_the_match_has_started(api, ana, beto, command):
    match = api.started(ana, beto)["id"]
    assert problem(ana.send(match, command, expected_version=3)) == (409, "match_already_started")
    beto.command(match, "resign")
    assert problem(ana.send(match, command, expected_version=4)) == (409, "match_over")


def test_removing_a_seat_needs_the_expected_version(api, ana, beto):
    match = api.lobby(ana, beto)["id"]
    refused_for(ana.send(match, remove(1)), "expected_version")
    assert problem(ana.send(match, remove(2), expected_version=2)) == (422, "illegal_move")


def test_a_removed_player_is_as_one_who_left_and_may_join_again(api, ana, beto, caro):
    lobby = api.lobby(ana, beto, caro)
    view = ana.command(lobby["id"], remove(1), expected_version=3)["view"]
    assert [(seat["seat"], seat["name"]) for seat in view["seats"]] == [(0, "Ana"), (1, "Caro")]
    assert problem(beto.send(lobby["id"], "leave")) == (403, "not_your_seat")
    assert beto.join(lobby["code"])["you"] == 2


@pytest.mark.parametrize("command", ["leave", remove(0)], ids=str)
def test_when_the_host_goes_the_first_human_left_is_the_host(ana, beto, command):
    lobby = ana.create()
    ana.command(lobby["id"], "add_bot")
    beto.join(lobby["code"])
    view = ana.command(lobby["id"], command, expected_version=3)["view"]
    assert (view["host"], view["you"], names(view)[1:]) == (1, None, ["Beto"])
    assert beto.start(lobby["id"])["view"]["status"] == "playing"


def test_the_last_human_out_abandons_the_match(api, ana):
    match = ana.create()["id"]
    ana.command(match, "add_bot")
    view = ana.command(match, "leave")["view"]
    assert (view["status"], view["host"], view["code"]) == ("abandoned", None, None)
    assert view["result"] == {
        "winner": None,
        "winners": [],
        "ranks": None,
        "draw": False,
        "scores": None,
        "reason": "empty",
    }
    assert ok(api.get(f"/v1/matches/{match}/audit"))["valid"]


@both_games
def test_nobody_starts_alone(ana, game):
    assert problem(ana.send(ana.create(game)["id"], "start")) == (409, "not_enough_players")


def test_entropy_with_start_needs_the_expected_version(api, ana, beto):
    match, start = api.lobby(ana, beto)["id"], {"type": "start", "entropy": "a-pinch"}
    refused_for(ana.send(match, start), "expected_version")
    assert ana.command(match, start, expected_version=2)["version"] == 3
    assert "a-pinch" in str(api.log(match)[2])


def test_tickets_and_streams_follow_the_occupant_and_never_the_number(api, other, ana, beto, caro):
    match = api.lobby(ana, beto, caro)["id"]
    his, hers = beto.ticket(match, seat=1), caro.ticket(match, seat=2)
    with (
        beto.stream(match, seat=1) as leaver,
        other.stream(match, ticket=his) as leavers_ticket,
        caro.via(other).stream(match, seat=2) as shifted,
        api.stream(match, ticket=hers) as shifted_ticket,
    ):
        beto.command(match, "leave")
        ana.start(match)
        for stream in (leaver, leavers_ticket):
            views = [next(stream)["view"] for _ in range(3)]
            assert [view["you"] for view in views] == [1, None, None]
            assert views[-1] == api.view(match)
        for stream in (shifted, shifted_ticket):
            views = [next(stream)["view"] for _ in range(3)]
            assert [view["you"] for view in views] == [2, 1, 1]
            assert views[-1] == caro.view(match)
    with api.stream(match, ticket=his) as later:
        assert next(later)["view"] == api.view(match)
    with api.stream(match, ticket=his, seat=1) as claimed:
        assert claimed.response.status_code == 403


def test_a_held_request_follows_the_occupant(api, ana, beto, caro):
    match = api.lobby(ana, beto, caro)["id"]
    with (
        held(api, lambda: beto.view(match, seat=1, after=3, wait=20)) as leaver,
        held(api, lambda: caro.view(match, seat=2, after=3, wait=20)) as shifted,
    ):
        beto.command(match, "leave")
        assert (leaver.result()["you"], leaver.result()["code"]) == (None, None)
        assert shifted.result()["you"] == 1


def test_an_old_version_shows_the_seat_that_the_occupant_had_then(api, ana, beto, caro):
    match = api.lobby(ana, beto, caro)["id"]
    beto.command(match, "leave")
    for query in ({}, {"seat": 1}):
        seats = [caro.view(match, version=n, **query)["you"] for n in (1, 2, 3, 4)]
        assert seats == [None, None, 2, 1]


def test_a_stream_or_ticket_from_before_joining_stays_a_spectators(api, ana, beto):
    lobby = ana.create()
    match = lobby["id"]
    ticket = beto.ticket(match)
    with beto.stream(match) as early:
        beto.join(lobby["code"])
        ana.start(match)
        assert [next(early)["view"]["you"] for _ in range(3)] == [None] * 3
    with api.stream(match, ticket=ticket) as by_ticket:
        assert next(by_ticket)["view"] == api.view(match)
