from functools import partial

import pytest

from tests.admin.keys import operator_of
from tests.api.helpers import at_once, finished, names, small_deck, without
from tests.support.api import ok, problem

ONLY_IN_A_VIEW = ("you", "table", "legal_moves", "words", "forms", "window")


def ask(player, match, **body):
    return player.post(f"/v1/matches/{match}/rematch", body or None)


def look(player, match):
    return player.get(f"/v1/matches/{match}/rematch")


def test_the_first_to_ask_hosts_a_new_lobby_and_the_others_join_it(api, ana, beto):
    match = finished(api, ana, beto)

    hosted = ok(ask(beto, match))
    assert (hosted["status"], names(hosted), hosted["host"]) == ("lobby", ["Beto"], 0)
    assert hosted["id"] != match
    assert hosted["commitment"] != api.view(match)["commitment"]

    joined = ok(ask(ana, match))
    assert (joined["id"], names(joined), joined["you"]) == (hosted["id"], ["Beto", "Ana"], 1)
    assert ok(ask(ana, match)) == joined


def test_it_has_the_same_settings_deck_and_bots(api, ana):
    settings = {"turn_seconds": 600, "public": True, "options": {"deck": small_deck()}}
    match = ana.create("cazador", **settings)["id"]
    ana.command(match, {"type": "add_bot", "level": "easy"})
    ana.start(match)
    ana.command(match, "resign")

    rematch = ok(ask(ana, match))
    assert [seat["bot"] for seat in rematch["seats"]] == [None, "easy"]
    first, second = (api.log(each)[0]["events"][0] for each in (match, rematch["id"]))
    assert without(first, "match_id", "commitment") == without(second, "match_id", "commitment")


def test_on_one_device_it_has_the_same_local_players_and_no_code(ana):
    match = ana.create(local_players=["Uno", "Dos"])["id"]
    ana.start(match)
    ana.command(match, "resign", seat=0)

    rematch = ok(ask(ana, match))
    assert (names(rematch), rematch["code"], rematch["you"]) == (["Uno", "Dos"], None, None)
    assert all(seat["in_play"] for seat in rematch["seats"])
    assert ok(ask(ana, match)) == rematch


def test_everyones_entropy_counts_and_the_rematch_verifies_and_has_its_own(api, ana, beto):
    match = finished(api, ana, beto)
    rematch = ok(ask(ana, match, entropy="uno"))["id"]
    ok(ask(beto, match, entropy="dos"))
    ana.start(rematch)
    beto.command(rematch, "resign")

    entries = ok(api.get(f"/v1/matches/{rematch}/export"))["entries"]
    assert [entry["command"]["entropy"] for entry in entries[:2]] == ["uno", "dos"]
    assert ok(api.get(f"/v1/matches/{rematch}/audit"))["valid"]
    assert ok(ask(beto, rematch))["id"] not in (match, rematch)


def test_it_is_only_for_former_players_of_a_match_that_is_over(api, ana, beto, caro):
    match = api.started(ana, beto)["id"]
    assert problem(ask(ana, match)) == (409, "match_not_over")
    ana.command(match, "resign")
    assert problem(ask(caro, match)) == problem(look(caro, match)) == (403, "not_your_seat")
    assert problem(look(ana, match))[0] == 404


def test_an_abandoned_lobby_has_a_rematch_too(timed):
    ana = timed.player()
    lobby = ana.create()
    timed.clock.advance(hours=2)
    ana.view(lobby["id"], after=1, wait=20)
    assert ok(ask(ana, lobby["id"]))["status"] == "lobby"


def test_looking_gives_its_summary_without_joining_or_showing_the_code(api, other, ana, beto):
    match = finished(api, ana, beto)
    assert problem(look(beto.via(other), match))[0] == 404
    hosted = ok(ask(ana, match))

    summary = without(hosted, *ONLY_IN_A_VIEW) | {"invited": [beto.id], "voided": False}
    assert ok(look(ana, match)) == summary
    assert ok(look(beto.via(other), match)) == summary | {"code": None}
    assert ana.view(hosted["id"]) == hosted


def test_who_asks_too_late_is_told_why_and_gets_no_second_rematch(api, ana, beto, caro):
    match = finished(api, ana, beto, game="cazador")
    rematch = ok(ask(ana, match))
    caro.join(rematch["code"])
    assert problem(ask(beto, match)) == (409, "room_full")
    ana.start(rematch["id"])
    assert problem(ask(beto, match)) == (409, "match_already_started")
    ana.command(rematch["id"], "resign")
    assert problem(ask(beto, match)) == (409, "match_over")
    assert ok(ask(ana, match))["id"] == ok(look(beto, match))["id"] == rematch["id"]


@pytest.mark.slow
def test_however_many_ask_at_once_on_two_nodes_there_is_one_rematch(api, other):
    players = api.players(6)
    callers = [player.via(node) for player in players for node in (api, other)]
    for _ in range(4):
        match = finished(api, *players)

        answers = [ok(each) for each in at_once(*(partial(ask, c, match) for c in callers))]

        [rematch] = {answer["id"] for answer in answers}
        view = api.view(rematch)
        assert view["version"] == len(view["seats"]) == 6
        for caller, answer in zip(callers, answers, strict=True):
            assert view["seats"][answer["you"]]["player_id"] == caller.id
    lobbies = ok(players[0].get("/v1/players/me/matches", status="lobby"))["items"]
    assert len(lobbies) == 4


def test_a_voided_rematch_says_so_on_every_node(server, api, other, ana, beto):
    path = f"/v1/matches/{finished(api, ana, beto)}/rematch"
    rematch = ok(ana.post(path))["id"]
    ok(beto.post(path))
    ana.start(rematch)
    beto.command(rematch, "resign")
    assert not ok(ana.via(other).get(path))["voided"]

    operator = operator_of(api, server.database_url)
    ok(operator.post(f"/v1/admin/matches/{rematch}/void", {"reason": "A test."}))

    for node in (api, other):
        assert ok(ana.via(node).get(path))["voided"] is node.view(rematch)["voided"] is True
