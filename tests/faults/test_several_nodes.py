import random
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from tests.faults.helpers import cut_listeners, gauge, next_move
from tests.faults.relay import relay_to
from tests.support.api import OVER, Api
from tests.support.database import fresh_database
from tests.support.server import Server, is_working
from tests.support.tools import eventually


@pytest.fixture(scope="module")
def nodes(postgres_url):
    """Two nodes. The second reaches the database through a relay."""
    with (
        fresh_database(postgres_url) as url,
        relay_to(url) as relay,
        Server(database_url=url).launch() as first,
        Server(database_url=relay.url).launch() as second,
        Api(first.wait_until_serving().url) as here,
        Api(second.wait_until_serving().url) as there,
    ):
        yield here, there, relay, url


def test_a_move_on_one_node_reaches_a_stream_and_a_long_poll_on_another(nodes):
    here, there, *_ = nodes
    players = here.players(2)
    match = here.started(*players)["id"]
    player, move = next_move(match, players)

    with player.via(there).stream(match, after=3) as stream, ThreadPoolExecutor(1) as pool:
        polled = pool.submit(player.via(there).view, match, after=3, wait=20)
        eventually(lambda: gauge(there, "tapete_held_requests") == 1)
        update = player.command(match, move)

        assert next(stream) == update
        assert polled.result() == update["view"]


def test_an_update_arrives_though_its_notification_is_lost(nodes):
    here, there, relay, _ = nodes
    players = here.players(2)
    match = here.started(*players)["id"]

    with there.stream(match) as stream:
        next(stream)
        relay.drops_notifications = True
        try:
            players[0].command(match, "resign")
            assert next(stream)["version"] == 4
            eventually(lambda: relay.notifications_dropped)
        finally:
            relay.drops_notifications = False


def test_an_update_arrives_though_the_listening_connection_is_killed(nodes):
    here, there, _, url = nodes
    players = here.players(2)
    match = here.started(*players)["id"]

    with there.stream(match) as stream:
        next(stream)
        assert cut_listeners(url) == 2
        players[0].command(match, "resign")

        assert next(stream)["version"] == 4
    eventually(lambda: cut_listeners(url))  # So they came back.


def test_a_node_that_has_heard_nothing_still_gives_no_older_answer_and_no_wrong_refusal(nodes):
    here, there, relay, _ = nodes
    players = here.players(2)
    match = here.started(*players)["id"]
    reads = [
        lambda: there.view(match)["version"],
        lambda: there.log(match)[-1]["version"],
        lambda: there.get(f"/v1/matches/{match}/receipt").json()["version"],
        lambda: players[0].via(there).get("/v1/players/me/matches").json()["items"][0]["version"],
    ]
    relay.drops_notifications = True
    try:
        for read in reads:
            read()
            player, move = next_move(match, players)
            version = player.command(match, move)["version"]
            assert read() == version

        for node in (here, there, here, there):
            player, move = next_move(match, players)
            version = player.via(node).command(match, move, expected_version=version)["version"]
    finally:
        relay.drops_notifications = False


def test_under_concurrent_writers_every_stream_equals_the_final_log(nodes):
    here, there, *_ = nodes
    players = here.players(3)
    matches = [here.started(*players)["id"] for _ in range(2)]

    def follow(match, caller):
        with caller.stream(match, after=0) as stream:
            return [update["entry"] for update in stream]

    def write(match, player):
        """Races the same seat on the other node, and gives the versions that it won."""
        chooser, won = random.Random(0), []
        view = player.view(match)
        while view["status"] not in OVER and view["version"] < 30:
            if not view["legal_moves"]:
                view = player.view(match, after=view["version"], wait=20)
                continue
            move = chooser.choice(view["legal_moves"])
            answer = player.send(match, move, expected_version=view["version"])
            assert answer.status_code in (200, 409)
            won += [answer.json()["version"]] if answer.is_success else []
            view = player.view(match)
        return won

    seats = [(m, each.via(node)) for m in matches for each in players for node in (here, there)]
    with ThreadPoolExecutor(2 * len(seats)) as pool:
        streams = [pool.submit(follow, *seat) for seat in seats]
        wins = list(pool.map(lambda seat: write(*seat), seats))
        for match in matches:
            won = [v for (m, _), each in zip(seats, wins, strict=True) if m == match for v in each]
            assert sorted(won) == list(range(5, here.view(match)["version"] + 1))
            for player in players[:2]:
                player.send(match, "resign")

        for (match, caller), stream in zip(seats, streams, strict=True):
            assert stream.result() == caller.log(match)


def test_workers_serve_one_match_between_them_and_do_not_outlive_their_supervisor(start_server):
    server = start_server("--workers", "2")
    with Api(server.url) as api:
        players = api.players(2)
        match = api.started(*players)["id"]
        with api.stream(match, after=0) as stream:
            for seed in range(6):
                with Api(server.url) as fresh:  # A new connection may land on either worker.
                    fresh.play(match, [player.via(fresh) for player in players], seed, moves=1)
            players[0].command(match, "resign")

            assert [update["entry"] for update in stream] == api.log(match)

    workers = psutil.Process(server.process.pid).children()
    server.process.kill()
    eventually(lambda: not any(map(is_working, workers)))
