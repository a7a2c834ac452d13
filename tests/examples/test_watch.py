import json

import pytest

from tests.examples.proxies import bad_gateway
from tests.support.api import Api
from tests.support.tools import ROOT, eventually, missing


@pytest.fixture(autouse=True)
def eventsource():
    if not (ROOT / "node_modules" / "eventsource").exists():
        missing("eventsource is missing: run `npm ci`")


def entries_of(watcher):
    return [json.loads(line) for line in watcher.lines]


def test_it_rides_out_restarts_with_no_gap_and_no_repeat(start_server, example):
    watched, other = start_server(), start_server()
    with Api(other.url) as api:
        ana, beto = players = api.players(2)
        match = api.started(ana, beto, game="cazador")["id"]
        watcher = example("watch.mjs", watched.url, match, TAPETE_TOKEN=ana.token)

        def play_until_it_has_caught_up():
            version = api.play(match, players, moves=2)["version"]
            eventually(lambda: len(watcher.lines) >= version, seconds=60)

        play_until_it_has_caught_up()
        for interrupt in (watched.kill, watched.stop):
            interrupt()
            api.play(match, players, moves=2)
            watched.start()
            play_until_it_has_caught_up()

        watched.stop()
        with bad_gateway(watched.port) as asked:
            api.play(match, players, moves=2)
            eventually(lambda: asked, seconds=60)
        watched.start()
        api.play(match, players)

        assert watcher.ending() == (0, "")
        assert entries_of(watcher) == ana.log(match) != api.log(match)


def test_without_a_token_it_prints_a_spectators_log_and_stops_at_the_end(api, example):
    ana, beto = api.players(2)
    match = api.started(ana, beto)["id"]
    beto.command(match, "resign")

    watcher = example("watch.mjs", api.url, match)

    assert watcher.ending() == (0, "")
    assert entries_of(watcher) == api.log(match)


def test_it_reports_a_refusal_in_one_line(api, example):
    refusal = api.get("/v1/matches/nothing").json()["detail"]

    assert example("watch.mjs", api.url, "nothing").ending() == (1, f"{refusal}\n")
