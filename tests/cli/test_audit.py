"""`tapete export` and `tapete audit`, which read the database."""

import json

import pytest

from app.eventstore import raw_log
from app.eventstore.projections.rebuild import PER_MATCH
from app.features.feed.feed import relay
from domain.match.commands import Resign
from tests.audit.recording import Recording, compost, faults, verdict
from tests.cli.running import on_database, refusal, run, store
from tests.support.database import sql

pytestmark = pytest.mark.slow


def over():
    return Recording("plaga").start().play()


def in_play():
    return Recording("cazador").start().play(5)


def test_an_export_is_the_log_as_it_was_recorded(url):
    recording = Recording("plaga").start().play(raw_log.PAGE, choose=compost).act(0, Resign())
    (match,) = store(url, recording)

    result = run("export", match.upper(), "--database-url", url)

    export = json.loads(result.stdout)
    assert export | {"receipt": None} == recording.export() | {"receipt": None}
    assert verdict(export).valid


def test_a_match_in_play_can_be_exported_and_lacks_only_its_ending(url):
    (match,) = store(url, in_play())

    export = json.loads(run("export", match, TAPETE_DATABASE_URL=url).stdout)

    assert faults(verdict(export)) == {"complete": 8}


def test_an_audit_does_not_fault_a_match_for_being_in_play(url):
    _, match, _ = store(url, over(), in_play(), Recording("plaga", number=1))

    one, every = run("audit", match, "--database-url", url), run("audit", "--database-url", url)

    assert (one.exit_code, every.exit_code) == (0, 0)
    assert "not proven  complete    The match is still in play" in one.stdout
    assert every.stdout == "Matches audited: 3. Still in play: 2. At fault: 0.\n"
    assert "3/3" in every.stderr


FIFTH = "WHERE match_id = $1 AND version = 5"
LAST = over().match.version
EDITS = {
    f"UPDATE entries SET events = jsonb_set(events, '{{0,seat}}', '5') {FIFTH}": ("chain", 5),
    f"UPDATE entries SET events = jsonb_set(events, '{{0,extra}}', '5') {FIFTH}": ("chain", 5),
    f"UPDATE entries SET events = '\"nonsense\"' {FIFTH}": ("chain", 5),
    f"UPDATE entries SET events = '[1e5000]' {FIFTH}": ("chain", 5),
    f"UPDATE entries SET events = (repeat('[', 99) || repeat(']', 99))::jsonb {FIFTH}": (
        "chain",
        5,
    ),
    f"UPDATE entries SET command = 'null' {FIFTH}": ("rules", 5),
    f"UPDATE entries SET at = at + interval '1 ms' {FIFTH}": ("chain", 5),
    f"UPDATE entries SET at = 'infinity' {FIFTH}": ("chain", 5),
    f"UPDATE entries SET by = 'bot' {FIFTH}": ("chain", 5),
    f"UPDATE entries SET hash = e'\\x1b[2J' {FIFTH}": ("chain", 5),
    f"UPDATE entries SET version = -5 {FIFTH}": ("chain", 1),
    f"DELETE FROM entries {FIFTH}": ("chain", 5),
    f"DELETE FROM entries WHERE match_id = $1 AND version = {LAST}": ("chain", LAST),
    "DELETE FROM entries WHERE match_id = $1": ("chain", 1),
    "UPDATE entries SET command = '[]' WHERE match_id = $1": ("rules", 1),
    "UPDATE matches SET seed = 'abc' WHERE match_id = $1": ("commitment", 1),
    "UPDATE matches SET version = 5 WHERE match_id = $1": ("chain", 6),
    "UPDATE matches SET hash = 'abc' WHERE match_id = $1": ("chain", LAST),
    "UPDATE matches SET rules_version = 1 WHERE match_id = $1": ("chain", 1),
    "UPDATE matches SET game = 'truco' WHERE match_id = $1": ("signature", None),
    "DELETE FROM matches WHERE match_id = $1": ("chain", None),
    f"UPDATE entries SET events = (repeat('[', 3000) || repeat(']', 3000))::jsonb {FIFTH}": (
        "chain",
        None,
    ),
}


@pytest.mark.parametrize("edit", EDITS)
def test_a_row_edited_with_sql_is_reported_and_the_audit_goes_on(url, edit):
    edited, sound = store(url, over(), in_play())
    sql(url, edit, edited)
    check, version = EDITS[edit]

    result = run("audit", "--database-url", url)

    assert result.exit_code == 1
    where = f"At version {version}: " if version else ""
    assert f"{edited}  FAILED  {check}  {where}" in result.stdout
    assert sound not in result.stdout
    assert result.stdout.endswith("Matches audited: 2. Still in play: 1. At fault: 1.\n")


def test_the_walk_over_all_matches_takes_a_page_at_a_time_and_misses_none(url, monkeypatch):
    monkeypatch.setattr(raw_log, "PAGE", 2)
    ids = store(url, *(Recording("plaga", number=number) for number in range(7)))
    sql(url, "DELETE FROM matches WHERE match_id = ANY($1)", ids[:4])

    async def walk(database):
        return [each async for each in raw_log.match_ids(database, PER_MATCH)]

    assert on_database(url, walk) == sorted(ids)


@pytest.mark.parametrize("command", ["export", "audit"])
@pytest.mark.parametrize("match", ["", "x'; --", "00000000-0000-0000-0000-000000000000"])
def test_an_unknown_match_is_refused(url, command, match):
    assert "no match with that id" in refusal(run(command, match, "--database-url", url))


def test_a_database_that_was_never_migrated_is_refused(empty_database):
    assert "run tapete migrate" in refusal(run("audit", "--database-url", empty_database))


@pytest.mark.parametrize("command", [["audit"], ["export", "x"], ["rebuild", "--check"]])
def test_a_mistyped_data_directory_is_refused_and_not_made(tmp_path, command):
    assert "no database in" in refusal(run(*command, "--data-dir", tmp_path / "typo"))
    assert list(tmp_path.iterdir()) == []


def test_an_export_is_ascii_so_that_no_shell_can_change_a_name_in_saving_it(url):
    (match,) = store(url, over())

    export = run("export", match, "--database-url", url).stdout

    assert not json.dumps(json.loads(export), ensure_ascii=False).isascii()
    assert export.isascii()


def test_a_log_cut_short_along_with_its_head_shows_in_the_read_models(url):
    (match,) = store(url, over())
    sql(url, "DELETE FROM entries WHERE version > 5")
    sql(url, "UPDATE matches SET version = 5, hash = (SELECT hash FROM entries WHERE version = 5)")

    result = run("rebuild", "--check", "--database-url", url)

    assert result.exit_code == 1
    assert f"{match}  DIFFERS" in result.stdout


CUT_SHORT = [
    "DELETE FROM entries WHERE match_id = $1 AND version > 5",
    """UPDATE matches SET (version, hash) =
       (SELECT version, hash FROM entries WHERE match_id = $1 AND version = 5)
       WHERE match_id = $1""",
]
REMOVED = [f"DELETE FROM {table} WHERE match_id = $1" for table in ("entries", "matches")]


@pytest.mark.parametrize("edits", [CUT_SHORT, REMOVED], ids=["cut short", "removed"])
@pytest.mark.parametrize("relayed", [True, False])
def test_the_feed_gives_a_match_away_even_after_a_rebuild(url, edits, relayed):
    edited, sound = store(url, over(), in_play())
    if relayed:
        on_database(url, relay)
    for edit in edits:
        sql(url, edit, edited)
    rebuilt = run("rebuild", "--database-url", url)
    assert (rebuilt.exit_code, f"{edited}  SKIPPED" in rebuilt.stdout) == (1, True)

    every, one = run("audit", "--database-url", url), run("audit", edited, "--database-url", url)

    assert (every.exit_code, one.exit_code) == (1, 1)
    assert f"{edited}  FAILED  feed" in every.stdout
    assert sound not in every.stdout
    assert "The feed tells of" in one.stdout


def test_an_end_that_is_missing_from_the_feed_is_reported(url):
    (match,) = store(url, over())
    sql(url, "DELETE FROM outbox WHERE type = 'match_ended'")

    result = run("audit", "--database-url", url)

    assert f"{match}  FAILED  feed  At version {LAST}: The match's end is missing" in result.stdout


def test_items_of_no_match_do_not_disturb_the_audit(url):
    store(url, over())
    sql(url, "INSERT INTO outbox (at, type, public) VALUES (now(), 'player_erased', true)")

    assert run("audit", "--database-url", url).exit_code == 0
