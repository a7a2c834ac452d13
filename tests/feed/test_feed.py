import asyncio
import hashlib
import json
import subprocess
from functools import partial

import pytest
from sqlalchemy import text

from app.features.feed.feed import relay
from app.features.feed.items import Wanted, page_statement
from tests.admin.keys import operator_of
from tests.api.helpers import finished, held, make_plain_move, on_turn, refused_for
from tests.api.nodes import Clock, Node
from tests.cli.running import on_database
from tests.feed.helpers import FEED, following, happenings, items, items_of, latest, left_open
from tests.matchmaking.helpers import invitations, invited, join, seek
from tests.released.fixtures import load
from tests.support.api import ok, problem
from tests.support.database import sql
from tests.support.server import tapete
from tests.support.tools import eventually, require

STREAM = f"{FEED}/stream"
ADD_ITEMS = """
    INSERT INTO outbox (at, type, public)
    SELECT now(), $1, true FROM generate_series(1, $2)
"""


def test_a_match_is_told_when_it_starts_and_ends_with_its_summary_as_it_stands(node, ana, beto):
    match = finished(node, ana, beto, public=True)

    started, ended = items_of(node, match, 2)

    *_, first, last = node.log(match)
    [summary] = [each for each in ok(node.get("/v1/matches"))["items"] if each["id"] == match]
    common = {"match_id": match, "player_id": None, "player_hash": None, "back_to": None}
    common["match"] = summary
    for item, kind, entry in ((started, "match_started", first), (ended, "match_ended", last)):
        own = {"type": kind, "at": entry["at"], "version": entry["version"]}
        own["entry_hash"] = entry["hash"]
        assert item == common | own | {"position": item["position"], "hash": item["hash"]}
    assert started["position"] < ended["position"]


def test_a_lobby_that_never_starts_ends_too(operator, ana):
    match = ana.create()["id"]
    ana.command(match, "leave")

    assert happenings(items_of(operator, match, 1)) == [("match_ended", match)]


def test_only_the_operator_sees_a_private_match(node, operator, ana, beto):
    after = latest(operator)
    private, public = finished(node, ana, beto), finished(node, ana, beto, public=True)
    items_of(operator, public, 2)

    assert {each["match_id"] for each in items(operator, after)} == {private, public}
    for caller in (node, ana):
        assert {each["match_id"] for each in items(caller, after)} == {public}
        with following(caller, STREAM, after=after) as stream:
            assert stream.take(2) == items(caller, after)


def test_an_ordinary_move_writes_nothing_for_the_feed(node, ana, beto):
    match = node.started(ana, beto)["id"]
    rows_ever = "SELECT last_value FROM outbox_id_seq"
    before = sql(node.database_url, rows_ever)

    node.play(match, [ana, beto], moves=5)

    assert sql(node.database_url, rows_ever) == before


def test_pages_of_any_size_and_type_on_any_node_give_one_order(node, other, operator, ana, beto):
    after = latest(operator)
    ended = [finished(at, ana.via(at), beto.via(at)) for at in (node, other, node)]
    end = latest(operator)

    whole = items(operator, after)

    assert happenings(whole) == [(f"match_{w}", m) for m in ended for w in ("started", "ended")]
    assert [each["position"] for each in whole] == [*range(after + 1, end + 1)]
    assert items(operator.via(other), after, limit=1) == whole
    assert items(operator, after, type="match_ended", limit=2) == whole[1::2]
    assert ok(operator.get(FEED, after=end)) == {"items": [], "next": end}


def test_a_held_request_outwaits_what_it_may_not_see(node, other, operator, ana, beto):
    after = latest(operator)

    with held(other, lambda: ok(other.get(FEED, after=after, wait=20))) as answer:
        items_of(operator, finished(node, ana, beto), 2)
        match = node.started(ana, beto, public=True)["id"]

        assert happenings(answer.result()["items"]) == [("match_started", match)]


def test_a_stream_starts_from_now_and_resumes_from_its_last_id(node, other, operator, ana, beto):
    finished(node, ana, beto)
    with following(operator.via(other), STREAM) as stream:
        match = finished(node, ana, beto)
        first = next(stream)

    with following(operator, STREAM, stream.last_id, after=0) as resumed:
        assert happenings([first, next(resumed)]) == [
            ("match_started", match),
            ("match_ended", match),
        ]
    assert stream.last_id == str(first["position"])


@pytest.mark.parametrize("path", [FEED, STREAM])
def test_a_position_past_the_latest_and_an_unknown_type_are_refused(node, operator, path):
    assert problem(node.get(path, after=latest(operator) + 1)) == (400, "version_ahead")
    refused_for(node.get(path, type="match_paused"), "type")
    refused_for(node.get(path, after=-1), "after")


def test_a_stream_from_now_that_breaks_before_its_first_item_misses_nothing(node, ana, beto):
    with following(node, STREAM) as stream:
        opening = stream.next_event()
    match = finished(node, ana, beto, public=True)

    with following(node, STREAM, opening.id) as resumed:
        assert happenings(resumed.take(2)) == [("match_started", match), ("match_ended", match)]
    assert opening.data == ""


def test_a_stream_that_starts_far_behind_gets_every_item_in_order(start_node, database_url):
    sql(database_url, ADD_ITEMS, "player_erased", 1250)

    with following(start_node(), STREAM, after=0) as stream:
        assert [each["position"] for each in stream.take(1250)] == [*range(1, 1251)]


def test_a_revoked_key_loses_its_stream(start_node):
    node = start_node()
    with following(operator_of(node), STREAM) as stream:
        operator_of(node, revoke_others=True)

        assert list(stream) == []


def test_an_open_transaction_delays_nothing_and_its_own_item_comes_after(node, operator, ana, beto):
    after = latest(operator)
    slow = "INSERT INTO outbox (at, type, public) VALUES (now(), 'player_erased', true)"

    with left_open(node.database_url, slow):
        match = finished(node, ana, beto)
        seen = items_of(operator, match, 2)

    assert latest(operator) == after + 3
    assert happenings(items(operator, seen[-1]["position"])) == [("player_erased", None)]


def test_relays_that_race_give_each_row_one_position_with_no_gap(database_url):
    sql(database_url, ADD_ITEMS, "player_erased", 4500)

    async def race(database):
        return await asyncio.gather(*(relay(database) for _ in range(4)))

    assert on_database(database_url, race) == [4500] * 4
    assert tuple(sql(database_url, "SELECT count(*), max(position) FROM feed")[0]) == (4500, 4500)


def test_a_page_of_a_rare_type_does_not_read_through_the_common_ones(database_url):
    for kind, count in (("match_ended", 20_000), ("player_erased", 3)):
        sql(database_url, ADD_ITEMS, kind, count)
    on_database(database_url, lambda database: relay(database))
    sql(database_url, "ANALYZE feed")

    async def pages_read(database):
        statement = page_statement(Wanted(("player_erased", "match_voided"))).params(after=0, n=50)
        query = statement.compile(database.engine, compile_kwargs={"literal_binds": True})
        [(plan,)] = await database.rows(text(f"EXPLAIN (ANALYZE, BUFFERS, FORMAT JSON) {query}"))
        top = (json.loads(plan) if isinstance(plan, str) else plan)[0]["Plan"]
        return top["Actual Rows"], top["Shared Hit Blocks"] + top["Shared Read Blocks"]

    rows, pages = on_database(database_url, pages_read)
    assert rows == 3
    assert pages < 30


def told_after(node, operator, kind, seconds):
    """The player and version of each item of a type, once the clock has moved on."""
    node.clock.advance(seconds=seconds)
    due = "SELECT FROM matches WHERE wake_at <= $1"
    eventually(lambda: not sql(node.database_url, due, node.clock.now))
    latest(operator)
    return [(each["player_id"], each["version"]) for each in items(operator, type=kind)]


def test_a_waiting_turn_is_told_once_to_the_operator_however_many_nodes_look(start_node):
    clock = Clock()
    node, _ = start_node(clock=clock), start_node(clock=clock)
    operator, players = operator_of(node), node.players(2)
    view = node.started(*players, public=True)
    first, second = on_turn(view, *players)
    reminded = partial(told_after, node, operator, "turn_waiting")

    assert reminded(59) == []
    assert reminded(1) == reminded(600) == [(first.id, view["version"])]
    moved = make_plain_move(view["id"], *players)
    assert reminded(60) == [(first.id, view["version"]), (second.id, moved["version"])]
    assert items(first, type="turn_waiting") == []


@pytest.mark.parametrize(("seconds", "warns"), [(3599, False), (3600, True), (86_400, True)])
def test_a_slow_turn_is_warned_of_once_with_a_tenth_left(start_node, seconds, warns):
    clock = Clock()
    node, _ = start_node(clock=clock), start_node(clock=clock)
    operator, players = operator_of(node), node.players(2)
    view = node.started(*players, public=True, turn_seconds=seconds)
    first, second = on_turn(view, *players)
    warned = partial(told_after, node, operator, "deadline_near")

    assert warned(seconds * 0.9 - 1) == []
    assert warned(1) == warned(seconds * 0.05) == [(first.id, view["version"])] * warns
    moved = make_plain_move(view["id"], *players)
    assert warned(seconds * 0.9)[1:] == [(second.id, moved["version"])] * warns
    assert len(items(operator, type="turn_waiting")) == 2
    assert items(first, type="deadline_near") == []
    assert tapete("audit", "--database-url", node.database_url).returncode == 0


def test_each_invited_player_is_told_once_to_the_operator_whoever_asks(start_node):
    node = start_node()
    operator, (ana, beto, caro) = operator_of(node), node.players(3)
    challenge = invited(ana, beto, caro, public=True, key="once")
    assert invited(ana, beto, caro, public=True, key="once") == challenge
    ok(join(beto, challenge))
    played = finished(node, ana, beto)
    rematch = ok(beto.post(f"/v1/matches/{played}/rematch"))["id"]
    ok(ana.post(f"/v1/matches/{played}/rematch"))
    seek(ana), seek(caro)
    paired = eventually(lambda: [it["id"] for it in invitations(ana) if it["rated"]])[0]

    found = eventually(lambda: len(all := items(operator, type="invited")) >= 5 and all)

    assert sorted(
        (each["match_id"], each["player_id"], each["version"]) for each in found
    ) == sorted(
        (match, player.id, 1)
        for match, players in {challenge: (beto, caro), rematch: [ana], paired: (ana, caro)}.items()
        for player in players
    )
    assert items(beto, type="invited") == []
    assert tapete("audit", "--database-url", node.database_url).returncode == 0


def test_an_erased_player_is_told_by_hash_and_its_id_leaves_the_feed(start_node):
    node = start_node(remind_seconds=0.01)
    operator, (ana, beto) = operator_of(node), node.players(2)
    awaited = on_turn(node.started(ana, beto), ana, beto)[0]
    eventually(lambda: items(operator, type="turn_waiting"))

    assert awaited.request("DELETE", "/v1/players/me").status_code == 204

    [told] = eventually(lambda: items(node, type="player_erased"))
    assert told["player_hash"] == hashlib.sha256(awaited.id.encode()).hexdigest()
    assert awaited.id not in json.dumps(told) + str(sql(node.database_url, "TABLE feed"))


def test_the_migration_enters_the_stored_matches_in_order_of_time(empty_database):
    load(empty_database, "dump.sql")
    logged = sql(
        empty_database,
        """SELECT type, match_id::text FROM match_events
           WHERE type IN ('match_started', 'match_ended') ORDER BY at, match_id, version""",
    )
    public = {
        row[0]
        for row in sql(empty_database, "SELECT match_id::text FROM match_summaries WHERE public")
    }
    assert tapete("restore", "--nothing-lost", "--database-url", empty_database).returncode == 0

    with Node(empty_database) as node:
        operator = operator_of(node)
        assert happenings(items(operator)) == [tuple(row) for row in logged]
        assert happenings(items(node)) == [tuple(row) for row in logged if row[1] in public]
        match = finished(node, *node.players(2))
        assert items_of(operator, match, 2)[0]["position"] == len(logged) + 1
    assert {row[0] for row in logged} == {"match_started", "match_ended"}


def test_a_cursor_taken_before_a_dump_resumes_after_a_planned_move(
    start_node, empty_database, tmp_path
):
    node, dump, restored = start_node(), tmp_path / "dump", empty_database
    operator, players = operator_of(node), node.players(2)
    cursor = items_of(operator, finished(node, *players), 2)[-1]["position"]
    before = finished(node, *players)
    node.stop()
    subprocess.run([require("pg_dump"), "-Fc", "--file", dump, node.database_url], check=True)
    subprocess.run([require("pg_restore"), "--no-owner", "--dbname", restored, dump], check=True)
    assert tapete("restore", "--nothing-lost", "--database-url", restored).returncode == 0

    with Node(restored) as again:
        after = finished(again, *(each.via(again) for each in players))
        items_of(operator.via(again), after, 2)

        assert happenings(items(operator.via(again), cursor)) == [
            (f"match_{what}", match) for match in (before, after) for what in ("started", "ended")
        ]
