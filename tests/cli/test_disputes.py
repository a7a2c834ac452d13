"""The tables of `disputes.md`, tried on a database. `test_docs.py` runs its commands."""

import json
import re

import pytest

from app.runtime.signatures import public_hex
from domain.match.commands import Resign
from tests.audit.recording import KEY, Recording, faults, finished, receipt_for, verdict
from tests.audit.test_erasure import erased, outcomes, room
from tests.cli.running import run, store
from tests.support.database import sql
from tests.support.tools import ROOT

pytestmark = pytest.mark.slow

DISPUTES = (ROOT / "docs/referees/disputes.md").read_text("utf-8")
FINDINGS = re.findall(r"^\| (.+) \| (finds|misses) it \| (finds|misses) it \|$", DISPUTES, re.M)
LOG = ("matches", "entries")


def after(moves, names=("Ana", "Beto")):
    return Recording("plaga", names).start().play(moves)


# What was played, and what is put in its place.
TAMPERINGS = {
    "A match that had started or ended was deleted": lambda: (after(2), None),
    "An open lobby was deleted": lambda: (Recording("plaga"), None),
    "A match's ending was cut off, and its head set back to fit": lambda: (
        after(2).act(0, Resign()),
        after(2),
    ),
    "The last moves of a match in play were cut off, and its head set back to fit": lambda: (
        after(5),
        after(2),
    ),
    "The last moves of a match in play were replaced by other legal ones, head and all": lambda: (
        after(5),
        after(2).play(3, choose=lambda legal: legal[-1]),
    ),
}


def tamper(url, played, forged):
    """Stores one match, and then gives it the entries and the head of the other, or none."""
    rows = {}
    if forged:
        store(url, forged)
        rows = {each: sql(url, f"SELECT json_agg(t)::text FROM {each} t")[0][0] for each in LOG}
        sql(url, "TRUNCATE matches, entries, match_summaries, player_matches, outbox")
    store(url, played)
    sql(url, "TRUNCATE matches, entries")
    for table, kept in rows.items():
        records = f"json_populate_recordset(NULL::{table}, $1::text::json)"
        sql(url, f"INSERT INTO {table} SELECT * FROM {records}", kept)


def outcome(url, *command):
    return {0: "misses", 1: "finds"}[run(*command, "--database-url", url).exit_code]


@pytest.mark.parametrize("what", TAMPERINGS)
def test_each_command_finds_what_the_page_says_and_a_receipt_the_rest(url, what):
    played, forged = TAMPERINGS[what]()
    tamper(url, played, forged)

    assert (what, outcome(url, "audit"), outcome(url, "rebuild", "--check")) in FINDINGS
    assert len(FINDINGS) == len(TAMPERINGS)
    stored = run("export", played.match.id, "--database-url", url)
    if forged:
        assert "receipts" in faults(
            verdict(json.loads(stored.stdout), [played.export()["receipt"]])
        )
    else:
        assert "no match with that id" in stored.stderr


def test_a_rebuild_erases_the_evidence_of_the_read_models(url):
    tamper(url, Recording("plaga"), None)

    assert run("rebuild", "--database-url", url).exit_code == 0

    assert outcome(url, "rebuild", "--check") == "misses"


def test_cut_moves_show_if_one_was_a_resignation_or_had_a_reminder(url):
    three = ("Ana", "Beto", "Caro")
    tamper(url, after(2, three).act(0, Resign()), after(2, three))
    assert (outcome(url, "audit"), outcome(url, "rebuild", "--check")) == ("misses", "finds")

    sql(
        url,
        """INSERT INTO outbox (at, type, public, match_id, version)
           SELECT now(), 'turn_waiting', false, match_id, version + 1 FROM matches""",
    )
    assert outcome(url, "audit") == "finds"


def test_a_head_that_is_at_fault_before_the_start_leaves_the_deal_unproven(url):
    (match,) = store(url, after(2))
    assert "  proven      deal" in run("audit", match, "--database-url", url).stdout

    sql(url, "UPDATE matches SET rules_version = 1")

    assert "  not proven  deal" in run("audit", match, "--database-url", url).stdout


def test_a_void_after_the_end_shows_in_the_audit_and_not_in_the_export(url):
    (match,) = store(url, after(2).act(0, Resign()))

    sql(url, "UPDATE matches SET voided = true")

    assert re.search("complete .* voided", run("audit", match, "--database-url", url).stdout)
    assert "void" not in run("export", match, "--database-url", url).stdout


def test_an_edited_file_can_fail_rules_under_a_good_signature_but_not_with_a_proven_chain():
    plain, behind_an_erasure = finished("plaga"), erased(*room(match_version=1))
    plain["entries"][5]["seat"] = behind_an_erasure["entries"][3]["seat"] = 5

    for export, doubt in ((plain, "chain"), (behind_an_erasure, "erasure")):
        found = outcomes(verdict(export, public_key=public_hex(KEY)))
        assert (found["rules"], found["signature"], found["public_key"]) == (False, True, True)
        assert not found[doubt]


def test_an_edited_file_can_fail_receipts_but_not_with_a_proven_signature():
    export = finished("plaga")
    kept = receipt_for(export)
    export["entries"].pop()

    assert {"receipts", "signature"} <= faults(verdict(export, [kept])).keys()
