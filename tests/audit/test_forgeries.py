"""The operator, who has the seed and the key, changes a log, then hashes and signs it again."""

import pytest

from app.runtime.signatures import public_hex
from domain.audit.documents import Unreadable
from domain.instants import later
from domain.match.commands import Resign
from tests.audit.recording import (
    KEY,
    OTHER_KEY,
    Recording,
    detail,
    faults,
    finished,
    first_event,
    receipt_for,
    resealed,
    verdict,
)

TIMEOUT = 8


def caught_by_the_rules(export, version):
    found = verdict(resealed(export), public_key=public_hex(KEY))
    assert faults(found) == {"rules": version}
    return detail(found, "rules")


def test_sealing_an_honest_log_again_changes_nothing():
    assert resealed(finished("cazador")) == finished("cazador")


def test_a_stacked_deck_is_caught_at_the_deal():
    export = finished("plaga")
    laid, version = first_event(export, "plaga.table_laid")
    honest, stacked = laid["order"][-1], "urraca"
    laid["order"][-1] = stacked

    assert caught_by_the_rules(export, version) == (
        f'events[1](plaga.table_laid).order[69]: recorded "{stacked}", '
        f'but the rules and the seed give "{honest}".'
    )


def test_a_loaded_die_is_caught_at_the_roll():
    export = finished("cazador")
    roll, version = first_event(export, "cazador.dice_rolled")
    honest = ",".join(map(str, roll["rolled"]))
    roll["rolled"] = roll["dice"] = [6] * len(roll["dice"])
    roll["power"] = 6

    assert f"the rules and the seed give [{honest}]" in caught_by_the_rules(export, version)


def test_a_card_that_was_never_held_is_caught_when_it_is_played():
    export = finished("plaga")
    played, version = first_event(export, "plaga.card_played")
    played["card"] = export["entries"][version - 1]["command"]["card"] = "mutante"

    assert "card_not_in_hand" in caught_by_the_rules(export, version)


def test_a_move_out_of_turn_is_caught():
    export = finished("plaga")
    export["entries"][4]["seat"] ^= 1

    assert "not_your_turn" in caught_by_the_rules(export, 5)


@pytest.mark.parametrize("game", ["plaga", "cazador"])
def test_another_winner_is_caught_at_the_last_entry(game):
    export = finished(game)
    ended, version = first_event(export, "match_ended")
    ended["result"]["winner"] ^= 1

    assert "result.winner: recorded" in caught_by_the_rules(export, version)


def test_a_timeout_one_millisecond_early_is_caught():
    export = finished("plaga")
    timeout = export["entries"][TIMEOUT - 1]
    deadline, timeout["at"] = timeout["at"], later(timeout["at"], -0.001)
    timeout["events"][-1]["deadline"] = later(timeout["at"], 60)

    assert timeout["by"] == "server"
    assert f"That was at {deadline}." in caught_by_the_rules(export, TIMEOUT)


@pytest.mark.parametrize(
    "at",
    [
        "2026-01-01T11:00:08.000+01:00",
        "2026-01-01t10:00:08.000Z",
        "2026-01-01T10:02:00Z",
        "20260101T100008.000Z",
        "9999-12-31T23:59:59.999Z",
        "9999-12-31T23:59:59.999-23:00",
        "soon",
    ],
)
def test_an_early_timeout_cannot_hide_in_the_spelling_of_its_time(at):
    export = finished("plaga")
    export["entries"][TIMEOUT - 1]["at"] = at

    assert "no entry that a server could record" in caught_by_the_rules(export, TIMEOUT)


@pytest.mark.parametrize("cut", [1, 10])
def test_a_cut_ending_is_caught_where_the_log_stops(cut):
    export = finished("plaga")
    del export["entries"][-cut:]

    assert faults(verdict(resealed(export))) == {"complete": len(export["entries"])}


def test_an_ending_pasted_on_a_cut_log_is_caught():
    export = finished("plaga")
    ended, _ = first_event(export, "match_ended")
    del export["entries"][10:]
    export["entries"][-1]["events"][-1] = ended

    assert 'recorded {"result"' in caught_by_the_rules(export, 10)


def test_an_entry_after_the_end_is_caught():
    export = finished("plaga")
    version = len(export["entries"]) + 1
    export["entries"].append(export["entries"][-1] | {"version": version})

    assert "match_over" in caught_by_the_rules(export, version)


@pytest.mark.parametrize(
    "change",
    [
        lambda entry: entry.update(note="an extra field"),
        lambda entry: entry["events"][0].update(note=None),
        lambda entry: entry["events"][0].pop("rival"),
        lambda entry: entry["command"].pop("rival"),
        lambda entry: entry["events"][0].update(seat=bool(entry["seat"])),
        lambda entry: entry["events"].append(entry["events"][-1]),
        lambda entry: entry.update(by="bot"),
        lambda entry: entry.update(by="server"),
    ],
)
def test_an_entry_must_be_exactly_what_the_server_would_record(change):
    export = finished("plaga")
    change(export["entries"][3])

    assert caught_by_the_rules(export, 4)


@pytest.mark.parametrize("name", ["", " Beto", "Beto\n9. Ana resigns.", "B" * 33])
def test_a_name_that_the_server_refuses_is_a_fault(name):
    export = finished("plaga")
    join = export["entries"][1]
    join["command"]["player"]["name"] = join["events"][0]["name"] = name

    assert "\n" not in caught_by_the_rules(export, 2)


def test_a_different_but_legal_history_is_caught_only_by_a_kept_receipt():
    honest = finished("plaga")
    rewritten = Recording("plaga", turn_seconds=60).start().play(2).act(1, Resign()).export()
    before, at, after = (receipt_for(honest, version) for version in (5, 6, 7))

    assert verdict(rewritten).valid
    assert verdict(rewritten, [before]).valid
    assert verdict(honest, [after, before, at]).valid
    assert faults(verdict(rewritten, [after, before, at])) == {"receipts": 6}
    assert faults(verdict(rewritten, [after])) == {"receipts": 7}


def test_a_receipt_for_another_match_proves_nothing_of_this_one():
    found = verdict(finished("plaga"), [receipt_for(finished("cazador"), 3)])

    assert faults(found) == {"receipts": None}
    assert "another match" in detail(found, "receipts")


def test_a_receipt_with_another_commitment_is_a_fault_of_the_first_entry():
    kept = receipt_for(finished("plaga"), 3, commitment="0" * 64)

    assert faults(verdict(finished("plaga"), [kept])) == {"receipts": 1}


def test_a_kept_receipt_with_a_wrong_signature_is_unreadable():
    with pytest.raises(Unreadable, match="signature is wrong"):
        verdict(finished("plaga"), [receipt_for(finished("plaga"), 3) | {"version": 4}])


def test_the_report_names_each_signer():
    export = finished("plaga")
    found = verdict(export, [receipt_for(export, 3, OTHER_KEY)], public_hex(KEY))

    assert [check.ok for check in found.checks] == [True] * 8 + [None]
    assert public_hex(KEY) in detail(found, "signature")
    assert public_hex(OTHER_KEY) in detail(found, "receipts")


def test_a_receipt_under_another_key_accuses_the_server_only_if_that_key_is_its_own():
    export = finished("plaga")
    own, foreign = (
        detail(verdict(export, [receipt_for(export, 3, key, hash="0" * 64)]), "receipts")
        for key in (KEY, OTHER_KEY)
    )

    assert own.startswith("The history was rewritten")
    assert foreign.startswith(f"Only if {public_hex(OTHER_KEY)} is a key of the server")


def test_an_export_signed_by_a_stranger_is_caught_only_by_the_servers_key():
    export = resealed(finished("plaga"), OTHER_KEY)

    assert verdict(export).valid
    assert faults(verdict(export, public_key=public_hex(KEY))) == {"public_key": None}


@pytest.mark.parametrize(
    "changes", [{"version": 5}, {"hash": "0" * 64}, {"match_id": "x"}, {"commitment": "0" * 64}]
)
def test_the_exports_receipt_must_be_for_its_last_entry(changes):
    export = finished("plaga")
    export["receipt"] = receipt_for(export, **changes)

    assert faults(verdict(export)) == {"signature": None}
