"""The `authors` check, and evidence."""

import hashlib
import json
import re

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from msgspec.structs import asdict

from app.runtime.signatures import Signer, public_hex
from domain.audit.formats import CHECKS, signed_message
from domain.games.plaga.moves import PlayCard
from domain.match.commands import Resign
from domain.match.signing import command_message
from domain.record.chain import FEED_RECEIPT_PREFIX, item_hash
from tests.audit.recording import (
    KEY,
    OTHER_KEY,
    Recording,
    detail,
    faults,
    key_of,
    receipt_for,
    signature_for,
    verdict,
)
from tests.audit.test_erasure import erased, outcomes
from tests.cli.running import refusal, run
from tests.support.manual import blocks, section
from tests.support.tools import ROOT

ANA, BETO, CARO = (public_hex(key_of(name)) for name in ("Ana", "Beto", "Caro"))
RESIGN = {"type": "resign"}


def resigned(sign=True, **settings):
    """Beto resigns at version 6."""
    return Recording("plaga", keyed=True, **settings).start().play(2).act(1, Resign(), sign)


def test_each_signed_command_is_proven_and_a_players_key_is_found():
    found = verdict(resigned(signed=True).export(), player_keys=[BETO])

    assert outcomes(found)["authors"] is True
    assert f"{BETO} is that of seat 1" in detail(found, "authors")


def test_an_unsigned_command_is_listed_by_seat_and_proves_nothing():
    found = verdict(resigned(sign=False).export())

    assert (found.valid, outcomes(found)["authors"]) == (True, None)
    assert detail(found, "authors").endswith(": seat 1, at version 6 (resign).")


def test_a_signature_stripped_from_a_signed_match_fails_at_its_entry():
    export = resigned(signed=True).export()
    del export["signatures"][1]

    assert faults(verdict(export)) == {"authors": 4}
    assert faults(verdict(export | {"signatures": []})) == {"authors": 3}
    assert faults(verdict(resigned(sign=False, signed=True).export())) == {"authors": 6}


def signed_by(name="Beto", seat=1, seen=5, hash_at=5, match_id=None, command=RESIGN):
    def sign(export):
        hash_ = export["entries"][hash_at - 1]["hash"]
        given = match_id or export["match_id"], seat, seen, hash_, command
        return {"seen": seen, "signature": signature_for(key_of(name), *given)}

    return sign


FORGERIES = {
    "replayed": lambda export: {"signature": export["signatures"][-2]["signature"]},
    "by the rival": signed_by("Ana"),
    "for another seat": signed_by(seat=0),
    "for another match": signed_by(match_id=resigned(number=1).match.id),
    "for an earlier version": signed_by(seen=4, hash_at=4),
    "for a later version": signed_by(seen=6, hash_at=6),
    "for version 0": signed_by(seen=0),
    "for another history": signed_by(hash_at=4),
    "for another command": signed_by(command={"type": "start"}),
}


@pytest.mark.parametrize("forgery", FORGERIES)
def test_a_signature_fits_only_its_own_entry(forgery):
    export = resigned().export()
    export["signatures"][-1] |= signed_by()(export)
    assert verdict(export).valid

    export["signatures"][-1] |= FORGERIES[forgery](export)

    assert faults(verdict(export)) == {"authors": 6}


@pytest.mark.parametrize(
    ("extra", "at"),
    [({"version": 2}, 2), ({"version": 6}, 6), ({"version": 7}, 7), ({"seen": "x"}, None)],
)
def test_a_signature_for_no_command_or_out_of_shape_fails(extra, at):
    export = resigned().export()
    export["signatures"].append(export["signatures"][0] | extra)

    assert faults(verdict(export)) == {"authors": at}


def test_a_key_that_is_no_seats_fails():
    assert faults(verdict(resigned().export(), player_keys=[ANA, CARO])) == {"authors": None}


def test_an_erased_players_signatures_still_hold_and_its_key_cannot_be_swapped():
    recording = resigned(signed=True)
    export = erased(recording.export(), recording.match.seats[1].player_id)
    assert outcomes(verdict(export, player_keys=[BETO]))["authors"] is True

    joined = export["entries"][1]
    joined["command"]["key"] = joined["events"][0]["key"] = CARO

    assert {"authors", "erasure"} <= faults(verdict(export)).keys()


def test_the_clocks_moves_need_no_signature():
    recording = Recording("plaga", keyed=True, signed=True, turn_seconds=5).start()
    while not recording.match.over:
        recording.let_time_run_out()

    assert outcomes(verdict(recording.export()))["authors"] is True


def evidence(**changes):
    export = resigned(signed=True).export()
    kept = {"export": export, "receipts": [receipt_for(export, 4)], "player_key": BETO.upper()}
    return {"format": "tapete-evidence/1", "public_key": public_hex(KEY)} | kept | changes


def checked(document, *flags, encoding="utf-8"):
    result = run("verify", "-", "--json", *flags, input=json.dumps(document).encode(encoding))
    return {each["name"]: each["ok"] for each in json.loads(result.stdout)["checks"]}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_evidence_proves_every_check_with_no_flag(encoding):
    assert checked(evidence(), encoding=encoding) == dict.fromkeys(CHECKS, True)


def test_evidence_may_lack_keys_and_receipts_and_the_referees_keys_count():
    bare = checked(evidence(receipts=[], public_key=None, player_key=None))
    assert [name for name, ok in bare.items() if not ok] == ["public_key", "receipts"]

    assert checked(evidence(), "--public-key", public_hex(OTHER_KEY))["public_key"] is False
    assert checked(evidence(), "--player-key", CARO)["authors"] is False
    assert checked(evidence(player_key=CARO))["authors"] is False


def test_evidence_serves_as_a_receipt_against_another_ending_and_is_told(tmp_path):
    (file := tmp_path / "evidence.json").write_text(json.dumps(evidence()))
    other = Recording("plaga", keyed=True, signed=True).start().play(2).act(0, Resign())

    assert checked(other.export(), "--receipt", file)["receipts"] is False
    assert "6. Beto resigns." in run("replay", file).stdout


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"export": None}, "export: an object"),
        ({"player_key": "abc"}, "player_key: A raw Ed25519 public key"),
        ({"receipts": [{"version": 1}]}, "not a receipt"),
    ],
)
def test_evidence_that_is_out_of_shape_is_refused_by_name(changes, cause):
    assert cause in refusal(run("verify", "-", input=json.dumps(evidence(**changes))))


def test_the_test_vectors_are_what_the_server_computes():
    page = section((ROOT / "docs/referees/fairness.md").read_text("utf-8"), "Test vectors")
    command, first, second, receipt = (each.splitlines() for each in blocks(page, "text"))
    key = Ed25519PrivateKey.from_private_bytes(bytes(32))

    def fields(text):
        return json.loads(re.search("{.*", text)[0])

    message = command_message(fields(command[0])["match_id"], 1, 3, "ab" * 32, PlayCard("tomate"))
    assert [message.decode(), key.sign(message).hex()] == command
    assert item_hash("", fields(first[0]) | {"player_id": None, "match": {}}) == first[1]
    assert item_hash(first[1], fields(second[0])) == second[1]
    assert hashlib.sha256(second[0].encode()).hexdigest() == second[1]
    signed = Signer(key).feed_receipt(
        fields(second[0])["position"], second[1], fields(receipt[0])["signed_at"]
    )
    assert [
        signed_message(asdict(signed), FEED_RECEIPT_PREFIX).decode(),
        signed.signature,
    ] == receipt
    kept = json.loads((ROOT / "docs/referees/evidence.json").read_bytes())
    assert checked(kept, "--player-key", public_hex(key)) == dict.fromkeys(CHECKS, True)
