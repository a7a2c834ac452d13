"""Any change to a tournament's log is seen, and `golden` freezes tournament version 1."""

import copy
import json
from pathlib import Path

import pytest

from domain.record.facts import facts_of
from domain.record.tournaments import KnownMatch, TournamentAudit
from tests.cli.running import run
from tests.record.test_archive import places_in
from tests.record.test_league import lines
from tests.support.api import ok, problem
from tests.support.database import sql

GOLDEN = Path(__file__).parents[1] / "golden/archive-1"


@pytest.fixture(scope="module")
def known():
    voided = {each["id"] for each in lines(GOLDEN / "summaries.jsonl") if each["voided"]}
    return {
        each["match_id"]: KnownMatch(facts_of(each["entries"]), each["match_id"] in voided, True)
        for each in lines(GOLDEN / "matches.jsonl")
    }


def logs():
    found = {}
    for line in lines(GOLDEN / "tournament_events.jsonl"):
        found.setdefault(line["tournament_id"], []).append(line["event"])
    return found


def findings(tournament_id, events, known):
    audit = TournamentAudit(tournament_id, known.get)
    read = [each for version, event in enumerate(events, 1) for each in audit.read(version, event)]
    return [*read, *audit.unfinished()]


def test_an_archive_of_the_first_format_verifies_and_has_every_event():
    result = run("verify", GOLDEN)

    assert result.exit_code == 0, result.stdout
    assert len({event["type"] for log in logs().values() for event in log}) == 10


def test_no_number_or_match_of_a_round_or_a_score_can_be_changed(known):
    tried = 0
    for tournament_id, log in logs().items():
        for number, event in enumerate(log):
            if event["type"] not in ("round_paired", "match_scored", "score_annulled", "started"):
                continue
            for place in range(len([*places_in(event)])):
                edited = copy.deepcopy(event)
                holder, key = [*places_in(edited)][place]
                if isinstance(holder[key], int | str):
                    holder[key] += 1 if isinstance(holder[key], int) else "0"
                    forged = [*log[:number], edited, *log[number + 1 :]]
                    assert findings(tournament_id, forged, known), json.dumps(edited)
                    tried += 1
    assert tried > 100


def test_no_event_that_counts_can_be_dropped_or_doubled(known):
    for tournament_id, log in logs().items():
        assert findings(tournament_id, log, known) == []
        for number, event in enumerate(log):
            assert findings(tournament_id, [*log[: number + 1], *log[number:]], known), event
            if event["type"] not in ("matches_arranged", "ended", "withdrew"):
                assert findings(tournament_id, [*log[:number], *log[number + 1 :]], known), event


def test_a_later_tournament_version_is_not_judged_by_these_rules(known):
    tournament_id, (created, *rest) = logs().popitem()
    created["terms"]["tournament_version"] = 99

    assert [each.kind for each in findings(tournament_id, [created, *rest], known)] == ["unchecked"]


def test_anyone_pages_the_log_and_its_matches_name_their_round(league, site):
    path, read, cursor = f"{league.cup.path}/log", [], None
    while (page := ok(site.api.get(path, limit=4, cursor=cursor)))["next"]:
        read, cursor = read + page["items"], page["next"]
    read += page["items"]

    stored = "SELECT version, event FROM tournament_events WHERE tournament_id = $1 ORDER BY 1"
    assert [(each["version"], each["event"]) for each in read] == [
        (version, json.loads(event)) for version, event in sql(site.url, stored, league.cup.id)
    ]
    for event in (each["event"] for each in read):
        for meeting in event.get("meetings", ()):
            view = site.api.view(meeting["match_id"])
            assert (view["tournament_id"], view["round"]) == (league.cup.id, event["round"])
    assert problem(site.api.get("/v1/tournaments/nothing/log")) == (404, "tournament_not_found")


def test_the_audit_finds_a_tournament_that_only_its_matches_tell_of(league, site):
    for table in ("tournament_events", "tournaments"):
        sql(site.url, f"DELETE FROM {table} WHERE tournament_id = $1", league.cup.id)

    result = run("audit", "--database-url", site.url)

    assert f"tournament {league.cup.id}  FAILED  tournaments  It has no log." in result.stdout
