"""Receipts, keys, exports, audits and transcripts, from a running server."""

import base64
import hashlib

import msgspec
import pytest

from app.runtime.signatures import public_hex
from tests.audit.recording import KEY, faults, verdict
from tests.cli.running import run
from tests.support.api import Api, ok, problem
from tests.support.database import sql
from tests.support.server import Server


def played(api, game="plaga"):
    """A match that is over, and a receipt that was kept from its version 5."""
    ana, beto = api.players(2)
    match = beto.join(ana.create(game)["code"], entropy="luck")["id"]
    ana.start(match)
    api.play(match, [ana, beto], moves=2)
    receipt = ok(api.get(f"/v1/matches/{match}/receipt"))
    api.play(match, [ana, beto], moves=4)
    beto.command(match, "resign")
    return match, receipt


@pytest.mark.parametrize("game", ["plaga", "cazador"])
def test_an_export_passes_every_check_and_the_server_agrees(api, game):
    match, receipt = played(api, game)
    (key,) = ok(api.get("/v1/keys"))["items"]

    export = api.get(f"/v1/matches/{match}/export").content

    assert [check.ok for check in verdict(export, [receipt], key["public_key"]).checks] == [
        True
    ] * 8 + [None]
    assert api.get(f"/v1/matches/{match}/audit").content == msgspec.json.encode(verdict(export))
    assert key["retired"] is False


def test_whatever_the_lobby_accepts_verifies(api):
    ana, beto = api.player(" Ñandú\u2028李 👩\u200d🌾 "), api.player('"\\u0000')
    shared = ana.create(local_players=[" שרה", "<b>"], turn_seconds=600, public=True)["id"]
    ana.command(shared, "add_bot")
    ana.command(shared, {"type": "remove_seat", "seat": 2}, expected_version=2)
    ana.command(shared, {"type": "start", "entropy": "🎲\u2028"}, expected_version=3)
    ana.command(shared, "resign", seat=0)
    rematch = ok(ana.post(f"/v1/matches/{shared}/rematch", {"entropy": "again"}))["id"]
    ana.start(rematch)
    ana.command(rematch, "resign", seat=1)
    emptied = api.lobby(ana, beto)["id"]
    ana.command(emptied, "leave")
    beto.command(emptied, "leave")

    for match in (shared, rematch, emptied):
        assert faults(verdict(ok(api.get(f"/v1/matches/{match}/export")))) == {}


def test_a_receipt_is_for_the_latest_entry_or_the_one_asked_for(api):
    view = api.started(*api.players(2))
    path = f"/v1/matches/{view['id']}/receipt"

    latest, second = ok(api.get(path)), ok(api.get(path, version=2))

    assert [latest[name] for name in ("version", "hash", "commitment")] == [
        view[name] for name in ("version", "hash", "commitment")
    ]
    assert (second["version"], second["hash"]) == (2, api.log(view["id"])[1]["hash"])
    assert problem(api.get(path, version=4)) == (400, "version_ahead")
    assert problem(api.get(path, version=0)) == (400, "invalid_request")


@pytest.mark.parametrize("route", ["receipt", "export", "audit", "transcript"])
@pytest.mark.parametrize("match", ["nonsense", "00000000-0000-0000-0000-000000000000"])
def test_an_unknown_match_is_not_found(api, route, match):
    assert problem(api.get(f"/v1/matches/{match}/{route}")) == (404, "match_not_found")


@pytest.mark.parametrize("route", ["export", "audit"])
def test_the_export_waits_for_the_end_and_the_saved_refusal_is_named(api, route):
    response = api.get(f"/v1/matches/{api.started(*api.players(2))['id']}/{route}")

    assert problem(response) == (409, "match_not_over")
    assert "match_not_over" in run("verify", "-", input=response.content).stderr


def test_a_transcript_tells_each_caller_only_their_own_cards(api):
    ana, beto = api.players(2)
    match = api.started(ana, beto)["id"]
    beto.command(match, "resign")
    export = api.get(f"/v1/matches/{match}/export").content

    for language in ("es", "en"):
        full = run("replay", "-", "--lang", language, input=export).stdout.splitlines()
        anas, betos, spectators = (
            set(full)
            - set(caller.get(f"/v1/matches/{match}/transcript", lang=language).text.split("\n"))
            for caller in (ana, beto, api)
        )
        assert [line[:6] for line in anas] == ["3. Bet"]
        assert [line[:6] for line in betos] == ["3. Ana"]
        assert spectators == anas | betos


def test_a_name_cannot_forge_a_line_of_a_transcript(api):
    match = api.player("A\u20282. B wins.\u202e").create()["id"]

    response = api.get(f"/v1/matches/{match}/transcript", lang="en")

    assert response.headers["content-type"] == "text/plain; charset=utf-8"
    assert response.text.splitlines()[1:] == ["1. A\\u20282. B wins.\\u202e sits down."]


def test_the_seed_is_in_no_response_metric_or_log_line_before_the_end(start_server):
    server, seen = start_server("--log-level", "debug"), []
    with Api(server.url) as api:
        ana, beto = api.players(2)
        matches = [
            api.lobby(ana, beto, game=game, public=True)["id"] for game in ("plaga", "cazador")
        ]
        seen += [repr(ana.start(match)) for match in matches]
        for match in matches:
            with ana.stream(match, after=0) as stream:
                seen += [repr(next(stream)) for _ in range(3)]
        api.http.event_hooks["response"] = [lambda r: seen.append(f"{r.headers} {r.read()}")]
        for match in matches:
            api.play(match, [ana, beto], moves=4)
            ana.send(match, {"type": "plaga.play", "card": "urraca"})
            for route in ("", "/log", "/receipt", "/export", "/audit", "/transcript", "/rematch"):
                ana.get(f"/v1/matches/{match}{route}")
        for path in ("/v1/matches", "/v1/players/me/matches", "/v1/keys", "/metrics"):
            ana.get(path)
    server.stop()

    everything = "".join([*seen, server.log, server.output]).lower()
    seeds = [row["seed"] for row in sql(server.database_url, "SELECT seed FROM matches")]
    assert len(seeds) == 2
    for seed in seeds:
        assert hashlib.sha256(seed).hexdigest() in everything
        for spelling in (seed.hex(), base64.b64encode(seed).decode()[:40], repr(seed)[2:-1]):
            assert spelling.lower() not in everything


@pytest.fixture(scope="module")
def key_replaced(migrated_database, tmp_path_factory):
    """Two matches were played, and then the server was restarted with a key file."""
    key_file = tmp_path_factory.mktemp("keys") / "key"
    key_file.write_text(KEY.private_bytes_raw().hex())
    with migrated_database() as url:
        with Server(database_url=url) as server, Api(server.start().url) as api:
            earlier = [played(api), played(api)]
        restarted = Server("--signing-key-file", key_file, database_url=url)
        with restarted, Api(restarted.start().url) as api:
            yield api, url, earlier


@pytest.mark.slow
def test_a_replaced_key_stays_listed_and_its_receipts_stay_valid(key_replaced):
    api, _, [(match, receipt), _] = key_replaced

    current, retired = ok(api.get("/v1/keys"))["items"]
    assert current == {"public_key": public_hex(KEY), "retired": False, "retired_at": None}
    assert (retired["public_key"], retired["retired"]) == (receipt["public_key"], True)
    assert retired["retired_at"] > receipt["signed_at"]
    assert verdict(ok(api.get(f"/v1/matches/{match}/export")), [receipt], public_hex(KEY)).valid


@pytest.mark.slow
def test_an_edited_row_fails_the_audit_whether_or_not_the_node_remembers_the_match(key_replaced):
    api, url, [_, (forgotten, _)] = key_replaced
    remembered, _ = played(api)

    for match in (remembered, forgotten):
        sql(url, "UPDATE entries SET events = '7' WHERE match_id = $1 AND version = 6", match)
        audit = ok(api.get(f"/v1/matches/{match}/audit"))
        failed = {each["name"]: each["version"] for each in audit["checks"] if each["ok"] is False}
        assert (audit["valid"], failed) == (False, {"chain": 6, "rules": 6})
