"""Seeded random matches are rebuilt in tests/conformance."""

import json

import msgspec
import pytest

from domain.installed import REGISTRY
from domain.match.entries import entry_type
from domain.match.evolve import replay
from tests.clients.rebuilding import assert_rebuilds, in_the_log, rebuilt
from tests.golden.test_golden import every_file


@every_file
def test_a_golden_match(file):
    entries = json.loads(file.read_bytes())["entries"]
    game = REGISTRY.exact(entries[0]["command"]["game"], entries[0]["command"]["rules_version"])
    log = [msgspec.json.decode(json.dumps(each), type=entry_type(game)) for each in entries]

    assert_rebuilds(list(replay(game, log)))


@pytest.mark.parametrize("game", list(REGISTRY), ids=lambda game: game.id)
def test_a_players_id_gives_what_the_server_shows_it_through_a_restless_lobby(api, game):
    leaver, *players = api.players(3)
    lobby = api.lobby(leaver, players[0], game=game.id, turn_seconds=3600)
    match = lobby["id"]
    leaver.command(match, "leave")
    players[1].join(lobby["code"])
    players[0].start(match)
    api.play(match, players, moves=12)

    for caller in (*players, api):
        for version, each in enumerate(rebuilt(caller.log(match), caller.id), 1):
            assert each == in_the_log(caller.view(match, version=version))


def test_entries_that_cannot_give_the_view_are_refused(api, ana, beto):
    match = api.started(ana, beto)["id"]
    ana.command(match, "resign")

    assert "hide that seat's cards" in rebuilt(beto.log(match), 0)
    assert "start at version 1" in rebuilt(ana.log(match, after=1), 0)
    assert "no seat 2" in rebuilt(ana.log(match), 2)
