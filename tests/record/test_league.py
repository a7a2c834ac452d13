"""Nothing that an honest league goes through raises an alarm, and no fraud in it goes unseen."""

import json
import subprocess

import duckdb
import pytest

from domain.match.commands import Resign
from tests.cli.running import run
from tests.record.frauds import FRAUDS, resign_for, steer_the_deal, win_of
from tests.support.api import ok, problem
from tests.support.database import sql
from tests.support.manual import blocks, is_printed, run_shell, section
from tests.support.tools import ROOT, require

DISPUTES = (ROOT / "docs/referees/disputes.md").read_text("utf-8")
ARCHIVE = (ROOT / "docs/referees/archive.md").read_text("utf-8")
ONE_MATCH = blocks(section(DISPUTES, "A complaint about one match"), "sh")[0]
STANDINGS, VANISHED = blocks(section(DISPUTES, "The standings or the ratings are wrong"), "sh")


def lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def complaint(site, folder, match, player):
    (folder / "receipt.json").write_text(site.api.get(f"/v1/matches/{match}/receipt").text)
    return run_shell(ONE_MATCH, folder, SERVER=site.server.url, MATCH=match, PLAYER_KEY=player.key)


def in_javascript(folder):
    command = [require("node"), ROOT / "examples/check-archive.mjs", folder]
    return subprocess.run(command, capture_output=True, timeout=60).returncode


def test_no_run_of_the_archive_finds_a_fault(league):
    assert len(league.runs) == 8
    for after, result in league.runs.items():
        assert result.exit_code == 0, f"after {after}:\n{result.stdout}{result.stderr}"
    assert league.people["Gala"].id in league.runs["the end"].stdout


def test_nor_do_the_handbooks_commands(league, site, folder):
    variables = {"SERVER": site.server.url, "KEY": lines(folder / "keys.jsonl")[0]["public_key"]}
    match = win_of(site, site.Ana, site.Beto)

    assert (
        "VALID. Proven: 9. Not proven: 0."
        in complaint(site, folder.parent, match, site.Beto).stdout
    )
    again = run_shell(STANDINGS + VANISHED, folder.parent, **variables)
    assert (again.returncode, "Exports fetched: 0." in again.stdout) == (0, True), again.stdout
    assert "/export" not in site.server.log.rpartition("/receipt")[2]
    for line in blocks(ARCHIVE, "text")[0].splitlines():
        assert is_printed(line, again.stdout), line
    for command in (["audit"], ["rebuild", "--check"]):
        result = run(*command, "--database-url", site.url)
        assert result.exit_code == 0, result.stdout
    assert in_javascript(folder) == 0


def test_nor_does_any_receipt_that_a_player_kept(league, folder, tmp_path):
    for match, receipt in league.receipts.items():
        (tmp_path / match).write_text(receipt)

    result = run("verify", folder, *(f"--receipt={tmp_path / each}" for each in league.receipts))

    assert result.exit_code == 0, result.stdout
    assert result.stdout.count("A restore took away what it signed") == 2


def test_a_restore_is_reported_once_with_what_it_took_away(league):
    said = {after: each.stdout for after, each in league.runs.items() if "RESTORED" in each.stdout}

    assert list(said) == ["the restore"]
    assert "took away from this archive: 4." in said["the restore"]
    [kept] = league.folder.glob("lost/*-matches.jsonl")
    assert {each["match_id"] for each in lines(kept)} == {league.lost, league.replayed["id"]}
    assert league.lost in said["the restore"]
    assert league.lost not in (league.folder / "matches.jsonl").read_text()
    assert {run("verify", "-", input=each).exit_code for each in kept.read_text().splitlines()} == {
        0
    }


def test_an_erased_player_is_in_no_file_and_one_whom_a_restore_brought_back_is(league):
    text = "".join(each.read_text() for each in league.folder.rglob("*") if each.is_file())

    for name in ("Eva", "Hortensia"):
        assert f'"{name}"' not in text and league.people[name].id not in text
    assert league.people["Fito"].id in (league.folder / "matches.jsonl").read_text()
    assert not (league.folder / "faults").exists()


def test_the_docs_go_from_a_url_to_the_cards_that_win(site, tmp_path, monkeypatch):
    match = site.api.started(site.Ana, site.Beto, public=True)["id"]
    site.api.play(match, [site.Ana, site.Beto], moves=40)
    if not site.api.view(match)["result"]:
        site.Ana.command(match, "resign")
    assert run_shell(blocks(ARCHIVE, "sh")[0], tmp_path, SERVER=site.server.url).returncode == 0
    monkeypatch.chdir(tmp_path)

    found = duckdb.connect().sql(*blocks(ARCHIVE, "sql")).fetchall()

    plays = {}
    for export in lines(tmp_path / "league/matches.jsonl"):
        events = [event for entry in export["entries"] for event in entry["events"]]
        winner = events[-1]["result"]["winner"]
        for event in events:
            if event["type"] == "plaga.card_played" and winner is not None:
                plays.setdefault(event["card"], []).append(event["seat"] == winner)
    assert {card: (count, share) for card, count, share in found} == {
        card: (len(won), pytest.approx(sum(won) / len(won), abs=0.0051))
        for card, won in plays.items()
    }
    assert found
    for file in (tmp_path / "league").glob("*.jsonl"):
        assert len(duckdb.connect().sql(f"FROM 'league/{file.name}'").fetchall()) == len(
            lines(file)
        )


def test_a_token_cannot_resign_in_a_signed_match_and_a_forged_entry_fails(site, tmp_path):
    match = site.api.started(site.Ana, site.Beto, signed=True, public=True)["id"]
    assert problem(site.Beto.without_key.send(match, "resign")) == (403, "bad_signature")

    resign_for(site, match, 1, Resign())

    ruled = complaint(site, tmp_path, match, site.Beto)
    assert ruled.returncode == 1
    assert "FAILED      authors     At version 4: The match is `signed`" in ruled.stdout
    assert f"{match}  FAILED  authors" in run("audit", "--database-url", site.url).stdout
    for command in (["archive", site.server.url], ["verify"]):
        result = run(*command, tmp_path / "archive")
        assert (result.exit_code, "Its export fails `authors`" in result.stdout) == (1, True)
    [kept] = tmp_path.glob(f"archive/faults/{match}-*.json")
    assert run("verify", kept).exit_code == 1


def test_in_an_ordinary_match_that_resignation_is_named_as_not_proven(site, tmp_path):
    match = site.api.started(site.Ana, site.Beto)["id"]

    site.Beto.without_key.command(match, "resign")

    ruled = complaint(site, tmp_path, match, site.Beto).stdout
    assert is_printed(
        "  not proven  authors     Not signed, …: seat 1, at version 4 (resign).…", ruled
    )


def test_a_steered_deal_is_not_proven(site, folder):
    match = steer_the_deal(site)

    ruled = complaint(site, folder.parent, match, site.Ana).stdout
    assert "not proven  deal        The lobby changed between the last entropy" in ruled
    archived = run("archive", site.server.url, folder).stdout
    assert is_printed(
        f"  not proven  deal         The server could have chosen …: {match}.", archived
    )


def published(site, league):
    standings = ok(site.api.get(league.cup.path))["standings"]
    return standings, ok(site.api.get("/v1/games/plaga/leaderboard"))["items"]


@pytest.mark.parametrize("fraud", FRAUDS)
def test_each_fraud_is_caught_and_no_rebuild_publishes_it(league, site, folder, impatient, fraud):
    commit, in_the_audit, in_the_archive = FRAUDS[fraud]
    before, held = published(site, league), (folder / "feed.jsonl").read_bytes()

    commit(site, league)

    audited = run("audit", "--database-url", site.url)
    if in_the_audit:
        assert (audited.exit_code, in_the_audit in audited.stdout) == (1, True), audited.stdout
        run("rebuild", "--database-url", site.url)
        assert published(site, league) == before
    for command in (["archive", site.server.url], ["verify"], ["archive", site.server.url]):
        result = run(*command, folder)
        assert (result.exit_code, in_the_archive in result.stdout) == (1, True), result.stdout
    assert (folder / "feed.jsonl").read_bytes() == held
    assert len([*folder.glob("faults/*/feed.jsonl")]) == 1
    # Nor does it take an earlier copy, unless the operator has made everything fit.
    if in_the_audit:
        for command in (["archive", site.server.url], ["verify"]):
            assert run(*command, folder.parent / "fresh").exit_code == 1


def test_a_rebuild_mends_ratings_that_are_ahead_of_their_consumer(league, site):
    before = published(site, league)
    site.server.stop()
    sql(site.url, "UPDATE consumers SET position = 0 WHERE name = 'ratings'")

    checked = run("rebuild", "--check", "--database-url", site.url)
    assert (checked.exit_code, "Differing: 1." in checked.stdout) == (1, True), checked.stdout
    for flags in ([], ["--check"]):
        assert run("rebuild", *flags, "--database-url", site.url).exit_code == 0

    site.server.start()
    assert published(site, league) == before


def test_the_handbooks_commands_find_a_win_that_vanished_before_any_archive(league, site, tmp_path):
    match = win_of(site, site.Ana, site.Beto)
    (tmp_path / "receipt.json").write_text(league.receipts[match])
    FRAUDS["a deleted win, with the feed chained afresh"][0](site, league)
    key = ok(site.api.get("/v1/keys"))["items"][0]["public_key"]

    script = f"{STANDINGS.strip()} || echo found; {VANISHED}"
    ruled = run_shell(script, tmp_path, SERVER=site.server.url, KEY=key)

    assert ruled.returncode == 1
    assert is_printed(f"  FAILED      receipts     … {match}: …the feed lacks it.…", ruled.stdout)
    assert sql(site.url, "SELECT FROM feed WHERE match_id = $1", match) == []
