import time

import pytest

from tests.api.helpers import both_games, finished, held, make_plain_move, on_turn, versions
from tests.api.routes import ask, every_route, of_a_match
from tests.support.api import ok, problem


def takes(name):
    return lambda operation: name in operation.query


@both_games
def test_a_seat_sees_its_own_hand_and_anyone_else_is_a_spectator(api, ana, beto, caro, game):
    match = api.started(ana, beto, game=game)["id"]
    for seat, player in enumerate((ana, beto)):
        view = player.view(match)
        assert view == player.view(match, seat=seat)
        assert (view["you"], view["table"]["game"]) == (seat, game)
        assert view["table"]["hand"] is not None
        assert bool(view["legal_moves"]) == (seat in view["awaiting"])
    watched = api.view(match)
    assert (watched["you"], watched["table"]["hand"], watched["legal_moves"]) == (None, None, [])
    assert caro.view(match) == watched


@every_route(takes("seat"))
def test_a_named_seat_must_be_the_callers(api, ana, beto, caro, operation):
    view = api.started(ana, beto)
    for caller, seat in [(beto, 0), (beto, 2), (caro, 0), (api, 0)]:
        refused = ask(caller, operation, view, params={"seat": seat})
        assert problem(refused) == (403, "not_your_seat")


@both_games
def test_an_old_version_is_the_view_as_it_was(api, other, ana, beto, game):
    match = api.started(ana, beto, game=game)["id"]
    seen = []
    for _ in range(4):
        seen += [(caller, caller.view(match)) for caller in (ana, beto, api)]
        make_plain_move(match, ana, beto)
    ana.command(match, "resign")
    for caller, view in seen:
        assert caller.view(match, version=view["version"]) == view
        assert caller.via(other).view(match, version=view["version"]) == view


@pytest.mark.parametrize("name", ["after", "version"])
@every_route(lambda route: of_a_match(route) and (takes("after")(route) or takes("version")(route)))
def test_a_version_past_the_latest_is_refused_where_it_counts(ana, operation, name):
    answer = ask(ana, operation, ana.create(), params={name: 2, "wait": 20})
    if takes(name)(operation):
        assert problem(answer) == (400, "version_ahead")
    else:
        assert answer.status_code == 200


# A message's number is no version.
@every_route(lambda it: of_a_match(it) and takes("after")(it) and it.name != "list_messages")
def test_a_version_written_on_another_node_is_never_ahead(ana, other, operation):
    lobby = ana.create()
    other.view(lobby["id"])
    ana.command(lobby["id"], "add_bot")
    assert ask(other, operation, lobby, params={"after": 2}).status_code == 200


def test_a_long_poll_is_held_until_the_version_passes(ana, other):
    match, there = ana.create()["id"], ana.via(other)
    with (
        held(other, lambda: there.view(match, after=1, wait=60)) as view,
        held(other, lambda: there.log(match, after=1, wait=60)) as log,
    ):
        update = ana.command(match, "add_bot")
        assert (view.result(), log.result()) == (update["view"], [update["entry"]])


def test_a_long_poll_gives_the_current_view_when_its_time_is_up(ana):
    lobby, started = ana.create(), time.monotonic()
    assert ana.view(lobby["id"], after=1, wait=0.2) == lobby
    assert ok(ana.get(f"/v1/matches/{lobby['id']}/log", after=1, wait=0.2)) == {
        "entries": [],
        "latest_version": 1,
    }
    assert time.monotonic() - started > 0.35


def test_a_long_poll_is_not_held_when_there_is_news_or_the_match_is_over(api, ana, beto):
    # The client gives up long before the 60 seconds.
    assert ana.view(api.started(ana, beto)["id"], after=1, wait=60)["version"] == 3
    over = finished(api, ana, beto)
    assert ana.view(over, after=4, wait=60)["status"] == "finished"
    assert ana.log(over, after=4, wait=60) == []


def test_an_unchanged_view_is_not_sent_again(ana, other):
    path = f"/v1/matches/{ana.create()['id']}"
    etag = ana.get(path).headers["etag"]
    for sent in (etag, f"W/{etag}", f'"other", {etag}'):
        for answer in (
            ana.get(path, {"If-None-Match": sent}),
            ana.via(other).get(path, {"If-None-Match": sent}, after=1, wait=0.01),
        ):
            assert (answer.status_code, answer.content) == (304, b"")
            assert answer.headers["etag"] == etag
            assert answer.headers["cache-control"] == "private, no-cache"
    assert ana.get(path, {"If-None-Match": '"other"'}).status_code == 200


def test_views_that_differ_never_share_an_etag(api, ana, beto):
    match = api.lobby(ana, beto)["id"]
    bodies = {}

    def look(latest):
        for caller in (ana, beto, api):
            for version in range(1, latest + 1):
                answer = caller.get(f"/v1/matches/{match}", version=version)
                assert bodies.setdefault(answer.headers["etag"], answer.text) == answer.text

    look(2)
    ana.start(match)
    look(3)


def test_the_log_gives_the_entries_after_a_version_up_to_a_limit(api, ana, beto):
    path = f"/v1/matches/{finished(api, ana, beto)}/log"
    for query, expected in [
        ({}, [1, 2, 3, 4]),
        ({"after": 1, "limit": 2}, [2, 3]),
        ({"after": 3, "limit": 1000}, [4]),
        ({"after": 4}, []),
    ]:
        page = ok(api.get(path, **query))
        assert (versions(page["entries"]), page["latest_version"]) == (expected, 4)


@pytest.mark.slow
def test_a_long_log_comes_200_entries_at_a_time_and_whole_from_another_node(api, other, ana):
    lobby = ana.create()
    match = lobby["id"]
    for version in range(2, 1004, 2):
        ana.command(match, "add_bot")
        ana.command(match, {"type": "remove_seat", "seat": 1}, expected_version=version)
    path = f"/v1/matches/{match}/log"
    assert versions(ok(api.get(path))["entries"]) == list(range(1, 201))
    assert len(ok(api.get(path, limit=1000))["entries"]) == 1000
    assert other.log(match) == api.log(match)
    with other.stream(match, after=0) as stream:
        assert versions(next(stream) for _ in range(1003)) == list(range(1, 1004))


def test_everyone_gets_every_event_and_only_secrets_are_null(api, ana, beto):
    view = api.started(ana, beto)
    match = view["id"]
    make_plain_move(match, ana, beto)
    on_turn(view, ana, beto)[0].command(match, "resign")
    whole = ok(api.get(f"/v1/matches/{match}/export"))["entries"]
    for seat, caller in [(0, ana), (1, beto), (None, api)]:
        for entry, full in zip(caller.log(match), whole, strict=True):
            for event, fact in zip(entry["events"], full["events"], strict=True):
                if fact["type"] == "plaga.table_laid":
                    fact = fact | {"order": None}
                elif fact["type"] == "plaga.cards_drawn" and fact["seat"] != seat:
                    fact = fact | {"cards": None}
                assert event == fact
