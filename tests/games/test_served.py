"""A game's pictures, and what else a node does for a game with cards, forms and a window."""

import dataclasses
import http.client
import shutil
from urllib.parse import urlsplit

import pytest

from domain.registry import GameRegistry
from tapete import Piece, Zone
from tapete_brisca import BRISCA
from tests.api.nodes import Clock, Node
from tests.games import subasta
from tests.games.installing import examples_on
from tests.support.api import ok, problem
from tests.support.tools import eventually

PICTURES = "/v1/games/subasta/pictures"
SECRET = b"<svg>not for players</svg>"


@pytest.fixture(scope="module")
def node(migrated_database, tmp_path_factory):
    package = tmp_path_factory.mktemp("package")
    folder = shutil.copytree(subasta.WITH_CARDS.pictures, package / "pictures")
    (package / "private.svg").write_bytes(SECRET)
    (folder / "link.svg").symlink_to(package / "private.svg")
    (folder / "up").symlink_to(package)
    (folder / "page.html").write_bytes(SECRET)
    (folder / "beasts").mkdir()
    (folder / "beasts/Ñu.PNG").write_bytes(b"\x89PNG")
    game = dataclasses.replace(subasta.WITH_CARDS, pictures=folder)
    broken = dataclasses.replace(BRISCA, layout=lambda *_: [Zone("a", [Piece(None)])])
    with migrated_database() as url, Node(url, Clock(), GameRegistry(game, broken)) as node:
        yield node


def test_each_picture_of_a_layout_is_served_inert_with_a_validator(node):
    ana, beto = node.players(2)
    layout = ana.view(node.started(ana, beto, game="subasta")["id"], lang="en")["words"]["layout"]
    paths = {piece["picture"] for zone in layout for piece in zone["pieces"]} - {None}

    assert len(paths) == 14
    for path in paths:
        answer = node.get(path)
        policy = answer.headers["content-security-policy"].split("; ")
        assert (answer.status_code, answer.headers["content-type"]) == (200, "image/svg+xml")
        assert {"default-src 'none'", "sandbox"} <= set(policy)
        assert (
            node.http.get(path, headers={"If-None-Match": answer.headers["etag"]}).status_code
            == 304
        )
    assert node.get(f"{PICTURES}/beasts/Ñu.PNG").headers["content-type"] == "image/png"


@pytest.mark.parametrize(
    "path",
    [
        f"{PICTURES}/link.svg",
        f"{PICTURES}/up/private.svg",
        f"{PICTURES}/page.html",
        f"{PICTURES}/%2e%2e/private.svg",
        f"{PICTURES}/..%2fprivate.svg",
        f"{PICTURES}/..%5cprivate.svg",
        f"{PICTURES}/beasts",
        f"{PICTURES}/%00.svg",
        "/v1/games/brisca/pictures/el%20lote.svg",
        "/v1/games/none/pictures/spanish/back.svg",
    ],
)
def test_nothing_but_a_picture_in_that_games_own_folder_is(node, path):
    answer = node.get(path)

    assert (answer.status_code, SECRET in answer.content) == (404, False)


@pytest.mark.slow
def test_nor_does_a_path_that_no_client_has_tidied_lead_out(start_server, tmp_path):
    installed = examples_on(tmp_path, subasta="tests.games.subasta:WITH_CARDS")
    server = start_server(env={"PYTHONPATH": installed})

    def status(path):
        connection = http.client.HTTPConnection(urlsplit(server.url).netloc)
        connection.request("GET", f"{PICTURES}/{path}")
        with connection.getresponse() as answer:
            connection.close()
            return answer.status

    outside = subasta.WITH_CARDS.pictures.parents[2] / "app/web/static/icon.svg"
    assert outside.exists()
    assert status("el%20lote.svg") == 200
    assert {status("../../../app/web/static/icon.svg"), status(outside)} == {404}


def test_a_layout_that_fails_leaves_the_plain_table_and_the_match(node):
    ana, beto = node.players(2)

    view = ana.view(node.started(ana, beto, game="brisca")["id"], lang="en")

    assert (view["status"], view["words"]["layout"]) == ("playing", None)
    assert view["words"]["table"]


def test_a_node_lets_window_after_window_lapse_and_resigns_nobody(node):
    players = node.players(4)
    match = node.started(*players, game="subasta")["id"]

    while not (view := node.view(match))["result"]:
        if view["window"]:
            node.clock.advance(seconds=subasta.WINDOW_SECONDS)
            eventually(lambda: not node.view(match)["window"])
        else:
            mover = players[view["awaiting"][0]]
            mover.command(match, mover.view(match)["legal_moves"][0])

    lapses = [entry["seat"] for entry in node.log(match) if entry["by"] == "server"]
    assert sorted(lapses) == sorted([0, 1, 2, 3] * 3)
    assert all(seat["in_play"] for seat in view["seats"])
    assert (view["result"]["reason"], view["result"]["draw"]) == ("unsold", False)
    assert ok(node.get(f"/v1/matches/{match}/audit"))["valid"]


def test_a_partner_is_chosen_only_for_the_lobby_that_was_seen(node):
    players = node.players(4)
    lobby, start = node.lobby(*players, game="brisca"), {"type": "start", "partner": 1}

    assert problem(players[0].send(lobby["id"], start)) == (400, "invalid_request")
    players[0].command(lobby["id"], start, expected_version=lobby["version"])

    assert [each.view(lobby["id"])["you"] for each in players] == [0, 2, 1, 3]
    assert ok(players[1].get("/v1/players/me/matches"))["items"][0]["my_seats"] == [2]
    assert ok(node.get(f"/v1/matches/{lobby['id']}/log"))["entries"][-1]["seat"] == 0


@pytest.mark.parametrize("answers", [True, False], ids=["an answer", "the lapse"])
def test_a_bot_answers_in_a_window_only_after(node, answers):
    ana = node.player()
    match = node.started(ana, game="subasta", bots=["easy", "easy"])["id"]

    def is_asked():
        view = ana.view(match)
        if view["window"] and 0 in view["awaiting"]:
            return view
        if view["legal_moves"]:
            ana.send(match, view["legal_moves"][0], expected_version=view["version"])
        return None

    asked = eventually(is_asked)
    node.clock.advance(seconds=subasta.WINDOW_SECONDS - 0.1)
    node.clock.let_nodes_look()
    assert (node.view(match)["version"], asked["awaiting"]) == (asked["version"], [0, 2])

    if answers:
        ana.command(match, asked["legal_moves"][0])
    else:
        node.clock.advance(seconds=0.1)

    def answered():
        return [(each["by"], each["seat"]) for each in node.log(match)[asked["version"] :]]

    eventually(lambda: ("bot", 2) in answered())
    assert answered()[0] == (("player", 0) if answers else ("bot", 2))
