import pytest

from tests.api.helpers import both_games, names, plain_move, refused_for
from tests.support.api import ok, problem

PAIR = ["Ana", "Beto"]


def test_the_creator_holds_a_seat_for_each_name_and_there_is_no_code(ana):
    view = ana.create(local_players=[" Uno ", "Dos", "Tres"], public=True)
    assert names(view) == ["Uno", "Dos", "Tres"]
    assert {seat["player_id"] for seat in view["seats"]} == {ana.id}
    assert (view["code"], view["host"], view["you"]) == (None, 0, None)
    assert ana.view(view["id"], seat=0)["code"] is None


@pytest.mark.parametrize(("game", "count"), [("plaga", 0), ("plaga", 7), ("cazador", 3)])
def test_there_cannot_be_more_names_than_seats_nor_none(ana, game, count):
    body = {"game": game, "local_players": ["Ana"] * count}
    refused_for(ana.post("/v1/matches", body), "local_players")


@both_games
def test_a_shared_device_shows_no_hand_until_it_asks_for_one(api, ana, game):
    match = ana.create(game, local_players=PAIR)["id"]
    started = ana.start(match)
    assert started["view"] == ana.view(match) == api.view(match)
    assert started["view"]["table"]["hand"] is None
    assert ana.log(match) == api.log(match)
    assert started["entry"] == api.log(match)[-1]
    with ana.stream(match) as by_token, api.stream(match, ticket=ana.ticket(match)) as by_ticket:
        assert next(by_token) == next(by_ticket) == started
    for seat in (0, 1):
        view = ana.view(match, seat=seat)
        assert (view["you"], type(view["table"]["hand"])) == (seat, list)
        with api.stream(match, ticket=ana.ticket(match, seat=seat)) as stream:
            assert next(stream)["view"] == view


def test_with_several_seats_all_but_the_hosts_commands_name_one(ana):
    match = ana.create(local_players=PAIR)["id"]
    refused_for(ana.send(match, "leave"), "seat")
    ana.command(match, "add_bot")
    ana.command(match, {"type": "remove_seat", "seat": 2}, expected_version=2)
    [seat] = ana.start(match)["view"]["awaiting"]
    move = plain_move(ana.view(match, seat=seat))
    refused_for(ana.send(match, move), "seat")
    refused_for(ana.send(match, "resign"), "seat")
    assert problem(ana.send(match, move, seat=1 - seat)) == (409, "not_your_turn")
    assert ana.command(match, move, seat=seat)["view"]["you"] == seat


@pytest.mark.parametrize(
    ("command", "seat"), [("leave", 0), ({"type": "remove_seat", "seat": 0}, None)]
)
def test_a_device_left_with_one_seat_is_seen_as_that_seat(ana, command, seat):
    match = ana.create(local_players=PAIR)["id"]
    view = ana.command(match, command, seat=seat, expected_version=1)["view"]
    assert view == ana.view(match)
    assert (names(view), view["you"], view["host"]) == (["Beto"], 0, 0)


def test_a_device_cannot_see_or_play_its_bots_seat(ana):
    match = ana.create(local_players=PAIR)["id"]
    ana.command(match, "add_bot")
    assert problem(ana.get(f"/v1/matches/{match}", seat=2)) == (403, "not_your_seat")
    assert problem(ana.send(match, "leave", seat=2)) == (403, "not_your_seat")


@pytest.mark.slow
@both_games
def test_a_whole_match_is_played_on_one_device(api, ana, game):
    match = ana.create(game, local_players=PAIR)["id"]
    ana.start(match)
    end = api.play(match, [ana])
    assert end["result"]["reason"] == {"plaga": "harvest", "cazador": "knockout"}[game]
    assert (end["status"], end["awaiting"], end["deadline"]) == ("finished", [], None)
    assert ok(api.get(f"/v1/matches/{match}/audit"))["valid"]
