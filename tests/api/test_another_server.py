"""The application needs nothing of uvicorn: here Granian serves it."""

import os
import signal
import subprocess
import sys
from contextlib import suppress

import httpx
import pytest

from tests.api.helpers import both_games, held, make_plain_move, metric, versions
from tests.support.api import Api, ok, problem
from tests.support.server import environment
from tests.support.tools import ROOT, eventually, free_port

pytestmark = pytest.mark.slow

GRANIAN = (sys.executable, "-m", "granian", "--interface", "asgi", "--host", "127.0.0.1")


@pytest.fixture(scope="module")
def api(spare_database):
    port = free_port()
    command = [*GRANIAN, "--port", str(port), "--factory", "tests.api.bare_application:create"]
    env = environment(DATABASE_URL=spare_database)
    with (
        subprocess.Popen(command, cwd=ROOT, env=env, start_new_session=True) as granian,
        Api(f"http://127.0.0.1:{port}") as client,
    ):

        def is_ready():
            assert granian.poll() is None, "Granian ended"
            with suppress(httpx.TransportError):
                return client.get("/readyz").is_success

        try:
            eventually(is_ready, seconds=90)
            yield client
        finally:
            with suppress(ProcessLookupError):
                os.killpg(granian.pid, signal.SIGKILL)


def open_streams(api):
    return metric(api, "tapete_open_streams")


@both_games
def test_a_match_is_played_to_its_end_and_verifies(api, ana, game):
    match = ana.create(game)["id"]
    ana.command(match, "add_bot")
    ana.start(match)

    assert api.play(match, [ana])["status"] == "finished"
    assert ok(api.get(f"/v1/matches/{match}/audit"))["valid"] is True


def test_files_and_refusals_are_served_too(api):
    page = api.get("/")

    assert (page.status_code, page.headers["server"]) == (200, "granian")
    assert api.get("/", {"If-None-Match": page.headers["etag"]}).status_code == 304
    assert problem(api.post("/v1/matches", {"game": "plaga"})) == (401, "unauthenticated")
    assert problem(api.post("/v1/players", {"name": 3})) == (400, "invalid_request")


def test_a_long_poll_is_held_until_the_match_moves(api, ana, beto):
    view = api.started(ana, beto)

    with held(api, lambda: ana.view(view["id"], after=view["version"], wait=20)) as answer:
        make_plain_move(view["id"], ana, beto)

        assert answer.result() == ana.view(view["id"])
        assert answer.result()["version"] == view["version"] + 1


def test_a_stream_catches_up_follows_and_ends_with_the_match(api, ana, beto):
    match = api.started(ana, beto)["id"]

    with ana.stream(match, after=1) as stream:
        assert versions([next(stream), next(stream)]) == [2, 3]
        make_plain_move(match, ana, beto)
        assert next(stream)["view"] == ana.view(match)
        last = ana.command(match, "resign")
        assert list(stream) == [last]


def test_a_stream_whose_client_has_gone_gives_its_place_back(api, ana, beto):
    match = api.started(ana, beto)["id"]
    eventually(lambda: open_streams(api) == 0)

    with ana.stream(match, after=2) as stream:
        next(stream)
        assert open_streams(api) == 1

    eventually(lambda: open_streams(api) == 0)
