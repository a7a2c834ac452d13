import re

import pytest

from tests.api.helpers import at_once, both_games, names, refused_for, without
from tests.support.api import ok, problem

PLAGA = {"game": "plaga"}


def create(player, key, body=PLAGA):
    return player.post("/v1/matches", body, {"Idempotency-Key": key})


def matches_of(player):
    return [each["id"] for each in ok(player.get("/v1/players/me/matches"))["items"]]


def test_only_the_game_is_required_and_the_creator_hosts_from_seat_zero(ana):
    response = ana.post("/v1/matches", PLAGA)
    view = ok(response, 201)
    assert without(view, "id", "code", "hash", "commitment", "created_at") == {
        "game": "plaga",
        "rules_version": 2,
        "options": {},
        "public": False,
        "status": "lobby",
        "voided": False,
        "version": 1,
        "host": 0,
        "turn_seconds": None,
        "deadline": None,
        "seats": [
            {
                "seat": 0,
                "name": "Ana",
                "player_id": ana.id,
                "bot": None,
                "in_play": True,
                "team": None,
                "left_by": None,
                "key": None,
            }
        ],
        "you": 0,
        "awaiting": [],
        "legal_moves": [],
        "forms": [],
        "window": None,
        "table": None,
        "result": None,
        "started_at": None,
        "ended_at": None,
        "tag": None,
        "rated": False,
        "signed": False,
        "tournament_id": None,
        "round": None,
        "words": None,
    }
    assert re.fullmatch("[0-9a-f]{64}", view["hash"])
    assert re.fullmatch("[0-9a-f]{64}", view["commitment"])
    assert ok(ana.get(response.headers["location"])) == view


@both_games
def test_the_defaults_may_be_spelled_out(ana, game):
    spelled = ana.create(game, options={}, turn_seconds=None, public=False, local_players=None)
    own = ("id", "code", "hash", "commitment", "created_at")
    assert without(spelled, *own) == without(ana.create(game), *own)


def test_each_match_has_a_seed_of_its_own(ana):
    assert len({ana.create()["commitment"] for _ in range(5)}) == 5


@pytest.mark.parametrize("seconds", [1, 604_800])
def test_a_turn_takes_from_a_second_to_a_week(ana, seconds):
    view = ana.create(turn_seconds=seconds)
    assert (view["turn_seconds"], view["deadline"]) == (seconds, None)


@pytest.mark.parametrize("seconds", [0, -1, 604_801, 1.5, "3", True])
def test_any_other_turn_length_is_refused(ana, seconds):
    refused_for(ana.post("/v1/matches", PLAGA | {"turn_seconds": seconds}), "turn_seconds")
    assert matches_of(ana) == []


def test_plaga_takes_no_options(ana):
    refused_for(ana.post("/v1/matches", PLAGA | {"options": {"deck": {}}}), "options.deck")


def test_a_repeated_creation_gets_the_first_answer_and_opens_nothing(ana, beto, other):
    first = create(ana, "k")
    beto.join(ok(first, 201)["code"])
    for again in (create(ana, "k"), create(ana.via(other), "k", PLAGA | {"public": False})):
        assert ok(again, 201) == first.json()
        assert again.headers["location"] == first.headers["location"]
    assert matches_of(ana) == [first.json()["id"]]


def test_creations_that_race_with_one_key_open_one_match(ana, other):
    callers = [ana, ana.via(other)] * 3
    answers = at_once(*[lambda each=each: ok(create(each, "k"), 201) for each in callers])
    assert answers == [answers[0]] * 6
    assert matches_of(ana) == [answers[0]["id"]]


@pytest.mark.parametrize(
    "change",
    [{"game": "cazador"}, {"public": True}, {"turn_seconds": 5}, {"local_players": ["A", "B"]}],
    ids=lambda change: next(iter(change)),
)
def test_a_creation_key_with_another_body_is_refused(ana, other, change):
    ok(create(ana, "k"), 201)
    for caller in (ana, ana.via(other)):
        assert problem(create(caller, "k", PLAGA | change)) == (422, "idempotency_key_reused")


def test_a_creation_key_is_scoped_to_the_player(ana, beto):
    hers, his = ok(create(ana, "k"), 201), ok(create(beto, "k"), 201)
    assert hers["id"] != his["id"]
    assert names(his) == ["Beto"]


def test_a_creation_key_outlives_the_token(ana):
    first = ok(create(ana, "k"), 201)
    ana.token = ok(ana.post("/v1/players/me/token"), 201)["token"]
    assert ok(create(ana, "k"), 201) == first


def test_a_refused_creation_does_not_use_up_its_key(ana):
    assert create(ana, "k", PLAGA | {"turn_seconds": 0}).status_code == 400
    ok(create(ana, "k"), 201)


def test_a_command_may_use_the_key_that_created_its_match(ana):
    match = ok(create(ana, "k"), 201)["id"]
    assert ana.command(match, "add_bot", key="k")["version"] == 2
