"""After an erasure the player is nowhere, and every match still verifies."""

import hashlib
import json
import re
import subprocess
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import product
from typing import NamedTuple

import pytest
from sqlalchemy import event

from app.database.columns import Id, metadata
from app.features.audits.exporting import StoredMatch
from app.features.players.removing import begin_erasure
from app.features.tournaments import removal
from app.jobs import batches
from app.server import schema
from tests.admin.keys import operator_of
from tests.api.helpers import finished, held
from tests.api.nodes import Node
from tests.cli.running import on_database, run
from tests.competition.helpers import TERMS
from tests.released import fixtures as released
from tests.support.api import OVER, Caller, ok
from tests.support.database import fresh_database, sql
from tests.support.tools import ROOT, eventually, require
from tests.talk.helpers import block, report, say
from tests.talk.push_service import Device

pytestmark = pytest.mark.slow

ME = "/v1/players/me"
CHECK_WITH_RECEIPTS = f"""
import {{ readFileSync }} from "node:fs";
import {{ checkExport }} from "{(ROOT / "examples/check-export.mjs").as_uri()}";
const cases = JSON.parse(readFileSync(0, "utf8"));
console.log(JSON.stringify(await Promise.all(cases.map((each) => checkExport(...each)))));
"""


def erase(player):
    assert player.request("DELETE", ME).status_code == 204


def dump_of(url):
    return subprocess.check_output([require("pg_dump"), url]).decode()


def has_finished(url):
    return not sql(url, "SELECT FROM jobs WHERE kind = 'remove_player'")


def answers(node, matches, callers):
    """Everything that these callers can read at a node, as text."""
    paths = [f"{ME}/{each}" for each in ("matches", "invitations")] + ["/v1/matches", "/v1/feed"]
    paths += [f"/v1/admin/{each}" for each in ("players", "matches", "actions", "reports")]
    paths += ["/v1/tournaments", "/v1/games/plaga/leaderboard"]
    found = [each.via(node).get(path, limit=200).text for each in callers for path in paths]
    for match in matches:
        ends = ("", "?version=1", "?lang=en", "/log", "/transcript", "/audit", "/export")
        found += [node.http.get(f"/v1/matches/{match}{end}").text for end in ends]
        found += [each.via(node).get(f"/v1/matches/{match}/rematch").text for each in callers]
        with node.stream(match, after=0) as stream:
            found.append(json.dumps(next(stream), ensure_ascii=False))
        if code := node.view(match)["code"]:
            found.append(node.get(f"/v1/rooms/{code}").text)
    return "\n".join(found)


class Scene(NamedTuple):
    nodes: list
    operator: Caller
    gone: Caller
    others: list
    traces: list
    matches: dict
    receipts: dict
    etags: dict
    elsewhere: list
    statements: list


@pytest.fixture(scope="module")
def scene(postgres_url):
    """A player of the release, who then does everything that leaves a name, and is erased."""
    with fresh_database(postgres_url) as url, ExitStack() as running:
        released.restore(url)
        on_database(url, lambda _: schema.migrate(url))
        nodes = node, twin = [running.enter_context(Node(url)) for _ in range(2)]
        operator, gone = operator_of(node), released.player(node, "Iñaki 🌽")
        sql(url, "UPDATE players SET external_id = 'site-user-77' WHERE player_id = $1", gone.id)
        ok(gone.request("PATCH", ME, json={"name": "Zuriñe"}))
        ok(operator.post(f"/v1/admin/players/{gone.id}/links"), 201)
        others = node.players(2)
        named = sql(url, "SELECT match_id::text FROM mentions WHERE player_id = $1", gone.id)
        old = {name: id for name, id in released.MATCHES.items() if (id,) in map(tuple, named)}
        assert old
        matches, elsewhere = everything_by(node, gone, operator, *others)
        matches |= old
        # Those of a creation, which holds names. Anybody's resignation has the same digest.
        digests = "SELECT request_digest FROM entries WHERE player_id = $1 AND version = 1"
        traces = [row[0] for row in sql(url, digests, gone.id)]
        assert traces
        traces += ["Iñaki", "Zuriñe", "Xabier", "Yolanda", "site-user-77", "own-key", gone.id]
        traces += ["her own words", "her complaint", "about her", "her-phone"]
        for each in nodes:
            assert "Zuriñe" in answers(each, matches.values(), [operator, *others])
        receipts = {id: receipts_of(node, id) for id in matches.values()}
        etags = {id: twin.get(f"/v1/matches/{id}").headers["ETag"] for id in matches.values()}
        sent = []
        for each in nodes:
            engine = each.inside.base.database.engine.sync_engine
            event.listen(engine, "before_cursor_execute", lambda *given: sent.append(given[2]))
        erase(gone)
        eventually(lambda: has_finished(url))
        yield Scene(
            nodes, operator, gone, others, traces, matches, receipts, etags, elsewhere, [*sent]
        )


def everything_by(node, gone, operator, ana, beto):
    """The matches by name, and the paths of what else shows the player."""
    finished = node.started(gone, ana, public=True)["id"]
    node.play(finished, [gone, ana], moves=4)
    gone.command(finished, "resign", key="own-key")
    rematch = ok(gone.post(f"/v1/matches/{finished}/rematch"))["id"]
    ok(ana.post(f"/v1/matches/{finished}/rematch"))
    in_play = node.started(ana, gone, beto)["id"]
    node.play(in_play, [gone, ana, beto], moves=5)
    ok(say(gone, in_play, "her own words", key="own-key"), 201)
    ok(say(ana, in_play, "words for her"), 201)
    ok(report(gone, in_play, ana, "her complaint"), 201)
    ok(report(ana, in_play, gone, "about her"), 201)
    block(gone, stranger := node.player("Stranger")), block(stranger, gone)
    Device(f"{node.url}/her-phone").subscribe(gone)
    local = {"game": "plaga", "local_players": ["Xabier", "Yolanda", "Zuriñe"]}
    local = ok(gone.post("/v1/matches", local, {"Idempotency-Key": "own-key"}), 201)["id"]
    gone.start(local)
    left, barred = (node.lobby(ana, gone, public=True) for _ in range(2))
    gone.command(left["id"], "leave")
    bar = {"type": "remove_seat", "seat": 1, "bar": True}
    ana.command(barred["id"], bar, expected_version=barred["version"])
    matches = {
        "finished": finished,
        "new rematch": rematch,
        "in play": in_play,
        "local": local,
        "left": left["id"],
        "barred": barred["id"],
        "invited": ana.create(invite=[beto.id, gone.id])["id"],
        "inviting": gone.create(invite=[ana.id])["id"],
        "arranged": gone.create(invite=[ana.id, beto.id], seated=False)["id"],
    }
    ok(gone.post("/v1/seeks", {"game": "plaga", "seats": 6, "turn_seconds": 86_400}), 201)
    cup = {"name": "Cup", "game": "plaga", "format": "round_robin", "seats": 2, "turn_seconds": 600}
    rated = ok(operator.post("/v1/tournaments", cup), 201)["id"]
    own = ok(gone.post("/v1/tournaments", cup | {"public": True}), 201)["id"]
    paths = [f"/v1/tournaments/{each}" for each in (rated, own)]
    for player, path in product((gone, ana), paths):
        ok(player.post(f"{path}/entries"), 201)
    ok(operator.post(f"{paths[0]}/start"))
    [game] = eventually(lambda: ok(node.get(f"{paths[0]}/matches"))["items"])
    for player in (gone, ana):
        ok(player.post(f"/v1/matches/{game['id']}/join"))
    ana.command(game["id"], "resign")
    eventually(lambda: "Zuriñe" in node.get("/v1/games/plaga/leaderboard").text)
    eventually(lambda: ok(node.get(paths[0]))["status"] == "finished")
    paths += [f"{paths[0]}/matches", f"/v1/players/{gone.id}"]
    return matches | {"tournament": game["id"]}, paths


def receipts_of(node, match):
    versions = range(1, min(node.view(match)["version"], 8) + 1)
    return [ok(node.get(f"/v1/matches/{match}/receipt", version=v)) for v in (*versions, None)]


def test_no_trace_is_left_in_a_dump(scene):
    dump = dump_of(scene.nodes[0].database_url)
    assert "Erased" in dump and "words for her" in dump
    orphans = "SELECT FROM entries WHERE request_digest IS NOT NULL AND player_id IS NULL"
    assert not sql(scene.nodes[0].database_url, orphans)
    assert [each for each in scene.traces if each in dump] == []


def test_every_column_that_can_hold_a_players_id_is_seen_to(scene):
    """Even one that this scene leaves empty, such as a new feature's."""

    def is_seen_to(column):
        changing = rf"(UPDATE|DELETE FROM) {column.table.name}\b.*\b{column.name}\b"
        return any(re.match(changing, each, re.DOTALL) for each in scene.statements)

    def is_its_own_id(column):
        return [*column.table.primary_key] == [column] and column.name != "player_id"

    things = ("match", "rematch", "node", "key", "device", "tournament", "subscription")
    columns = [
        column
        for table in metadata.tables.values()
        for column in table.c
        if getattr(column.type, "item_type", column.type) is Id
        and column.name not in ("lease", *(f"{each}_id" for each in things))
        and not is_its_own_id(column)
    ]

    assert len(columns) > 15
    assert [str(each) for each in columns if not is_seen_to(each)] == []


def test_no_trace_is_left_in_any_answer_of_two_warm_nodes(scene):
    for node in scene.nodes:
        told = answers(node, scene.matches.values(), [scene.operator, *scene.others])
        told += "".join(node.get(path).text for path in scene.elsewhere)
        assert [each for each in scene.traces if each in told] == []
        assert scene.gone.via(node).get(ME).status_code == 401


def test_one_new_id_stands_for_the_player_everywhere(scene):
    node = scene.nodes[1]
    events = [e for id in scene.matches.values() for entry in node.log(id) for e in entry["events"]]
    (new_id,) = {each["player_id"] for each in events if each.get("name") == "Erased"}
    assert new_id.startswith("00000000-")
    assert ok(scene.operator.get("/v1/admin/players", q=new_id))["items"] == []


def test_the_etag_of_each_view_that_showed_the_player_changes(scene):
    for name in ("finished", "in play", "local", "new rematch"):
        match = scene.matches[name]
        cached = {"If-None-Match": scene.etags[match]}
        assert scene.nodes[1].get(f"/v1/matches/{match}", cached).status_code == 200


def test_the_player_has_left_everything_and_the_others_play_on(scene):
    views = {name: scene.nodes[1].view(match) for name, match in scene.matches.items()}
    for view in views.values():
        playing = [seat["name"] for seat in view["seats"] if seat["in_play"]]
        assert view["status"] in OVER or "Erased" not in playing
    going = {"in play": "playing", "left": "lobby", "arranged": "lobby", "new rematch": "lobby"}
    assert {name: views[name]["status"] for name in going} == going
    assert [views[name]["result"]["reason"] for name in ("invited", "inviting")] == ["declined"] * 2


def test_a_tournament_keeps_the_result_under_the_new_id(scene):
    winner = ok(scene.nodes[1].get(scene.elsewhere[0]))["standings"][0]
    assert (winner["name"], winner["player_id"][:9], winner["points"]) == ("Erased", "00000000-", 1)


def test_the_feed_tells_of_it_once_by_the_hash_of_the_id(scene):
    items = eventually(lambda: ok(scene.nodes[1].get("/v1/feed", type="player_erased"))["items"])
    hashed = hashlib.sha256(scene.gone.id.encode()).hexdigest()
    assert [(each["player_hash"], each["player_id"]) for each in items] == [(hashed, None)]


def test_the_projections_are_what_the_erased_log_gives(scene):
    result = run("rebuild", "--check", "--database-url", scene.nodes[0].database_url)
    assert result.exit_code == 0, result.stdout


def test_each_match_verifies_against_receipts_from_before_with_both_checkers(scene, tmp_path):
    node, cases = scene.nodes[1], []
    for name, match in scene.matches.items():
        if node.view(match)["status"] not in OVER:
            ok(scene.operator.post(f"/v1/admin/matches/{match}/void", {"reason": "To export it."}))
        export = ok(node.get(f"/v1/matches/{match}/export"))
        assert export["format"] == "tapete-match/2"
        cases.append((export, scene.receipts[match]))
        files = [tmp_path / f"{number}.json" for number in range(len(cases[-1][1]) + 1)]
        for file, document in zip(files, [export, *scene.receipts[match]], strict=True):
            file.write_text(json.dumps(document))
        kept = [part for file in files[1:] for part in ("--receipt", file)]
        verdict = json.loads(run("verify", files[0], "--json", *kept).stdout)
        checks = {each["name"]: each["ok"] for each in verdict["checks"]}
        assert verdict["valid"], name
        assert checks["erasure"] is (None if name in released.MATCHES else True), name
        # A receipt for an entry that is now erased agrees, but proves nothing by itself.
        whole = {each["version"] for each in export["entries"] if "erased" not in each}
        proves = any(each["version"] in whole for each in scene.receipts[match])
        assert checks["receipts"] is (proves or None), name
    command = [require("node"), "--input-type=module", "--eval", CHECK_WITH_RECEIPTS]
    theirs = subprocess.run(command, input=json.dumps(cases), capture_output=True, text=True)
    assert [each["valid"] for each in json.loads(theirs.stdout)] == [True] * len(cases)


def marked_player(node):
    return node.player(uuid.uuid4().hex)


def assert_is_gone(node, player):
    eventually(lambda: has_finished(node.database_url))
    dump = dump_of(node.database_url)
    assert (player.name in dump, player.id in dump) == (False, False)


def test_an_erasure_that_a_dead_node_had_only_begun_is_finished(node, twin):
    gone = marked_player(node)
    match = node.started(gone, node.player())["id"]

    async def begin(database):
        async with database.transaction() as connection:
            await begin_erasure(connection, gone.id, by_operator=False)

    on_database(node.database_url, begin)
    eventually(lambda: twin.view(match)["seats"][0]["name"] == "Erased")
    assert twin.view(match)["status"] == "finished"
    assert_is_gone(node, gone)


def test_a_node_that_still_has_the_name_in_memory_cannot_write_it_back(node, twin):
    gone, (ana, beto) = marked_player(node), twin.players(2)
    match = twin.started(ana, beto, gone.via(twin))["id"]
    gone.via(twin).command(match, "resign")
    erase(gone)
    assert ana.command(match, "resign")["view"]["seats"][2]["name"] == "Erased"
    assert_is_gone(node, gone)


def test_joins_and_moves_that_race_an_erasure_leave_nothing_behind(node, twin):
    gone, ana = marked_player(node), twin.player()
    rooms = [ana.create() for _ in range(3)]
    racer = gone.via(twin)

    def come_and_go(room):
        statuses = set()
        while 401 not in statuses:
            statuses.add(racer.post(f"/v1/rooms/{room['code']}/join").status_code)
            statuses.add(racer.send(room["id"], "leave", key=uuid.uuid4().hex).status_code)
            statuses.add(racer.post("/v1/matches", {"game": "plaga"}).status_code)
        return statuses

    with ThreadPoolExecutor(3) as pool:
        racing = pool.map(come_and_go, rooms)
        eventually(lambda: twin.view(rooms[0]["id"])["version"] > 4)
        erase(gone)
        assert 500 not in set().union(*racing)
    assert_is_gone(node, gone)
    for room in rooms:
        assert [seat["name"] for seat in twin.view(room["id"])["seats"]] == ["Ana"]


def test_two_players_of_one_match_can_be_erased_at_once(node, twin, operator):
    first, second = marked_player(node), marked_player(twin)
    match = node.started(first, second)["id"]
    with ThreadPoolExecutor(2) as pool:
        erasing = pool.submit(erase, second)
        assert operator.request("DELETE", f"/v1/admin/players/{first.id}").status_code == 204
        erasing.result()
    assert_is_gone(node, first)
    assert_is_gone(node, second)
    assert len({seat["player_id"] for seat in node.view(match)["seats"]}) == 2
    assert ok(node.get(f"/v1/matches/{match}/audit"))["valid"]


def test_the_operators_erasure_is_recorded_and_is_not_the_players_own_resignation(node, operator):
    user = {"name": uuid.uuid4().hex, "external_id": "leaving"}
    gone = Caller(node.http, **ok(operator.post("/v1/admin/players", user), 201))
    match = node.started(gone, node.player())["id"]
    assert operator.request("DELETE", f"/v1/admin/players/{gone.id}").status_code == 204
    assert_is_gone(node, gone)
    assert node.log(match)[-1]["by"] == "server"
    new_id = node.view(match)["seats"][0]["player_id"]
    actions = ok(operator.get("/v1/admin/actions", limit=2))["items"]
    done = [(each["action"], each["target"]) for each in actions]
    assert done == [("erase_player", new_id), ("create_player", new_id)]
    assert ok(operator.post("/v1/admin/players", user), 201)["id"] != gone.id


def test_a_rivals_held_list_is_answered_when_the_name_goes(node):
    ana, gone = node.player(), marked_player(node)
    finished(node, ana, gone)
    known = {"If-None-Match": ana.get("/v1/players/me/matches").headers["ETag"]}

    with held(node, lambda: ana.get("/v1/players/me/matches", known, wait=60)) as answer:
        erase(gone)
        assert "Erased" in answer.result(timeout=20).text


def test_an_audit_that_an_erasure_overtakes_reads_the_match_again(node, monkeypatch):
    players, read = node.players(2), StoredMatch.signatures
    match = finished(node, *players)

    def erase_the_next(stored):
        if players:
            erase(players.pop())
            eventually(lambda: has_finished(node.database_url))
        return read(stored)

    monkeypatch.setattr(StoredMatch, "signatures", erase_the_next)
    audited = run("audit", match, "--database-url", node.database_url)

    assert (audited.exit_code, players) == (0, []), audited.stderr


def test_a_damaged_match_does_not_hold_up_an_erasure(node, twin):
    gone = marked_player(twin)
    match = twin.started(gone, twin.player())["id"]
    damage = "UPDATE entries SET events = '[7]' WHERE match_id = $1 AND version = 3"
    sql(node.database_url, damage, match)
    erase(gone.via(node))
    assert_is_gone(node, gone)
    sql(node.database_url, "UPDATE matches SET wake_at = NULL WHERE match_id = $1", match)


def test_an_erasure_goes_on_past_its_first_batch(node, monkeypatch):
    monkeypatch.setattr("app.features.removals.remover._MATCHES_AT_ONCE", 2)
    gone = marked_player(node)
    for _ in range(5):
        gone.create()
    erase(gone)
    assert_is_gone(node, gone)


def test_an_erasure_that_fails_half_way_keeps_what_it_has_done(node, operator, monkeypatch):
    monkeypatch.setattr(batches, "ROWS_AT_ONCE", 2)
    monkeypatch.setattr(removal, "_AT_ONCE", 2)
    url, gone = node.database_url, marked_player(node)
    reminding = """INSERT INTO outbox (at, type, public, player_id)
                   SELECT now(), 'turn_waiting', false, $1 FROM generate_series(1, 7)"""
    items = "SELECT FROM feed WHERE player_id = $1"
    sql(url, reminding, gone.id)
    eventually(lambda: len(sql(url, items, gone.id)) == 7)
    cups = sorted(ok(gone.post("/v1/tournaments", TERMS), 201)["id"] for _ in range(5))
    last = f"tournament_id <> '{cups[-1]}' OR player_id = '{gone.id}'"
    sql(url, f"ALTER TABLE tournament_players ADD CONSTRAINT stuck CHECK ({last})")

    erase(gone)

    [stuck] = eventually(lambda: ok(operator.get("/v1/admin/status"))["jobs"])
    named = "SELECT tournament_id::text FROM tournament_players WHERE player_id = $1"
    assert (stuck["kind"], stuck["key"]) == ("remove_player", gone.id)
    assert (sql(url, items, gone.id), [row[0] for row in sql(url, named, gone.id)]) == (
        [],
        cups[-1:],
    )
    sql(url, "ALTER TABLE tournament_players DROP CONSTRAINT stuck")
    assert_is_gone(node, gone)
    assert {ok(node.get(f"/v1/tournaments/{each}"))["status"] for each in cups} == {"cancelled"}
