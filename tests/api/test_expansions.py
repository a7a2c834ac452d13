"""CAZADOR's expansions over HTTP, and what rules version 1 left in the database."""

import json

import pytest

from domain.games.cazador import CAZADOR_1
from domain.registry import GameRegistry
from tests.api.helpers import refused_for, small_deck
from tests.api.nodes import Node
from tests.competition.helpers import Cup
from tests.domain.cazador.table import EXAMPLE
from tests.support.api import ok

CORSO = json.loads(EXAMPLE.read_bytes())


def recorded_options(api, view):
    return api.log(view["id"])[0]["events"][0]["options"]


@pytest.mark.slow
def test_a_match_with_an_expansion_is_played_verified_and_played_again(api, ana, beto):
    options = {"deck": small_deck(), "expansions": [CORSO]}
    view = api.started(ana, beto, game="cazador", options=options)
    recorded = recorded_options(api, view)

    assert view["options"] == {"deck_name": "Mi barrio", "expansions": ["Noche de Corso"]}
    assert recorded["deck"]["characters"] == small_deck()["characters"] + CORSO["characters"]
    assert api.play(view["id"], [ana, beto])["result"]["reason"] == "knockout"
    assert ok(api.get(f"/v1/matches/{view['id']}/audit"))["valid"]
    rematch = ok(ana.post(f"/v1/matches/{view['id']}/rematch"))
    assert recorded_options(api, rematch) == recorded
    assert recorded_options(api, ana.create("cazador", options=recorded)) == recorded


def test_a_clash_is_refused_by_its_field_in_either_language(ana):
    body = {"game": "cazador", "options": {"expansions": [CORSO, CORSO]}}

    refused_for(ana.post("/v1/matches", body), "options.expansions[1].characters[0].id")
    assert "un id único" in ana.post("/v1/matches?lang=es", body).text


def test_what_was_begun_under_version_1_goes_on_after_the_upgrade(database_url):
    terms = {"game": "cazador", "options": {"deck": small_deck()}}
    once = {"Idempotency-Key": "before the upgrade"}
    with Node(database_url, registry=GameRegistry(CAZADOR_1)) as node:
        players = node.players(2)
        old = node.started(*players, **terms)
        lobby = ok(players[0].post("/v1/matches", terms, once), 201)
        invited = players[0].create(**terms, invite=[players[1].id])
        cup = Cup(players[0], *players, **terms)

    with Node(database_url) as node:
        ana, beto = (player.via(node) for player in players)
        assert ok(ana.post("/v1/matches", terms, once), 201)["id"] == lobby["id"]
        assert ok(beto.post(f"/v1/matches/{invited['id']}/join"))["status"] == "playing"
        assert node.play(old["id"], [ana, beto])["rules_version"] == 1
        assert ok(node.get(f"/v1/matches/{old['id']}/audit"))["valid"]

        rematch = ok(ana.post(f"/v1/matches/{old['id']}/rematch"))
        assert rematch["rules_version"] == 2
        assert recorded_options(node, rematch) == recorded_options(node, old)

        cup.creator = ana
        [meeting] = cup.start().round(1, 1)
        assert meeting["rules_version"] == 1
