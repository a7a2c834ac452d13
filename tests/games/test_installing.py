"""Games are found through entry points, and one that is broken or gone harms no other."""

import dataclasses
import json
import sys
from enum import Enum
from typing import Generic, NamedTuple, TypeVar

import msgspec
import pytest

import tapete
from domain.installed import REGISTRY
from domain.registry import GameRegistry
from scripts.compatibility import breaking_changes
from scripts.reference_pages import document_text
from tapete._installed import installed_games
from tapete_brisca import BRISCA
from tests.api.nodes import Node
from tests.cli.running import refusal, run
from tests.competition.helpers import Cup
from tests.games.installing import brisca_on, declare
from tests.games.tutorial import tutorial
from tests.openapi.documents import named, validator
from tests.support.api import Api, ok, problem
from tests.support.server import tapete as run_tapete
from tests.support.tools import eventually

PUJA = tutorial().GAME
T = TypeVar("T")


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Installs a package whose module has this code, and gives the games that are then found."""
    monkeypatch.syspath_prepend(tmp_path)

    def install(package, code):
        (tmp_path / f"{package}.py").write_text(code)
        declare(tmp_path, package, mine=f"{package}:GAME")
        monkeypatch.syspath_prepend(tmp_path)
        monkeypatch.delitem(sys.modules, package, raising=False)
        return installed_games.__wrapped__()

    return install


def test_tapetes_own_games_come_first_and_a_package_may_offer_several_versions(install):
    code = "import dataclasses, tapete_puja\nONE = tapete_puja.GAME\n"
    registry = install("aaa", code + "GAME = (dataclasses.replace(ONE, rules_version=2), ONE)")

    assert [(game.id, game.rules_version) for game in registry] == [
        ("plaga", 2),
        ("cazador", 2),
        ("puja", 2),
    ]
    assert registry.exact("puja", 1) is PUJA


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("import numpyy", "raised ModuleNotFoundError: No module named 'numpyy'"),
        ("def broken(:", "raised SyntaxError"),
        ("raise SystemExit('two\\nlines')", "raised SystemExit: two lines"),
        ("GAME = 3", "broken:GAME is neither a Game nor a tuple of them"),
        ("from domain.games import PLAGA as GAME", "tapete already has a game with the id plaga"),
        (
            "import dataclasses, tapete_puja\nGAME = dataclasses.replace(tapete_puja.GAME, id='x')",
            'Table needs tag="x"',
        ),
    ],
    ids=["import", "syntax", "exit", "no game", "duplicate", "unfit"],
)
def test_a_package_at_fault_is_left_out_with_one_line(install, caplog, code, cause):
    registry = install("broken", code)

    assert registry.all_versions == REGISTRY.all_versions
    (line,) = caplog.messages
    assert line.startswith("The game mine of the package broken is left out: ")
    assert cause in line and line.isprintable()


class Suit(Enum):
    CUPS = "cups"


class Pair(NamedTuple):
    suit: Suit


class Box(tapete.Value, Generic[T], frozen=True):
    inside: T


class Result(tapete.Value, frozen=True):
    others: "dict[str, Result]"
    pair: tuple[Pair, Box[int], Box[str]]
    namesake: msgspec.defstruct("Result", [("card", int)], module=__name__)


def test_the_document_keeps_its_names_whatever_a_game_calls_its_classes():
    catalog = Result({}, (Pair(Suit.CUPS), Box(1), Box("a")), {"card": 1})
    registry = GameRegistry(
        *REGISTRY.all_versions, BRISCA, dataclasses.replace(PUJA, catalog=catalog)
    )

    before, after = (json.loads(document_text(each)) for each in (REGISTRY, registry))

    old, new = (each["components"]["schemas"] for each in (before, after))
    grown = {"Command", "RecordedCommand", "Move", "Event", "Table", "Catalog", "Problem"}
    assert {name for name in old if old[name] != new[name]} == grown
    assert {"BriscaCard", "BriscaTable", "PujaTable", "PujaResult"} <= new.keys()
    assert breaking_changes(before, after) == []
    validator(after, named("PujaResult")).validate(json.loads(msgspec.json.encode(catalog)))
    for game in (BRISCA, PUJA):
        validator(after, named("View")).validate(tapete.OfflineMatch(game).view(0, "en"))


@pytest.mark.slow
def test_matches_of_an_uninstalled_game_harm_nothing_and_come_back_with_it(migrated_database):
    wider = GameRegistry(*REGISTRY.all_versions, BRISCA)
    with migrated_database() as url:
        with Node(url, registry=wider) as node:
            ana = node.player()
            over, playing = (ana.create("brisca", public=True, turn_seconds=1)["id"] for _ in "ab")
            for match in (over, playing):
                ana.command(match, "add_bot")
                ana.start(match)
            ana.command(over, "resign")
            export = node.get(f"/v1/matches/{over}/export").content

        with Node(url) as node:
            assert problem(node.get(f"/v1/matches/{playing}")) == (404, "game_not_found")
            players = node.players(2)
            timed = node.started(*players, turn_seconds=1, public=True)
            after = ok(node.get(f"/v1/matches/{timed['id']}", after=timed["version"], wait=20))
            assert after["version"] > timed["version"]
            listed = ok(node.get("/v1/matches", status="playing"))["items"]
            assert [each["id"] for each in listed] == [timed["id"]]
            assert ana.via(node).request("DELETE", "/v1/players/me").status_code == 204
            assert node.get("/readyz").status_code == 200
        assert "brisca" in refusal(run("verify", "-", input=export))

        with Node(url, registry=wider) as node:
            assert node.view(playing)["table"]["game"] == "brisca"
            assert node.view(over)["seats"][0]["name"] == "Erased"


def test_a_tournament_waits_for_its_game_and_the_log_names_both(
    tmp_path, start_server, empty_database
):
    with_brisca = {"database_url": empty_database, "env": {"PYTHONPATH": brisca_on(tmp_path)}}
    server = start_server(**with_brisca)
    with Api(server.url) as api:
        ana, beto = api.players(2)
        cup = Cup(ana, ana, beto, game="brisca").start()
        [first] = cup.round(1, 1)
    server.stop()
    assert run_tapete("restore", "--database-url", empty_database).returncode == 0

    server = start_server(database_url=empty_database)
    line = eventually(lambda: [each for each in server.log.splitlines() if cup.id in each])[0]
    server.stop()
    assert json.loads(line).items() >= {"event": "game_not_installed", "game": "brisca"}.items()
    assert "background_work_failed" not in server.log

    with Api(start_server(**with_brisca).url) as api:
        cup.creator = ana.via(api)
        eventually(lambda: {each["id"] for each in cup.matches()} - {first["id"]})


def test_a_server_plays_brisca_in_teams_beside_a_package_that_is_broken(tmp_path, start_server):
    declare(tmp_path, "broken", mus="no_such_module:GAME")
    server = start_server(env={"PYTHONPATH": brisca_on(tmp_path)})

    with Api(server.url) as api:
        listed = ok(api.get("/v1/games"))["items"]
        players = api.players(4)
        end = api.play(api.started(*players, game="brisca")["id"], players)

        assert [game["id"] for game in listed] == ["plaga", "cazador", "brisca"]
        assert listed[-1]["seat_counts"] == [2, 4]
        assert end["result"]["winners"] in ([0, 2], [1, 3], [])
        assert sum(end["result"]["scores"][:2]) == 120
        assert ok(api.get(f"/v1/matches/{end['id']}/audit"))["valid"]
    assert server.log.count("The game mus of the package broken is left out") == 1
