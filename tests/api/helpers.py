"""What several topics need."""

import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPResponse

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.support.api import problem
from tests.support.tools import eventually

NO_MATCH = "00000000-0000-4000-8000-000000000000"
NO_ROOM = "ZZZZZZZZ"
VALUES = ("pina", "aguante", "puteada", "calentura", "coma_alcoholico")

both_games = pytest.mark.parametrize("game", ["plaga", "cazador"])


def without(document, *names):
    return {name: value for name, value in document.items() if name not in names}


def names(view):
    return [seat["name"] for seat in view["seats"]]


def versions(items):
    return [item["version"] for item in items]


def event_types(entry):
    return [event["type"] for event in entry["events"]]


def refused_for(response, field):
    """Asserts a 400 whose detail names the field."""
    assert problem(response) == (400, "invalid_request"), response.text
    assert field in response.json()["detail"]


def on_turn(view, *players):
    """The players, who are given in seat order, starting with the one who is awaited."""
    seat = view["awaiting"][0]
    return players[seat:] + players[:seat]


def plain_move(view):
    """A move that hands the turn on: composting one card, or anything but a ROMPEPELOTAS."""
    if view["game"] == "plaga":
        return {"type": "plaga.compost", "cards": view["table"]["hand"][:1]}
    return next(move for move in view["legal_moves"] if move["type"] != "cazador.use")


def make_plain_move(match, *players):
    mover = on_turn(players[0].view(match), *players)[0]
    return mover.command(match, plain_move(mover.view(match)))


def finished(api, *players, **settings):
    """The id of a match that the first player has won, since the others resigned."""
    match = api.started(*players, **settings)["id"]
    for player in players[1:]:
        player.command(match, "resign")
    return match


def next_view(caller, view):
    """Waits for the server or a bot to move."""
    later = caller.view(view["id"], after=view["version"], wait=20)
    assert later["version"] > view["version"], "nothing happened"
    return later


def small_deck(characters=4, cards=2, functions=None):
    functions = functions or [{"effect": "boost", "amount": 1}, {"effect": "weaken", "amount": 1}]
    return {
        "name": "Mi barrio",
        "characters": [
            {"id": f"vecino_{n}", "name": f"Vecino {n}", "nature": "humano"}
            | dict.fromkeys(VALUES, 2)
            for n in range(characters)
        ],
        "rompepelotas": [
            {"id": f"siesta_{n}", "name": f"Siesta {n}", "functions": [*map(dict, functions)]}
            for n in range(cards)
        ],
    }


def at_once(*calls):
    """Runs each call in its own thread, all released together, and gives their results."""
    barrier = threading.Barrier(len(calls))

    def run(call):
        barrier.wait(20)
        return call()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def metric(api, name, **labels):
    families = text_string_to_metric_families(api.get("/metrics").text)
    samples = [sample for family in families for sample in family.samples]
    return sum(each.value for each in samples if (each.name, each.labels) == (name, labels))


@contextmanager
def held(api, request):
    """Gives the future of a long-poll, once the node is holding it."""
    before = metric(api, "tapete_held_requests")
    with ThreadPoolExecutor(1) as pool:
        answer = pool.submit(request)
        eventually(lambda: answer.done() or metric(api, "tapete_held_requests") > before)
        assert not answer.done(), answer.result()
        yield answer


@contextmanager
def wire(api):
    """A bare connection to the node, for what an HTTP client would refuse to send."""
    url = api.http.base_url
    with socket.create_connection((url.host, url.port), timeout=20) as connection:
        yield connection


def answer_on(connection):
    with HTTPResponse(connection) as answer:
        answer.begin()
        return httpx.Response(answer.status, headers=answer.getheaders(), content=answer.read())


def send_bytes(api, request):
    with wire(api) as connection:
        connection.sendall(request)
        return answer_on(connection)
