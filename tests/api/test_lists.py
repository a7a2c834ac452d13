import base64
from itertools import product

import pytest

from tests.api.helpers import (
    NO_MATCH,
    finished,
    make_plain_move,
    next_view,
    on_turn,
    refused_for,
    without,
)
from tests.api.nodes import Clock, Node
from tests.support.api import ok

MINE, PUBLIC = "/v1/players/me/matches", "/v1/matches"
GAMES = ("plaga", "cazador")
STATUSES = ("lobby", "playing", "finished", "abandoned")

both_lists = pytest.mark.parametrize("path", [MINE, PUBLIC])


def items(caller, path, **query):
    return ok(caller.get(path, **query))["items"]


def ids(found):
    return [item["id"] for item in found]


def pages(caller, path, cursor=None, **query):
    page = ok(caller.get(path, cursor=cursor, **query))
    yield page["items"]
    if page["next"] is not None:
        yield from pages(caller, path, page["next"], **query)


def summary_of(view):
    only_in_a_view = ("you", "table", "legal_moves", "words", "forms", "window")
    return without(view, *only_in_a_view) | {"invited": [], "voided": False}


def encoded(text):
    return base64.urlsafe_b64encode(text.encode()).decode().rstrip("=")


def a_match(node, ana, beto, status, **settings):
    if status == "finished":
        return finished(node, ana, beto, **settings)
    if status == "playing":
        return node.started(ana, beto, **settings)["id"]
    return node.lobby(ana, beto, **settings)["id"]


@pytest.fixture(scope="module")
def stocked(migrated_database):
    """A node, and Ana's views of her matches, newest first: one of each kind, a second apart."""
    with migrated_database() as url, Node(url, Clock()) as node:
        ana, beto = node.players(2)
        made = []
        for status in reversed(STATUSES):
            for game, public in product(GAMES, (True, False)):
                node.clock.advance(seconds=1)
                made.append(a_match(node, ana, beto, status, game=game, public=public))
            if status == "abandoned":
                node.clock.advance(hours=2)
                for match in made:
                    next_view(node, {"id": match, "version": 2})
        yield node, ana, [ana.view(match) for match in reversed(made)]


def test_my_list_has_each_summary_with_my_seats_and_the_latest_change_first(stocked):
    node, ana, views = stocked
    views = sorted(views, key=lambda v: (node.log(v["id"])[-1]["at"], v["id"]), reverse=True)
    assert items(ana, MINE) == [summary_of(view) | {"my_seats": [0]} for view in views]
    assert ok(node.player().get(MINE)) == {"items": [], "next": None}


def test_the_public_list_has_only_public_matches_and_the_newest_first(stocked):
    node, _, views = stocked
    assert items(node, PUBLIC) == [summary_of(view) for view in views if view["public"]]
    assert all(lobby["code"] for lobby in items(node, PUBLIC, status="lobby"))


@both_lists
def test_every_filter_selects_just_its_matches_in_the_same_order(stocked, path):
    _, ana, _ = stocked
    everything = items(ana, path)
    for status, game in product((None, *STATUSES), (None, *GAMES)):
        expected = [
            item
            for item in everything
            if status in (None, item["status"]) and game in (None, item["game"])
        ]
        assert expected
        assert items(ana, path, status=status, game=game) == expected
        if path == MINE:
            waiting = [item for item in expected if item["awaiting"] == [0]]
            assert items(ana, path, status=status, game=game, my_turn="true") == waiting
            assert items(ana, path, status=status, game=game, my_turn="false") == expected


@both_lists
@pytest.mark.parametrize("limit", [1, 3, 4, 200])
@pytest.mark.parametrize("game", [None, "cazador"])
def test_pages_join_up_to_the_whole_list_and_none_is_empty(stocked, path, limit, game):
    _, ana, _ = stocked
    everything = items(ana, path, game=game)
    expected = [everything[n : n + limit] for n in range(0, len(everything), limit)]
    assert list(pages(ana, path, limit=limit, game=game)) == expected


@both_lists
def test_paging_misses_and_repeats_nothing_among_ties_while_matches_are_added(timed, path):
    ana = timed.player()
    timed.clock.advance(seconds=1)
    tied = {ana.create(GAMES[n % 2], public=True)["id"] for n in range(9)}

    seen = []
    for page in pages(ana, path, limit=3):
        seen += ids(page)
        timed.clock.advance(seconds=1)
        ana.create(public=True)
        if len(seen) >= len(tied):
            break
    assert sorted(seen) == sorted(tied)


def test_a_page_has_50_items_unless_asked_otherwise(ana):
    for _ in range(51):
        ana.create(local_players=["Uno"])
    assert [len(page) for page in pages(ana, MINE)] == [50, 1]


def test_a_move_passes_my_turn_on_and_brings_its_match_to_the_top(timed):
    players = timed.players(2)
    view = timed.started(*players)
    match, (mover, waiter) = view["id"], on_turn(view, *players)
    timed.clock.advance(seconds=1)
    lobby = mover.create()["id"]

    def waiting_for(player):
        return ids(items(player, MINE, my_turn="true"))

    assert (waiting_for(mover), waiting_for(waiter)) == ([match], [])
    assert ids(items(mover, MINE)) == [lobby, match]
    timed.clock.advance(seconds=1)
    make_plain_move(match, *players)
    assert (waiting_for(mover), waiting_for(waiter)) == ([], [match])
    assert ids(items(mover, MINE)) == [match, lobby]
    mover.command(match, "resign")
    assert waiting_for(waiter) == []


def test_my_seats_follow_the_lobby_and_who_leaves_loses_the_match(api, ana, beto, caro):
    match = api.lobby(ana, beto, caro)["id"]
    ana.command(match, "leave")
    assert items(ana, MINE) == []
    assert [item["my_seats"] for item in items(caro, MINE)] == [[1]]
    beto.command(match, {"type": "remove_seat", "seat": 1}, expected_version=4)
    assert items(caro, MINE) == []


def test_a_match_on_one_device_is_listed_once_with_all_its_seats(ana):
    ana.start(ana.create(local_players=["Uno", "Dos", "Tres"])["id"])
    assert [item["my_seats"] for item in items(ana, MINE, my_turn="true")] == [[0, 1, 2]]


@both_lists
def test_a_cursor_that_no_page_gave_is_refused(ana, path):
    at = "2030-01-01T00:00:00.000Z"
    good = encoded(f"{at} {NO_MATCH}")
    ok(ana.get(path, cursor=good))
    times = [
        "2030-01-01",
        "2030-01-01T00:00:00.000",
        "2030-01-01T00:00:00.000+01:00",
        "2030-13-01T00:00:00.000Z",
        "0000-01-01T00:00:00.000Z",
        "0001-01-01T00:00:00.000Z",
        "9999-12-31T23:59:59.999-23:00",
    ]
    texts = [at, f"{at} 1", f"{at} {NO_MATCH} 1", f"{at} {NO_MATCH}\n", f"{at} {NO_MATCH[:-1]}\0"]
    texts += [f"{time} {NO_MATCH}" for time in times]
    for cursor in ["", "null", "ñ", "\0", "=", "A" * 5000, good[:-1], good + "=", f" {good}"]:
        refused_for(ana.get(path, cursor=cursor), "cursor")
    for text in texts:
        refused_for(ana.get(path, cursor=encoded(text)), "cursor")


@both_lists
@pytest.mark.parametrize(
    ("name", "value"), [("status", "over"), ("game", "truco"), ("game", ""), ("limit", 201)]
)
def test_an_unknown_filter_value_is_refused_by_name(ana, path, name, value):
    refused_for(ana.get(path, **{name: value}), name)
