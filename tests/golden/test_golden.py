"""The exports beside this file freeze each released version. Never record one again."""

import json
from pathlib import Path

import pytest

from domain.games.cazador.catalog import CATALOG
from domain.games.plaga.cards import COPIES
from domain.installed import REGISTRY
from domain.match.commands import KNOWN_MATCH_VERSIONS, RECORDED_COMMANDS
from domain.match.events import MATCH_EVENTS
from domain.registry import GameRegistry
from tapete_brisca import BRISCA
from tapete_mentiroso import MENTIROSO
from tests.audit.recording import faults, verdict
from tests.cli.running import run

FILES = sorted(Path(__file__).parent.glob("*.json"))
LOGS = [json.loads(file.read_bytes())["entries"] for file in FILES]
SINCE_VERSION = {"invitation_declined": 2, "decline": 2}

every_file = pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)


def tags(types):
    return {each.__struct_config__.tag for each in types}


def events_of(logs, event_type=None):
    events = [event for log in logs for entry in log for event in entry["events"]]
    return [event for event in events if event_type in (None, event["type"])]


@every_file
def test_it_verifies(file):
    result = run("verify", file, "--json")
    checks = {check["name"]: check["ok"] for check in json.loads(result.stdout)["checks"]}
    assert result.exit_code == 0, result.stdout
    assert all(checks[name] for name in ("commitment", "chain", "rules", "complete", "signature"))


@pytest.mark.parametrize("name", ["brisca-partner", "mentiroso-windows"])
def test_so_does_one_with_a_chosen_partner_or_with_windows_and_forms(name, monkeypatch):
    monkeypatch.setattr("tests.audit.recording.REGISTRY", GameRegistry(BRISCA, MENTIROSO))

    found = verdict((Path(__file__).parent / "examples" / f"{name}.json").read_bytes())

    assert (found.valid, faults(found)) == (True, {})


@every_file
@pytest.mark.parametrize("language", ["es", "en"])
def test_it_is_told_to_its_last_entry(file, language):
    result = run("replay", file, "--lang", language)
    last = json.loads(file.read_bytes())["entries"][-1]["version"]
    assert (result.exit_code, result.stderr) == (0, "")
    assert f"{last}. " in result.stdout


@pytest.mark.parametrize("game", REGISTRY.all_versions, ids=lambda g: f"{g.id}-{g.rules_version}")
def test_they_hold_every_event_and_move_of_every_version_of_every_game(game):
    version = (game.id, game.rules_version)
    logs = [
        log
        for log in LOGS
        if (log[0]["command"]["game"], log[0]["command"]["rules_version"]) == version
    ]
    assert tags(game.event_types) <= {event["type"] for event in events_of(logs)}
    assert tags(game.move_types) <= {entry["command"]["type"] for log in logs for entry in log}


@pytest.mark.parametrize("version", KNOWN_MATCH_VERSIONS)
def test_they_hold_every_event_command_and_actor_of_every_match_version(version):
    logs = [log for log in LOGS if log[0]["command"]["match_version"] == version]
    entries = [entry for log in logs for entry in log]
    later = {tag for tag, since in SINCE_VERSION.items() if since > version}
    assert tags(MATCH_EVENTS) - later <= {event["type"] for event in events_of(logs)}
    assert any("erased" in entry for entry in entries)
    assert {"voided", "removed"} <= {entry["command"].get("cause") for entry in entries}
    assert tags(RECORDED_COMMANDS) - later <= {entry["command"]["type"] for entry in entries}
    assert {entry["by"] for entry in entries} == {"player", "bot", "server"}


def test_they_end_in_every_way_that_takes_fewer_than_10000_entries():
    reasons = {event["result"]["reason"] for event in events_of(LOGS, "match_ended")}
    assert reasons >= {"harvest", "knockout", "last_standing", "idle", "empty"}
    assert reasons >= {"declined", "unanswered", "voided", "unplayed", "restored"}


def test_every_card_of_plaga_is_played():
    assert {event["card"] for event in events_of(LOGS, "plaga.card_played")} == COPIES.keys()


def test_every_character_of_cazador_fights_and_every_card_is_used_both_ways():
    duels, uses = (events_of(LOGS, f"cazador.{e}") for e in ("duel_started", "rompepelotas_used"))
    fighters = {fighter["id"] for duel in duels for fighter in duel["fighters"]}
    assert fighters >= {character.id for character in CATALOG.deck.characters}
    functions = {(card.id, n) for card in CATALOG.deck.rompepelotas for n in (0, 1)}
    assert {(use["card"], use["function"]) for use in uses} >= functions
