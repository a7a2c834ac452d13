"""`tapete archive` before a server that is hostile, broken or busy, and when it is cut short."""

import json
import os
import shutil
import tracemalloc
import zlib
from concurrent.futures import ThreadPoolExecutor
from itertools import count, repeat
from random import Random

import pytest
from filelock import FileLock

from domain.installed import REGISTRY
from domain.registry import GameRegistry
from tests.cli.running import run
from tests.competition.helpers import Cup
from tests.record.relay import Answer, relay_to
from tests.record.test_league import in_javascript, lines
from tests.support.api import ok
from tests.support.server import Server

JSON = {"Content-Type": "application/json"}
PUBLIC_EXPORTS = 11
ROUNDS = 60 if os.environ.get("TAPETE_SOAK") else 2


@pytest.fixture(scope="module")
def honest(league):
    with league.copy() as url, Server(database_url=url) as server:
        yield server.start().url


@pytest.fixture
def archive(honest, tmp_path, monkeypatch, impatient):
    """Runs it through a relay, and sees that it wrote nothing outside its folder."""
    monkeypatch.setattr("app.archive.server._PAUSES", (0, 0))
    monkeypatch.chdir(tmp_path)

    def through(spoil, folder="deep/er/league"):
        with relay_to(honest, spoil) as url:
            result = run("archive", url, folder)
        written = [each for each in tmp_path.rglob("*") if each.is_file()]
        assert all(each.is_relative_to(tmp_path / "deep/er/league") for each in written)
        return result

    return through


def at(part, spoiled):
    return lambda path, answer: spoiled(answer) if part in path else None


def edited(change):
    def spoiled(answer):
        change(document := json.loads(answer.body))
        return answer._replace(body=json.dumps(document).encode())

    return spoiled


def bomb():
    packer = zlib.compressobj(wbits=31)
    return (packer.compress(each) for each in repeat(b" " * 2**22))


def climbing(page):
    for item in page["items"]:
        item["match_id"] = item["id"] = "../../../escaped"


def endless_pages(page):
    page["next"] = str(next(NUMBERS))


NUMBERS = count()
BROKEN = {
    "a path for a match": ("/feed?", edited(climbing), "match_id: a UUID"),
    "a path for a tournament": ("/tournaments?", edited(climbing), "id: a UUID"),
    "an endless page": ("/feed?", lambda _: Answer(200, JSON, repeat(b" " * 2**16)), "with over"),
    "an endless export": (
        "/export",
        lambda _: Answer(200, JSON, repeat(b"[" * 2**16)),
        "with over",
    ),
    "a bomb": ("/export", lambda _: Answer(200, {"Content-Encoding": "gzip"}, bomb()), "with over"),
    "broken gzip": ("/keys", lambda it: it._replace(headers={"Content-Encoding": "gzip"}), "gzip"),
    "endless pages": (
        "/leaderboard?limit=200&cursor",
        lambda _: Answer(200, JSON, b'{"items": [], "next": "%d"}' % next(NUMBERS)),
        "the same page again",
    ),
    "a web page": ("/keys", lambda it: it._replace(body=b"<html>"), "a web page"),
    "a redirect": ("/export", lambda _: Answer(302, {"Location": "/v1/keys"}, b""), "302, for"),
    "a proxy's 404": ("/export", lambda _: Answer(404, {}, b""), "not as a Tapete server"),
    "an outage": ("/log", lambda _: Answer(503, {}, b""), "answered 503"),
    "a day's wait": ("/log", lambda _: Answer(429, {"Retry-After": "86400"}, b""), "answered 429"),
    "half an answer": (
        "/export",
        lambda it: Answer(200, {"Content-Length": len(it.body)}, it.body[:500]),
        "cannot be reached",
    ),
}


@pytest.mark.parametrize("trouble", BROKEN)
def test_a_broken_answer_stops_it_with_one_line_in_little_memory(archive, trouble):
    part, spoiled, cause = BROKEN[trouble]

    def spoil(path, answer):
        if trouble == "endless pages" and path.endswith("/leaderboard?limit=200"):
            return edited(endless_pages)(answer)
        return at(part, spoiled)(path, answer)

    tracemalloc.start()
    try:
        result, (_, peak) = archive(spoil), tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()

    assert (result.exit_code, cause in result.stderr.splitlines()[-1]) == (2, True), result.stderr
    assert peak < 40 * 2**20
    assert archive(lambda *_: None).exit_code == 0


def places_in(document):
    for key in document if isinstance(document, dict) else range(len(document)):
        yield document, key
        if isinstance(document[key], dict | list):
            yield from places_in(document[key])


@pytest.mark.parametrize(
    "part",
    ["/keys", "/receipt", "/feed?", "/matches?", "/export", "/log", "/tournaments/", "/games"],
)
def test_no_value_in_an_answer_makes_it_crash_or_drive_the_terminal(archive, tmp_path, part):
    random = Random(part)
    odd = [None, True, -1, 0, 2**53, 0.5, "", "\x1b[2J\u202e", "../x", [], [[0, 0]], {}, {"a": 1}]

    def change(document):
        holder, key = random.choice([*places_in(document)])
        holder[key] = random.choice(odd)

    for _ in range(ROUNDS):
        result = archive(at(part, edited(change)))
        printed = result.stdout + result.stderr + run("verify", "deep/er/league").stdout
        assert not {"\x1b", "\u202e"} & set(printed)
        shutil.rmtree(tmp_path / "deep", ignore_errors=True)


def test_it_waits_out_a_limit(archive):
    refusals = iter([Answer(429, {"Retry-After": "1"}, b""), Answer(502, {}, b"")])

    assert archive(at("/export", lambda _: next(refusals, None))).exit_code == 0


def test_a_run_that_is_cut_short_loses_nothing(archive, tmp_path):
    folder, asked = tmp_path / "deep/er/league", []

    def five_exports(path, answer):
        asked.extend([path] * path.endswith("/export"))
        return Answer(503, {}, b"") if len(asked) > 5 else None

    assert archive(five_exports).exit_code == 2
    assert "was cut short" in run("verify", folder).stderr
    with (folder / "matches.jsonl").open("ab") as file:
        file.write(b'{"format":"tapete-match/1","match_id":"')

    result = archive(lambda *_: None)

    assert (result.exit_code, f"fetched: {PUBLIC_EXPORTS - 5}." in result.stdout) == (0, True)
    assert len(lines(folder / "matches.jsonl")) == PUBLIC_EXPORTS
    assert run("verify", folder).exit_code == 0


def test_a_later_run_that_is_cut_short_leaves_the_earlier_one_whole(site, folder, monkeypatch):
    ending = site.api.started(site.Ana, site.Beto, public=True)["id"]
    assert run("archive", site.server.url, folder).exit_code == 0
    site.Ana.command(ending, "resign")

    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr("app.archive.keeping.download_profiles", interrupt)
        assert run("archive", site.server.url, folder).exit_code == 2

    assert ending in (folder / "matches.jsonl").read_text()
    assert run("verify", folder).exit_code == 0
    resumed = run("archive", site.server.url, folder).stdout
    assert "Exports fetched: 0." in resumed
    assert f"the deal in 1 of the 1 dealt matches that this run verified: {ending}" in resumed


def test_a_server_in_full_play_raises_no_false_alarm(site, folder):
    def play():
        players = [site.api.player(f"Player {number}") for number in range(8)]
        cup = Cup(site.operator, *players, game="cazador").start()
        for number in range(1, 8):
            for match in cup.round(number, 4):
                cup.begin(match)[number % 2].command(match["id"], "resign")
            if number == 3:
                ok(site.operator.post(f"/v1/admin/matches/{match['id']}/void", {"reason": "Why."}))
        site.operator.request("DELETE", f"/v1/admin/players/{players[0].id}")

    with ThreadPoolExecutor(1) as pool:
        playing, last = pool.submit(play), False
        while not last:
            last = playing.done()
            for command in (
                ["archive", site.server.url, folder],
                ["audit", "--database-url", site.url],
            ):
                result = run(*command)
                assert result.exit_code == 0, result.stdout + result.stderr
        playing.result()
    assert run("verify", folder).exit_code == 0


def test_a_game_that_is_not_installed_is_kept_and_is_no_success(honest, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("app.cli.archive.REGISTRY", GameRegistry(REGISTRY.latest("cazador")))
        result = run("archive", honest, tmp_path)

    assert (result.exit_code, "FAILED" in result.stdout) == (2, False)
    assert 'unknown game "plaga"' in result.stdout
    assert len([*tmp_path.glob("unchecked/*.json")]) == PUBLIC_EXPORTS
    assert run("verify", tmp_path).exit_code == run("archive", honest, tmp_path).exit_code == 0
    assert not [*tmp_path.glob("unchecked/*")]


def test_it_refuses_a_folder_that_is_not_its_own_or_is_in_use(honest, folder, tmp_path):
    assert "not empty, and is no archive" in run("archive", honest, tmp_path).stderr
    with FileLock(folder / ".lock"):
        assert "another run" in run("archive", honest, folder).stderr
    unknown = run("archive", honest, folder, "--tournament", "0" * 32)
    assert (unknown.exit_code, "has no tournament" in unknown.stderr) == (2, True)


EDITS = {
    "matches": (b'"deck":67', b'"deck":68', "Its export fails `chain`"),
    "feed": (b'"match_ended"', b'"match_voided"', "changed or moved"),
    "receipts": (b'"signed_at":"2', b'"signed_at":"1', "Its signature is wrong"),
    "keys": (b'"retired_at":null', b'"retired_at":"2020-01-01T00:00:00.000Z"', "by a key retired"),
    "summaries": (b'"rated":true', b'"rated":false', "Its `rated` is shown as false"),
    "tournament_events": (b"[[1,1],[0,1]]", b"[[0,1],[1,1]]", "but its result gives"),
    "tournaments": (b'"rank":1', b'"rank":2', "where its log gives"),
    "ratings": (b'"matches":', b'"matches":1', "and the matches give"),
}


@pytest.mark.parametrize("name", EDITS)
def test_an_edit_to_any_file_fails_offline(folder, name):
    (file := folder / f"{name}.jsonl").write_bytes(file.read_bytes().replace(*EDITS[name][:2], 1))

    result = run("verify", folder)

    assert (result.exit_code, EDITS[name][2] in result.stdout) == (1, True), result.stdout


def test_files_as_windows_saves_them_verify_and_are_added_to(site, folder):
    for file in folder.glob("*.json*"):
        file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n\r\n").rstrip())
    assert run("verify", folder).exit_code == in_javascript(folder) == 0
    site.Ana.command(site.api.started(site.Ana, site.Beto, public=True)["id"], "resign")

    assert "Exports fetched: 1." in run("archive", site.server.url, folder).stdout
    assert run("verify", folder).exit_code == 0


def test_a_blank_line_may_have_a_byte_order_mark(folder):
    keys = folder / "keys.jsonl"
    keys.write_bytes(b"\xef\xbb\xbf\r\n" + keys.read_bytes())

    assert run("verify", folder).exit_code == 0


def test_the_key_that_is_given_must_have_signed_the_feed(folder):
    [key] = lines(folder / "keys.jsonl")

    assert run("verify", folder, "--public-key", key["public_key"]).exit_code == 0
    assert run("verify", folder, "--public-key", "0" * 64).exit_code == 1


def test_what_a_kept_receipt_proves(site, folder, tmp_path):
    def judged(document):
        (tmp_path / "kept").write_text(json.dumps(document))
        result = run("verify", folder, "--receipt", tmp_path / "kept", "--json")
        return {it["ok"] for it in json.loads(result.stdout)["checks"] if it["name"] == "receipts"}

    match = site.api.started(site.Ana, site.Beto)["id"]
    site.Ana.command(match, "resign")
    export = ok(site.api.get(f"/v1/matches/{match}/export"))
    assert judged(export["receipt"]) == {None}
    run("archive", site.server.url, folder)

    assert judged(ok(site.api.get("/v1/feed/receipt"))) == {True}
    assert judged(lines(folder / "matches.jsonl")[0]["receipt"]) == {True}
    assert judged({"format": "tapete-evidence/1", "export": export}) == {None}
    assert judged(export["receipt"]) == {False}
    [key] = lines(folder / "keys.jsonl")
    retired = key | {"retired_at": lines(folder / "receipts.jsonl")[-1]["signed_at"]}
    (folder / "keys.jsonl").write_text(json.dumps(retired))
    assert judged(ok(site.api.get("/v1/feed/receipt"))) == {None}
