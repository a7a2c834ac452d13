import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from select import select

import pytest

from tests.api.helpers import (
    NO_ROOM,
    answer_on,
    at_once,
    finished,
    held,
    plain_move,
    wire,
)
from tests.support.api import ok, problem
from tests.support.tools import eventually

pytestmark = pytest.mark.slow

LOOPBACK = ("127.0.0.1",)
NEW_PLAYER = b"POST /v1/players HTTP/1.1\r\nHost: tapete\r\nContent-Length: 1000\r\n\r\n"


@pytest.fixture
def limited(start_node):
    return partial(start_node, rate_limits=True)


def coming_from(address):
    return {"X-Forwarded-For": address}


def register(node, address=None):
    return node.post("/v1/players", {"name": "Ana"}, coming_from(address) if address else None)


def statuses(responses):
    return [response.status_code for response in responses]


def retry_after(response):
    assert problem(response) == (429, "rate_limited")
    return int(response.headers["Retry-After"])


def is_served(caller, match):
    """A stream that is turned away still answers 200, with only a `retry:` line."""
    with caller.stream(match) as stream:
        assert stream.response.status_code == 200
        message = next(stream.messages)
        assert "data" in message or (list(message), list(stream.messages)) == (["retry"], [])
        return "data" in message


def test_new_players_are_limited_by_address_and_new_tokens_by_player(limited):
    node = limited(players_per_hour=2)
    ana, beto = node.players(2)
    assert 1700 < retry_after(register(node)) <= 1800

    rotations = [each.post("/v1/players/me/token") for each in (ana, ana, ana, beto)]
    assert statuses(rotations) == [201, 201, 429, 201]


def test_new_matches_and_rematches_are_limited_by_player(limited):
    node = limited(matches_per_hour=2)
    ana, beto = node.players(2)
    rematch = f"/v1/matches/{finished(node, ana, beto)}/rematch"
    ana.create()

    assert retry_after(ana.post("/v1/matches", {"game": "plaga"}))
    assert retry_after(ana.post(rematch))
    assert len(ok(ana.get("/v1/players/me/matches"))["items"]) == 2
    ok(beto.post(rematch))


def test_commands_joins_and_tickets_are_limited_by_player_and_reads_are_not(limited):
    node = limited(commands_per_minute=2)
    ana, beto = node.players(2)
    lobby = ana.create()
    match = lobby["id"]
    assert statuses(ana.send(match, each) for each in ("start", "add_bot")) == [409, 200]

    assert retry_after(ana.send(match, "add_bot")) <= 30
    assert retry_after(ana.post(f"/v1/rooms/{lobby['code']}/join"))
    assert retry_after(ana.post(f"/v1/matches/{match}/tickets"))
    assert ana.view(match)["version"] == 2
    assert beto.join(lobby["code"])["version"] == 3


def test_a_repeat_gets_its_first_answer_when_the_allowance_is_spent(limited):
    node = limited(matches_per_hour=3, commands_per_minute=2)
    ana, beto = node.players(2)
    match = finished(node, ana, beto)
    lobby = ok(ana.post(f"/v1/matches/{match}/rematch"))["id"]
    requests = [
        lambda key: ana.post("/v1/matches", {"game": "plaga"}, {"Idempotency-Key": key}),
        lambda key: ana.send(lobby, "add_bot", key=key),
    ]

    for request in requests:
        first = request("first")
        assert first.is_success
        assert retry_after(request("second"))
        assert request("first").json() == first.json()
    assert ok(ana.post(f"/v1/matches/{match}/rematch"))["id"] == lobby


def test_an_allowance_has_grown_back_when_retry_after_says(limited):
    ana = limited(commands_per_minute=60).player()
    match = ana.create()["id"]
    refused = next(
        each for _ in range(1000) if (each := ana.send(match, "start")).status_code == 429
    )

    time.sleep(retry_after(refused))
    ana.command(match, "add_bot")


def test_only_wrong_room_codes_count_and_then_right_ones_tell_nothing(limited):
    node = limited(room_misses_per_hour=3, trusted_proxies=LOOPBACK)
    ana, beto = node.players(2)
    room = f"/v1/rooms/{ana.create()['code']}"
    assert statuses(node.get(room) for _ in range(5)) == [200] * 5
    wrong = f"/v1/rooms/{NO_ROOM}"
    misses = [node.get(wrong), node.get("/v1/rooms/1"), beto.post(f"{wrong}/join")]
    assert statuses(misses) == [404] * 3

    for each in (wrong, room):
        assert 1100 < retry_after(node.get(each)) <= 1200
        assert retry_after(beto.post(f"{each}/join"))
    ok(beto.post(f"{room}/join", headers=coming_from("192.0.2.1")))


def test_a_burst_of_guesses_gets_no_more_answers_than_the_allowance(limited):
    node = limited(room_misses_per_hour=5)
    guesses = at_once(*[partial(node.get, f"/v1/rooms/{NO_ROOM}")] * 30)
    assert Counter(statuses(guesses)) == {404: 5, 429: 25}


@pytest.mark.parametrize("limit", ["streams_per_address", "max_streams"])
def test_streams_and_held_requests_share_a_limit_and_give_their_places_back(limited, limit):
    node = limited(**{limit: 2}, trusted_proxies=LOOPBACK)
    ana = node.player()
    match = ana.create()["id"]
    with node.stream(match) as stream, held(node, lambda: node.view(match, after=1, wait=20)):
        next(stream)
        assert not is_served(node, match)
        refused = node.get(f"/v1/matches/{match}", after=1, wait=20)
        whose = {"streams_per_address": (429, "rate_limited"), "max_streams": (503, "unavailable")}
        assert (problem(refused), refused.headers["retry-after"]) == (whose[limit], "5")
        ok(node.get(f"/v1/matches/{match}"))

        elsewhere = node.get(f"/v1/matches/{match}", coming_from("192.0.2.1"), after=1, wait=1)
        assert elsewhere.status_code == {"streams_per_address": 200, "max_streams": 503}[limit]
        ana.command(match, "add_bot")

    eventually(lambda: is_served(node, match))


def test_rate_limits_off_lifts_five_limits_but_not_the_most_streams(start_node):
    five = ["players_per_hour", "matches_per_hour", "commands_per_minute"]
    five += ["room_misses_per_hour", "streams_per_address"]
    node = start_node(rate_limits=False, max_streams=2, **dict.fromkeys(five, 1))
    ana, _ = node.players(2)
    for _ in range(2):
        match = ana.create()["id"]
        ana.command(match, "add_bot")
        assert node.get(f"/v1/rooms/{NO_ROOM}").status_code == 404
    with node.stream(match) as first, node.stream(match) as second:
        assert next(first) == next(second)
        assert not is_served(node, match)


@pytest.mark.parametrize("trusted", [(), ("10.0.0.0/8",)])
def test_a_forwarded_address_is_ignored_unless_it_comes_from_a_trusted_proxy(limited, trusted):
    node = limited(players_per_hour=1, trusted_proxies=trusted)
    assert statuses(register(node, f"192.0.2.{n}") for n in (1, 2)) == [201, 429]


def test_behind_trusted_proxies_the_address_is_the_last_that_they_did_not_add(limited):
    node = limited(players_per_hour=1, trusted_proxies=("127.0.0.0/8", "10.0.0.1"))
    same_clients = [
        ["192.0.2.1", "198.51.100.7, 192.0.2.1", "192.0.2.1, 10.0.0.1", "::ffff:192.0.2.1"],
        ["192.0.2.2", "192.0.2.2:4711"],
        ["2001:db8::1", "2001:db8::2", "[2001:DB8::3]:4711"],
        ["2001:db8:0:1::1"],
    ]
    for first, *others in same_clients:
        assert register(node, first).status_code == 201
        assert statuses(register(node, each) for each in others) == [429] * len(others)


@pytest.mark.parametrize("begun", [NEW_PLAYER[:-2] + b"X-Slow: ", NEW_PLAYER], ids=["head", "body"])
def test_a_request_that_trickles_in_is_cut_off(start_node, begun):
    node = start_node(body_seconds=0.5)
    with wire(node) as connection:
        connection.sendall(begun)
        for _ in range(200):
            if select([connection], [], [], 0.1)[0]:
                break
            connection.sendall(b" ")
        assert problem(answer_on(connection)) == (408, "request_timeout")


def test_a_silent_connection_is_closed_but_an_answer_may_take_its_time(start_node):
    node = start_node(body_seconds=1.5)
    ana = node.player()
    match = ana.create()["id"]
    with node.stream(match, after=1) as stream, wire(node) as silent:
        assert node.view(match, after=1, wait=2)["version"] == 1
        assert silent.recv(1) == b""
        ana.command(match, "add_bot")
        assert next(stream)["version"] == 2


def test_a_blank_line_after_a_request_does_not_cut_its_answer_short(start_node):
    node = start_node(body_seconds=0.3)
    match = node.player().create()["id"]
    with wire(node) as connection:
        connection.sendall(f"GET /v1/matches/{match}?after=1&wait=.9 HTTP/1.1\r\n\r\n".encode())
        node.get("/healthz")  # By its answer, the request has been read.
        connection.sendall(b"\r\n")
        assert ok(answer_on(connection))["version"] == 1


def test_a_classroom_of_40_behind_one_address_plays_under_the_defaults(limited):
    node = limited()

    def table_of_four(_):
        pupils = node.players(4)
        for pupil in pupils:
            assert pupil.get(f"/v1/rooms/{NO_ROOM}").status_code == 404
        return node.started(*pupils)["id"], pupils

    def play_a_round(match, pupils, streams):
        for _ in pupils:
            views = [next(stream)["view"] for stream in streams]
            [seat] = views[0]["awaiting"]
            pupils[seat].command(match, plain_move(views[seat]))
        for pupil in pupils[1:]:
            pupil.command(match, "resign")
        assert [list(stream)[-1]["view"]["status"] for stream in streams] == ["finished"] * 4
        return {ok(pupil.post(f"/v1/matches/{match}/rematch"))["id"] for pupil in pupils}

    with ThreadPoolExecutor(10) as pool, ExitStack() as open_streams:
        tables = list(pool.map(table_of_four, range(10)))
        streams = [
            [open_streams.enter_context(node.stream(m, ticket=p.ticket(m))) for p in pupils]
            for m, pupils in tables
        ]
        rematches = pool.map(play_a_round, *zip(*tables, strict=True), streams)
        assert [len(each) for each in rematches] == [1] * 10
