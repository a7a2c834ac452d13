import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.api.helpers import held
from tests.faults.helpers import head_locked, next_move, wait_for_a_blocked_append
from tests.faults.relay import relay_to
from tests.support.api import Api, problem
from tests.support.database import sql
from tests.support.tools import eventually


@pytest.mark.parametrize(("fail", "recover"), [("crash", "start"), ("freeze", "thaw")])
def test_a_node_answers_503_while_its_database_is_away_and_then_recovers(
    own_postgres, start_server, fail, recover
):
    server = start_server(database_url=own_postgres.url)
    # The contract's ten seconds are this client's time-out.
    with Api(server.url, timeout=10) as api, Api(server.url) as patient:
        players = api.players(2)
        match = api.started(*players)["id"]
        player, move = next_move(match, players)

        def stream_answer():
            with player.stream(match) as stream:
                return stream.response.status_code, [set(each) for each in stream.messages]

        with (
            api.stream(match) as open_stream,
            held(api, lambda: api.get(f"/v1/matches/{match}", after=3, wait=60)) as long_poll,
        ):
            assert next(open_stream)["version"] == 3
            getattr(own_postgres, fail)()
            requests = [
                *[lambda: player.send(match, move, key="k")] * 4,
                *[lambda: api.get(f"/v1/matches/{match}")] * 15,  # More than the pool holds.
                lambda: api.post("/v1/players", {"name": "Caro"}),
                lambda: player.post("/v1/matches", {"game": "plaga"}),
                lambda: player.get("/v1/players/me/matches"),
                lambda: api.get("/readyz"),
            ]
            with ThreadPoolExecutor(len(requests) + 1) as pool:
                streamed = pool.submit(stream_answer)
                answers = list(pool.map(lambda request: request(), requests))
            answers.append(long_poll.result())

            assert {problem(answer) for answer in answers} == {(503, "unavailable")}
            assert all(int(answer.headers["retry-after"]) > 0 for answer in answers)
            assert streamed.result() == (200, [{"retry"}])
            assert "retry" in list(open_stream.messages)[-1]
            assert api.get("/healthz").status_code == 200

        getattr(own_postgres, recover)()
        eventually(lambda: patient.get("/readyz").status_code == 200)
        eventually(lambda: player.send(match, move, key="k").status_code == 200)

        assert [entry["version"] for entry in api.log(match)] == [1, 2, 3, 4]
        with patient.stream(match, last_event_id=3) as resumed:
            assert next(resumed)["version"] == 4
            players[0].command(match, "resign")
            assert next(resumed)["version"] == 5
    assert '"level":"error"' not in server.log


def test_a_long_poll_that_runs_out_never_says_unchanged_without_having_looked(
    own_postgres, start_server
):
    with Api(start_server(database_url=own_postgres.url).url) as api:
        match = api.player().create()["id"]
        with held(api, lambda: api.get(f"/v1/matches/{match}", after=1, wait=2)) as long_poll:
            own_postgres.crash()

            assert problem(long_poll.result()) == (503, "unavailable")


def test_a_commit_whose_answer_is_lost_stands_once_and_the_retry_gets_it(
    database_url, start_server
):
    with relay_to(database_url) as relay:
        server = start_server(database_url=relay.url)
        with Api(server.url) as api:
            players = api.players(2)
            match = api.started(*players)["id"]
            player, move = next_move(match, players)
            with api.stream(match, after=3) as stream:
                relay.loses_answer_to = b"the-lost-one"

                assert problem(player.send(match, move, key="the-lost-one")) == (503, "unavailable")

                assert len(sql(database_url, "SELECT FROM entries")) == 4
                assert next(stream)["version"] == 4
            retried = player.command(match, move, key="the-lost-one", expected_version=None)

            assert retried["entry"] == player.log(match)[-1]
            assert retried["version"] == 4
        server.stop()


def test_a_new_match_whose_answer_is_lost_is_made_once(database_url, start_server):
    with relay_to(database_url) as relay:
        server = start_server(database_url=relay.url)
        with Api(server.url) as api:
            ana = api.player()
            request = ("/v1/matches", {"game": "plaga"}, {"Idempotency-Key": "k"})
            relay.loses_answer_to = b'"rematch_id"'  # Only the row of a new match has it.

            assert problem(ana.post(*request)) == (503, "unavailable")
            retried = ana.post(*request).json()

            assert [str(row[0]) for row in sql(database_url, "TABLE matches")] == [retried["id"]]
            assert api.get(f"/v1/rooms/{retried['code']}").status_code == 200
        server.stop()


def test_nobody_is_shown_a_move_before_its_commit_and_other_matches_play_on(
    database_url, start_server
):
    with Api(start_server().url) as api, ThreadPoolExecutor(1) as pool:
        players = api.players(2)
        locked, other = api.started(*players)["id"], api.started(*players)["id"]
        player, move = next_move(locked, players)

        with head_locked(database_url, locked):
            sent = pool.submit(player.command, locked, move)
            wait_for_a_blocked_append(database_url)

            assert player.view(locked)["version"] == 3
            assert len(player.log(locked)) == 3
            assert players[0].command(other, "resign")["version"] == 4
            assert not sent.done()

        assert sent.result()["version"] == 4


def test_a_node_gives_up_what_it_cached_when_the_database_is_restored(database_url, start_server):
    with Api(start_server().url) as api:
        players = api.players(2)
        match = api.started(*players)["id"]
        api.play(match, players, moves=2)

        sql(database_url, "DELETE FROM entries WHERE version > 3")
        sql(
            database_url,
            "UPDATE matches SET version = 3, hash = (SELECT hash FROM entries WHERE version = 3)",
        )

        assert problem(players[0].send(match, "resign")) == (503, "unavailable")
        assert players[0].command(match, "resign")["version"] == 4
        assert api.get(f"/v1/matches/{match}/audit").json()["valid"]


def test_a_node_cut_off_from_its_database_stops_trusting_the_tokens_it_has_seen(
    own_postgres, start_server
):
    with Api(start_server(database_url=own_postgres.url).url) as api:
        ana = api.player()
        assert ana.get("/v1/players/me").status_code == 200

        own_postgres.crash()
        time.sleep(5)  # By now it could have been revoked for as long as the contract allows.

        assert problem(ana.get("/v1/players/me")) == (503, "unavailable")


def test_an_internal_error_such_as_a_lost_worker_of_citus_is_one_to_repeat(start_server):
    server = start_server()
    failing = "BEGIN RAISE 'failure on connection' USING ERRCODE = 'XX000'; END"
    with Api(server.url) as api:
        ana = api.player()
        url = server.database_url
        sql(url, f"CREATE FUNCTION fail() RETURNS trigger AS $$ {failing} $$ LANGUAGE plpgsql")
        sql(url, "CREATE TRIGGER fail BEFORE INSERT ON player_matches EXECUTE FUNCTION fail()")

        assert problem(ana.post("/v1/matches", {"game": "plaga"})) == (503, "unavailable")
