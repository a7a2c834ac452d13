import re

import pytest

from tests.api.helpers import NO_MATCH, both_games, on_turn, plain_move, refused_for
from tests.support.api import problem
from tests.support.database import sql

FOUR_CARDS = {"type": "plaga.compost", "cards": ["urraca"] * 4}


@both_games
def test_an_accepted_command_makes_one_entry_and_answers_with_its_update(api, ana, beto, game):
    before = api.started(ana, beto, game=game)
    match, (mover, _) = before["id"], on_turn(before, ana, beto)
    update = mover.command(match, plain_move(mover.view(match)))
    assert update == {"version": 4, "entry": mover.log(match)[3], "view": mover.view(match)}
    entry = update["entry"]
    assert set(entry) == {"version", "at", "by", "seat", "events", "hash"}
    assert (entry["version"], entry["by"], [entry["seat"]]) == (4, "player", before["awaiting"])
    assert entry["hash"] == update["view"]["hash"]
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z", entry["at"])


def test_by_the_time_of_the_answer_the_entry_is_committed(server, ana):
    match = ana.create()["id"]
    update = ana.command(match, "add_bot")
    query = "SELECT hash FROM entries WHERE match_id = $1 AND version = 2"
    assert sql(server.database_url, query, match)[0]["hash"] == update["entry"]["hash"]


def test_refusals_come_in_order_and_change_nothing(api, ana, beto):
    """Each request is wrong in one way, and in every way that comes later."""
    lobby = api.lobby(ana, beto)["id"]
    view = api.started(ana, beto)
    match, (mover, waiter) = view["id"], on_turn(view, ana, beto)
    beto.command(lobby, "leave", key="used")
    wrong = {"key": "used", "seat": 5, "expected_version": 99}
    refusals = [
        api.send(NO_MATCH, "dance", **wrong),
        beto.send(NO_MATCH, "dance", **wrong),
        beto.send(NO_MATCH, FOUR_CARDS, **wrong),
        beto.send(lobby, FOUR_CARDS, **wrong),
        ana.send(lobby, FOUR_CARDS, **wrong),
        ana.send(lobby, FOUR_CARDS, expected_version=99),
        ana.send(lobby, FOUR_CARDS),
        beto.send(match, "start"),
        waiter.send(match, FOUR_CARDS),
        mover.send(match, FOUR_CARDS),
    ]
    assert [problem(each) for each in refusals] == [
        (401, "unauthenticated"),
        (400, "invalid_request"),
        (404, "match_not_found"),
        (422, "idempotency_key_reused"),
        (403, "not_your_seat"),
        (409, "version_conflict"),
        (409, "match_not_started"),
        (409, "match_already_started"),
        (409, "not_your_turn"),
        (422, "illegal_move"),
    ]
    assert (ana.view(match), ana.view(lobby)["version"]) == (view, 3)


@pytest.mark.parametrize("expected", [0, 1, 3, 2**31 - 1])
def test_any_other_version_than_the_expected_is_a_conflict(api, ana, beto, expected):
    match = api.lobby(ana, beto)["id"]
    refused = ana.send(match, "start", expected_version=expected)
    assert (*problem(refused), refused.json()["version"]) == (409, "version_conflict", 2)
    assert ana.command(match, "start", expected_version=2)["version"] == 3


def test_a_node_whose_copy_is_behind_judges_by_the_current_version(ana, beto, other):
    lobby = ana.create()
    match, there = lobby["id"], ana.via(other)
    there.view(match)
    beto.join(lobby["code"])
    assert there.command(match, "start", expected_version=2)["version"] == 3
    assert problem(ana.send(match, "add_bot")) == (409, "match_already_started")


def test_a_broken_rule_is_named(api, ana, beto):
    view = api.started(ana, beto)
    mover, _ = on_turn(view, ana, beto)
    hand = mover.view(view["id"])["table"]["hand"]
    lacked = next(card for card in ("tomate", "mazorca", "brocoli", "mutante") if card not in hand)
    refused = mover.send(view["id"], {"type": "plaga.play", "card": lacked})
    assert (*problem(refused), refused.json()["rule"]) == (422, "illegal_move", "card_not_in_hand")


@pytest.mark.parametrize(
    ("game", "move"), [("plaga", {"type": "cazador.pass"}), ("cazador", FOUR_CARDS)]
)
def test_another_games_move_is_illegal(api, ana, beto, game, move):
    view = api.started(ana, beto, game=game)
    refused = on_turn(view, ana, beto)[0].send(view["id"], move)
    assert problem(refused) == (422, "illegal_move")
    assert refused.json()["rule"]


@pytest.mark.parametrize("kind", ["create", "join", "abandon", "plaga.cheat", ""])
def test_a_client_cannot_send_the_servers_own_commands_or_unknown_ones(ana, kind):
    refused_for(ana.send(ana.create()["id"], kind), "command.type")


def test_nobody_plays_a_seat_that_is_not_theirs(api, ana, beto, caro):
    match = api.started(ana, beto)["id"]
    for player, seat in [(caro, None), (caro, 0), (beto, 0), (beto, 9)]:
        assert problem(player.send(match, "resign", seat=seat)) == (403, "not_your_seat")


def test_any_seat_in_play_may_resign_and_the_last_one_standing_wins(api, ana, beto, caro):
    view = api.started(ana, beto, caro)
    match, (first, second, third) = view["id"], on_turn(view, ana, beto, caro)
    after = third.command(match, "resign")["view"]
    assert (after["status"], after["awaiting"]) == ("playing", view["awaiting"])
    assert [seat["in_play"] for seat in after["seats"]] == [n != after["you"] for n in range(3)]
    assert problem(third.send(match, "resign")) == (422, "illegal_move")

    end = first.command(match, "resign")["view"]
    winner = second.view(match)["you"]
    assert sorted(end["result"].pop("ranks")) == [1, 2, 3]
    assert end["result"] == {
        "winner": winner,
        "winners": [winner],
        "draw": False,
        "scores": None,
        "reason": "last_standing",
    }
    assert (end["status"], end["awaiting"], end["legal_moves"]) == ("finished", [], [])
    assert problem(second.send(match, "resign")) == (409, "match_over")


def test_nobody_resigns_in_a_lobby(ana):
    assert problem(ana.send(ana.create()["id"], "resign")) == (409, "match_not_started")


def test_a_command_for_another_history_is_refused(ana):
    view = ana.create()

    def answer(**expected):
        return ana.send(view["id"], "add_bot", **expected)

    assert problem(answer(expected_hash=view["hash"])) == (400, "invalid_request")
    assert problem(answer(expected_version=1, expected_hash="0" * 64)) == (409, "history_changed")
    assert answer(expected_version=1, expected_hash=view["hash"]).status_code == 200
    assert problem(answer(expected_version=1, expected_hash=view["hash"])) == (
        409,
        "version_conflict",
    )


def test_lang_fills_the_words_of_the_answer_and_tells_look_alikes_apart(api):
    host, twin = api.player("Irene"), api.player("Irene\u3164")
    path = f"/v1/matches/{api.lobby(host, twin)['id']}/commands"
    start = {"command": {"type": "start"}}

    assert host.post(f"{path}?lang=fr", start).json()["field"] == "lang"
    view = host.post(f"{path}?lang=es", start).json()["view"]

    assert len(view["words"]["moves"]) == len(view["legal_moves"])
    assert "(asiento 1)" in " ".join(view["words"]["table"])


def test_a_player_cannot_pass_its_resignation_off_as_the_operators(api, ana, beto):
    match = api.started(ana, beto)["id"]

    assert problem(ana.send(match, {"type": "resign", "cause": "removed"})) == (
        400,
        "invalid_request",
    )
