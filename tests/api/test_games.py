import pytest

from domain.installed import REGISTRY
from domain.registry import GameRegistry
from tests.api.helpers import both_games
from tests.api.nodes import Node
from tests.conformance.games import ALTA
from tests.support.api import ok, problem

FIELDS = {"id", "name", "min_seats", "max_seats", "rules_version", "catalog"}


def texts_in(document):
    if isinstance(document, dict) and {"es", "en"} & set(document):
        yield document
    elif isinstance(document, dict | list):
        for part in document.values() if isinstance(document, dict) else document:
            yield from texts_in(part)


def test_both_games_are_listed_with_their_seats(api):
    listed = {game["id"]: game for game in ok(api.get("/v1/games"))["items"]}
    assert (listed["plaga"]["min_seats"], listed["plaga"]["max_seats"]) == (2, 6)
    assert (listed["cazador"]["min_seats"], listed["cazador"]["max_seats"]) == (2, 2)
    for name, game in listed.items():
        assert set(game) >= FIELDS
        assert ok(api.get(f"/v1/games/{name}")) == game


@both_games
def test_a_catalog_speaks_spanish_and_english(api, game):
    texts = list(texts_in(ok(api.get(f"/v1/games/{game}"))["catalog"]))
    assert len(texts) >= 8
    assert all(text["es"] and text["en"] for text in texts)


def test_an_unknown_game_is_not_found(api, ana):
    assert problem(api.get("/v1/games/truco")) == (404, "game_not_found")
    assert problem(ana.post("/v1/matches", {"game": "truco"})) == (404, "game_not_found")


@pytest.mark.slow
def test_a_third_game_is_served_by_being_put_on_the_registry(migrated_database):
    registry = GameRegistry(*REGISTRY.all_versions, ALTA)
    with migrated_database() as url, Node(url, registry=registry) as node:
        ana = node.player()
        assert ok(node.get("/v1/games/alta"))["name"] == "ALTA"
        assert "alta.lay" in node.get("/openapi.json").text

        match = ana.create("alta", public=True)["id"]
        ana.command(match, "add_bot")
        assert len(ana.start(match)["view"]["table"]["hand"]) == 3
        end = node.play(match, [ana])

        assert (end["result"]["reason"], end["table"]["hand"]) == ("unbeaten", None)
        assert ok(node.get(f"/v1/matches/{match}/audit"))["valid"]
        assert "lays the" in node.get(f"/v1/matches/{match}/transcript", lang="en").text
        assert [each["id"] for each in ok(node.get("/v1/matches", game="alta"))["items"]] == [match]
        assert ok(ana.post(f"/v1/matches/{match}/rematch"))["game"] == "alta"
        with Node(url, registry=registry) as restarted:
            assert restarted.view(match) == end
