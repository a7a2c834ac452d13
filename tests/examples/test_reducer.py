"""The example reducer against a real server."""

import json

import pytest

from domain.installed import REGISTRY
from examples.reducer import views as reducer
from tests.support.api import ok


def in_the_log(view):
    return {
        name: value for name, value in view.items() if name not in ("code", "legal_moves", "words")
    }


def assert_folds_to_every_view(caller, match, seat=None):
    log, latest = caller.log(match, seat=seat), caller.view(match, seat=seat)
    catalog = ok(caller.get(f"/v1/games/{latest['game']}"))["catalog"]
    folded = reducer.fold(log, reducer.occupant_of(log, latest["you"]), catalog)
    for version, view in zip(range(1, latest["version"] + 1), folded, strict=True):
        assert view == in_the_log(caller.view(match, seat=seat, version=version))


@pytest.mark.parametrize("game", list(REGISTRY), ids=lambda game: game.id)
def test_every_seat_and_a_spectator_fold_a_whole_match_to_their_view_at_every_version(api, game):
    host, *guests = api.players(min(game.max_seats, 3))
    leaver = api.player("Gone")
    lobby = api.lobby(leaver, host, game=game.id, turn_seconds=3600)
    match = lobby["id"]
    leaver.command(match, "leave")
    for guest in guests:
        guest.join(lobby["code"])
    if len(guests) + 1 < game.max_seats:
        host.command(match, "add_bot")  # It plays to win, so the match is short.
    host.start(match)
    assert api.play(match, [host, *guests])["status"] == "finished"

    for caller in (host, *guests, leaver, api):
        assert_folds_to_every_view(caller, match)


@pytest.mark.parametrize("game", list(REGISTRY), ids=lambda game: game.id)
def test_so_does_each_seat_of_one_device_when_they_resign(api, game):
    ana, seats = api.player(), range(game.max_seats)
    match = api.started(ana, game=game.id, local_players=[f"P{seat}" for seat in seats])["id"]
    for seat in seats[1:]:
        api.play(match, [ana], moves=2)
        ana.command(match, "resign", seat=seat)

    for seat in (None, *seats):
        assert_folds_to_every_view(ana, match, seat)


def test_the_script_prints_the_view_of_the_seat_that_it_is_given(api, example):
    ana = api.player("Ana")
    match = api.started(ana, local_players=["Uno", "Dos"])["id"]
    api.play(match, [ana], moves=5)

    script = example("reducer", api.url, match, f"--token={ana.token}", "--seat=1")

    assert script.ending() == (0, "")
    assert json.loads("".join(script.lines)) == in_the_log(ana.view(match, seat=1))


def test_the_script_reports_a_refusal_in_one_line(api, example):
    match = api.lobby(api.player("Ana"))["id"]

    status, complaint = example("reducer", api.url, match, "--token=wrong").ending()

    assert status == 1
    assert complaint.startswith("The server answered 401")
    assert complaint.count("\n") == 1
