from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from itertools import pairwise

import pytest

from tests.api.helpers import (
    both_games,
    event_types,
    make_plain_move,
    next_view,
    on_turn,
    plain_move,
    versions,
)
from tests.api.nodes import Clock
from tests.faults.helpers import head_locked, wait_for_a_blocked_append
from tests.support.api import Api, ok, problem
from tests.support.database import sql
from tests.support.tools import eventually

TIMEOUT_MOVES = {"plaga": "plaga.compost", "cazador": "cazador.attack"}


def last_standing(seat):
    ranks = [1, 2] if seat == 0 else [2, 1]
    return {
        "winner": seat,
        "winners": [seat],
        "ranks": ranks,
        "draw": False,
        "scores": None,
        "reason": "last_standing",
    }


def by_the_server(database_url, match):
    """Read with SQL, so that no request can be what woke the match."""
    statement = "SELECT version, command ->> 'type' FROM entries WHERE match_id = $1 AND by = $2"
    return sorted(map(tuple, sql(database_url, statement, match, "server")))


def run_out(node, view):
    node.clock.reach(view["deadline"])
    return next_view(node, view)


@both_games
def test_the_server_moves_at_the_deadline_and_no_sooner_with_nobody_connected(timed, game):
    view = timed.started(*timed.players(2), game=game, turn_seconds=60)
    match = view["id"]
    assert datetime.fromisoformat(view["deadline"]) == timed.clock.now + timedelta(seconds=60)

    timed.clock.advance(seconds=59, milliseconds=999)
    timed.clock.let_nodes_look()
    assert by_the_server(timed.database_url, match) == []

    timed.clock.advance(milliseconds=1)
    made = eventually(lambda: by_the_server(timed.database_url, match))
    assert made == [(4, TIMEOUT_MOVES[game])]
    [entry] = timed.log(match, after=3)
    assert (entry["at"], [entry["seat"]]) == (view["deadline"], view["awaiting"])
    assert event_types(entry)[0] == "seat_timed_out"


def test_each_entry_sets_a_new_deadline(timed):
    players = timed.players(2)
    view = timed.started(*players, turn_seconds=60)
    timed.clock.advance(seconds=45)
    moved = make_plain_move(view["id"], *players)["view"]

    timed.clock.reach(view["deadline"])
    timed.clock.let_nodes_look()
    assert timed.view(view["id"])["version"] == moved["version"]
    assert datetime.fromisoformat(moved["deadline"]) == timed.clock.now + timedelta(seconds=45)


@both_games
def test_a_third_timeout_resigns_the_seat_and_two_nodes_make_each_once(start_node, game):
    clock = Clock()
    here, there = start_node(clock=clock), start_node(clock=clock)
    view = here.started(*here.players(2), game=game, turn_seconds=60)
    match = view["id"]

    with there.stream(match, after=3) as stream:
        while view["deadline"]:
            due = view["deadline"]
            view = run_out(here, view)
            assert next(stream)["entry"]["at"] == due
        assert list(stream) == []

    entries = here.log(match, after=3)
    timeouts = [entry["events"][0] for entry in entries]
    # In CAZADOR the dice decide who is awaited next, so the seats need not take turns.
    counts = [[each["timeouts"] for each in timeouts if each["seat"] == seat] for seat in (0, 1)]
    assert sorted(counts) in ([[1], [1, 2, 3]], [[1, 2], [1, 2, 3]])
    assert "seat_resigned" in event_types(entries[-1])
    assert view["result"] == last_standing(1 - timeouts[-1]["seat"])
    assert ok(there.get(f"/v1/matches/{match}/audit"))["valid"]


@pytest.mark.slow
def test_a_command_of_its_own_saves_a_seat_from_its_third_timeout(timed):
    players = timed.players(2)
    view = timed.started(*players, turn_seconds=60)
    [first] = view["awaiting"]
    for _ in range(4):
        view = run_out(timed, view)

    view = run_out(timed, make_plain_move(view["id"], *players)["view"])
    assert view["result"] == last_standing(first)


def test_deadlines_that_passed_with_no_node_up_each_fire_once_after_a_restart(start_node):
    clock = Clock()
    first = start_node(clock=clock)
    ana = first.player()
    # More than the timekeeper takes at a time.
    matches = [ana.create(local_players=["A", "B"], turn_seconds=60)["id"] for _ in range(120)]
    for match in matches:
        ana.start(match)
    first.stop()

    clock.advance(days=1)
    url = start_node(clock=clock).database_url
    start_node(clock=clock)
    count = "SELECT count(*) FROM entries WHERE match_id = ANY($1::uuid[]) AND by = 'server'"
    eventually(lambda: sql(url, count, matches)[0][0] >= len(matches))
    clock.let_nodes_look()

    heads = sql(url, "SELECT DISTINCT version FROM matches WHERE match_id = ANY($1)", matches)
    assert [row["version"] for row in heads] == [3]


def test_a_match_that_cannot_be_read_does_not_stop_the_clocks_of_others(start_node):
    clock = Clock()
    first = start_node(clock=clock)
    players = first.players(2)
    damaged, sound = (first.started(*players, turn_seconds=seconds) for seconds in (1, 60))
    first.stop()
    sql(first.database_url, "UPDATE entries SET events = '[]' WHERE match_id = $1", damaged["id"])

    assert run_out(start_node(clock=clock), sound)["version"] == 4
    assert by_the_server(first.database_url, damaged["id"]) == []


def test_at_never_decreases_on_a_node_whose_clock_is_behind(start_node):
    ahead, behind = start_node(clock=Clock()), start_node(clock=Clock())
    ahead.clock.advance(seconds=30)
    players = ahead.players(2)
    view = ahead.started(*players, turn_seconds=60)

    update = make_plain_move(view["id"], *(each.via(behind) for each in players))
    assert update["entry"]["at"] == ahead.log(view["id"])[2]["at"]
    assert update["view"]["deadline"] == view["deadline"]


@both_games
@pytest.mark.parametrize("first", ["player", "server"])
def test_of_a_move_and_its_timeout_only_the_first_to_be_recorded_stands(start_node, game, first):
    # Only the second node sees the deadline pass, so each racer has a node of its own.
    here, there = start_node(clock=Clock()), start_node(clock=Clock())
    players = here.players(2)
    view = here.started(*players, game=game, turn_seconds=60)
    match, mover = view["id"], on_turn(view, *players)[0]
    move = plain_move(mover.view(match))

    with ThreadPoolExecutor(2) as pool, head_locked(here.database_url, match):
        racers = {
            "player": lambda: mover.send(match, move),
            "server": lambda: there.clock.reach(view["deadline"]),
        }
        running = {}
        for waiting, racer in enumerate(sorted(racers, key=lambda each: each != first), 1):
            running[racer] = pool.submit(racers[racer])
            wait_for_a_blocked_append(here.database_url, count=waiting)
    answer = running["player"].result()

    entries = here.log(match, after=3)
    assert [entry["by"] for entry in entries if entry["seat"] in view["awaiting"]] == [first]
    if first == "player":
        assert ok(answer)["version"] == 4
    else:
        assert problem(answer) == (409, "not_your_turn")


@pytest.mark.slow
def test_a_move_sent_at_its_deadline_gets_a_definite_answer(timed):
    players = timed.players(2)
    for _ in range(3):
        view = timed.started(*players, turn_seconds=60)
        match, mover = view["id"], on_turn(view, *players)[0]
        move = plain_move(mover.view(match))

        timed.clock.reach(view["deadline"])
        answer = mover.send(match, move, expected_version=3)
        timed.clock.let_nodes_look()

        [entry] = mover.log(match, after=3)
        if entry["by"] == "player":
            assert ok(answer)["entry"] == entry
        else:
            assert problem(answer) == (409, "version_conflict")


def test_a_real_one_second_clock_runs_a_match_to_its_end_across_a_restart(start_server):
    server = start_server()
    with Api(server.url) as api:
        view = api.started(*api.players(2), turn_seconds=1)
        match = next_view(api, view)["id"]
    server.kill()
    assert len(by_the_server(server.database_url, match)) < 5

    server.start()
    eventually(lambda: (8, "resign") in by_the_server(server.database_url, match), seconds=60)
    with Api(server.url) as api:
        entries = api.log(match, after=2)
        assert ok(api.get(f"/v1/matches/{match}/audit"))["valid"]
    assert versions(entries) == [3, 4, 5, 6, 7, 8]
    for before, timeout in pairwise(entries):
        assert timeout["by"] == "server"
        assert timeout["at"] >= before["events"][-1]["deadline"]
