"""`examples/check-export.mjs` shares no code with the server, and agrees with it."""

import json
import re
import subprocess

import pytest

from app.runtime.signatures import public_hex
from domain.match import clock, erasure
from domain.match.commands import AddBot, Join, Leave, Player, Resign
from domain.registry import GameRegistry
from tests.audit.recording import (
    OPENED_AT,
    OTHER_KEY,
    Recording,
    faults,
    finished,
    first_event,
    key_of,
    receipt_for,
    signature_for,
    verdict,
)
from tests.cli.running import run as tapete
from tests.domain.match.bidding import BIDS, Bid
from tests.support.tools import ROOT, environment, require

EVIDENCE = ROOT / "docs/referees/evidence.json"
ANA, BETO, STRANGER = (public_hex(key_of(name)) for name in ("Ana", "Beto", "Stranger"))


def check(data, *arguments):
    command = [require("node"), ROOT / "examples/check-export.mjs", "-", *arguments]
    return subprocess.run(command, input=data, capture_output=True, timeout=60)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_it_accepts_an_honest_export_whatever_the_names(encoding):
    names = ['Ñ"\\/李\u2028👩\u200d🌾', "שרה"]
    export = Recording("cazador", names).start().act(0, Resign()).export()

    assert check(json.dumps(export, indent=1).encode(encoding)).returncode == 0


@pytest.mark.parametrize(
    "change",
    [
        lambda export: export.update(seed="0" * 64),
        lambda export: export.update(game="cazador"),
        lambda export: export["entries"][5].update(seat=True),
        lambda export: export["entries"].pop(7),
        lambda export: export["entries"].pop(),
        lambda export: export["receipt"].update(signed_at="2027-01-01T00:00:00.000Z"),
        lambda export: export.update(receipt=receipt_for(export, 5)),
    ],
)
def test_it_finds_the_same_faults_as_tapete_verify(change):
    export = finished("plaga")
    change(export)
    ours = faults(verdict(export))

    run = check(json.dumps(export).encode())

    assert run.returncode == 1
    checks = json.loads(run.stdout)["checks"]
    theirs = {each["name"]: each["version"] for each in checks if each["ok"] is False}
    assert theirs == {name: ours[name] for name in ours.keys() - {"rules", "complete"}}


def test_it_exits_2_with_one_line_for_what_is_not_an_export():
    run = check(b'{"status": 404}')

    assert (run.returncode, run.stderr) == (2, b"Unreadable: not a tapete-match/1 export\n")


def outcomes(checks):
    return [(each["name"], each["ok"], each["version"]) for each in checks]


def authors(export, *player_keys):
    """The `ok` and `version` of `authors`, once both checkers have agreed on all that both make."""
    flags = [f"--player-key={key}" for key in player_keys]
    theirs = outcomes(json.loads(check(json.dumps(export).encode(), *flags).stdout)["checks"])
    assert theirs == [
        (each.name, each.ok, each.version)
        for each in verdict(export, player_keys=player_keys).checks
        if each.name not in ("rules", "complete", "public_key", "receipts")
    ]
    return next((ok, version) for name, ok, version in theirs if name == "authors")


def ended(recording):
    while not recording.match.over:
        recording.act(recording.match.awaiting[0], Resign())
    return recording.export()


def played(signed=True, **settings):
    """The start is at version 3, the clock runs out at 8, and a seat resigns at 9."""
    recording = Recording("plaga", keyed=True, signed=signed, turn_seconds=60, **settings)
    return ended(recording.start().play(4).let_time_run_out())


def signed_anew(export, at, signer=None, **changes):
    """The signature for the entry at that version, with these changes to what is signed."""
    entry, before = export["entries"][at - 1], export["entries"][at - 2]
    text = {"match_id": export["match_id"], "seat": entry["seat"], "command": entry["command"]}
    text |= {"version": before["version"], "hash_": before["hash"]} | changes
    key = key_of(signer or ("Ana", "Beto")[entry["seat"]])
    return {"version": at, "seen": text["version"], "signature": signature_for(key, **text)}


def with_signatures(export, *added, without=None):
    kept = [each for each in export["signatures"] if each["version"] != without]
    return export | {"signatures": sorted([*kept, *added], key=lambda each: each["version"])}


@pytest.mark.parametrize("signed", [True, False])
def test_both_prove_who_made_each_move(signed):
    export = played(signed)

    assert with_signatures(export, signed_anew(export, 6), without=6) == export
    assert authors(export, ANA, BETO) == (True, None)


def test_an_export_from_before_signatures_proves_no_author():
    export = finished("plaga")
    del export["signatures"]

    assert authors(export) == (None, None)


WRONG_AT_6 = {
    "replayed": lambda export: signed_anew(export, 4) | {"version": 6},
    "replayed as current": lambda export: signed_anew(export, 4) | {"version": 6, "seen": 5},
    "by the rival": lambda export: signed_anew(export, 6, signer="Beto"),
    "for another seat": lambda export: signed_anew(export, 6, seat=1),
    "for another match": lambda export: signed_anew(
        export, 6, match_id=played(number=1)["match_id"]
    ),
    "for another command": lambda export: signed_anew(export, 6, command={"type": "resign"}),
    "for another history": lambda export: signed_anew(export, 6, hash_="ab" * 32),
    "for an earlier version": lambda export: signed_anew(
        export, 6, version=3, hash_=export["entries"][2]["hash"]
    ),
    "for its own version": lambda export: signed_anew(
        export, 6, version=6, hash_=export["entries"][5]["hash"]
    ),
    "for no version": lambda export: signed_anew(export, 6, version=99),
}


@pytest.mark.parametrize("name", WRONG_AT_6)
def test_both_refuse_a_signature_that_does_not_fit_its_entry(name):
    export = played(signed=False)

    assert authors(with_signatures(export, WRONG_AT_6[name](export), without=6)) == (False, 6)


@pytest.mark.parametrize(("signed", "found"), [(True, (False, 6)), (False, (None, None))])
def test_a_stripped_signature_is_a_fault_only_in_a_signed_match(signed, found):
    assert authors(with_signatures(played(signed), without=6)) == found


@pytest.mark.parametrize("at", [2, 8, 6], ids=["on a join", "on the clock's move", "doubled"])
def test_both_refuse_a_signature_too_many(at):
    export = played()

    assert authors(with_signatures(export, signed_anew(export, at))) == (False, at)


def test_both_refuse_a_signature_for_no_entry():
    export = played()

    assert authors(with_signatures(export, signed_anew(export, 6) | {"version": 99})) == (False, 99)


@pytest.mark.parametrize(
    ("changes", "found"),
    [({"at": OPENED_AT}, (None, None)), ({"command": {"type": "resign"}}, (False, 6))],
)
def test_a_changed_entry_proves_no_author(changes, found):
    export = played()
    export["entries"][5] |= changes

    assert authors(export) == found


def test_both_refuse_what_is_no_signature():
    export = played()
    export["signatures"][2]["signature"] = "Ana"

    assert authors(export) == (False, None)


def test_a_player_may_write_hexadecimal_in_capitals():
    export = played()
    export["signatures"][2]["signature"] = export["signatures"][2]["signature"].upper()

    assert authors(export) == (True, None)


@pytest.mark.parametrize(
    ("seen", "found"),
    [
        ((4, 4, 4, 7), (True, None)),
        ((4, 5, 5, 7), (True, None)),
        ((4, 3, 4, 7), (False, 6)),
        ((4, 4, 4, 6), (False, 8)),
    ],
    ids=["as the turn began", "since then", "before the turn", "before its own last move"],
)
def test_in_a_simultaneous_turn_a_seat_may_sign_any_version_of_its_wait(monkeypatch, seen, found):
    monkeypatch.setattr("tests.audit.recording.REGISTRY", GameRegistry(BIDS))
    recording = Recording("bids", ["Ana", "Beto", "Caro"], keyed=True, signed=True).start()

    for seat, version in zip((0, 1, 2, 2), seen, strict=True):
        recording.act(seat, Bid(1), seen=version)

    assert authors(recording.play().export()) == found


def test_local_players_share_a_key_and_a_bot_needs_none():
    settings = {"local_players": ("Abuela", "Nieto"), "keyed": True, "signed": True}
    recording = Recording("plaga", ["Ana"], **settings).act(0, AddBot())

    assert authors(recording.start().play().export(), ANA) == (True, None)


def test_keys_follow_their_seats_when_somebody_leaves():
    recording = Recording("plaga", ["Ana", "Beto", "Caro"], keyed=True, signed=True)
    export = ended(recording.act(0, Leave()).start().play(4))

    assert authors(export, BETO) == (True, None)
    assert authors(export, ANA) == (False, None)


def test_keys_follow_their_seats_into_an_invitations_order():
    guests = [Player(f"id of {name}", name) for name in ("Beto", "Caro")]
    invite = tuple(each.id for each in guests)
    recording = Recording("plaga", ["Ana"], keyed=True, signed=True, invite=invite)
    for seat, guest in enumerate(reversed(guests), 1):
        recording.act(seat, Join(guest, "luck", **recording._key(guest.name)))
    recording.record(clock.start_act(recording.match, recording.match.at))

    assert first_event(recording.export(), "match_started")[0]["order"] != [0, 1, 2]
    assert authors(ended(recording.play(4))) == (True, None)


def test_an_erased_players_signatures_still_hold():
    export = played()
    beto = export["entries"][1]["command"]["player"]["id"]
    new_id = erasure.erased_id(beto)
    entries = [erasure.erase(each, beto, new_id) or each for each in export["entries"]]

    assert authors(export | {"format": "tapete-match/2", "entries": entries}, BETO) == (True, None)


@pytest.mark.parametrize("without", [None, 6])
def test_both_refuse_a_player_key_that_is_no_seats(without):
    export = with_signatures(played(signed=False), without=without)

    assert authors(export, ANA, STRANGER) == (False, None)


def failed_in_both(file, *flags):
    """The checks that fail, once the two commands have agreed on all that both make."""
    data = json.dumps(file).encode()
    theirs, ours = check(data, *flags), tapete("verify", "-", "--json", *flags, input=data)
    assert theirs.returncode == ours.exit_code
    made, all_made = (outcomes(json.loads(each.stdout)["checks"]) for each in (theirs, ours))
    assert made == [each for each in all_made if each[0] in {name for name, *_ in made}]
    return {name for name, ok, _ in made if ok is False}


def test_every_check_of_the_documented_evidence_is_proven():
    checks = json.loads(check(EVIDENCE.read_bytes()).stdout)["checks"]

    names = ["commitment", "chain", "signature", "public_key", "receipts", "deal", "authors"]
    assert outcomes(checks) == [(name, True, None) for name in names]


@pytest.mark.parametrize(
    ("changes", "flags", "failed"),
    [
        ({}, [], set()),
        ({"public_key": None, "player_key": None, "receipts": []}, [], set()),
        ({"public_key": public_hex(OTHER_KEY)}, [], {"public_key"}),
        ({"player_key": STRANGER}, [], {"authors"}),
        ({"player_key": STRANGER}, ["--player-key", ANA], {"authors"}),
        ({}, ["--player-key", STRANGER], {"authors"}),
        ({"receipts": [receipt_for(played(number=1))]}, [], {"receipts"}),
    ],
)
def test_both_hold_an_export_to_the_rest_of_its_evidence(changes, flags, failed):
    assert failed_in_both(json.loads(EVIDENCE.read_bytes()) | changes, *flags) == failed


@pytest.mark.parametrize("contradicting", [None, "receipts", "export"])
def test_evidence_stands_for_its_receipts_and_its_exports(tmp_path, contradicting):
    export, other = played(), played(signed=False)
    evidence = json.loads(EVIDENCE.read_bytes()) | {
        "export": other if contradicting == "export" else export,
        "receipts": [receipt_for(other if contradicting == "receipts" else export, 4)],
    }
    (tmp_path / "evidence.json").write_text(json.dumps(evidence))

    failed = failed_in_both(export, "--receipt", tmp_path / "evidence.json")

    assert failed == ({"receipts"} if contradicting else set())


REPRODUCE_VECTORS = f"""
import {{ createPrivateKey, sign }} from "node:crypto";
import {{ commandText }} from "{(ROOT / "examples/check-export.mjs").as_uri()}";
import {{ isSignedForFeed, itemHash }} from "{(ROOT / "examples/check-archive.mjs").as_uri()}";
const [move, signed, first, restored, receipt] = JSON.parse(process.env.VECTORS);
const der = Buffer.from("302e020100300506032b657004220420" + "00".repeat(32), "hex");
const key = createPrivateKey({{ key: der, format: "der", type: "pkcs8" }});
const text = commandText(signed.match_id, signed.seat, signed, move);
const firstHash = await itemHash("", {{ ...first, match: {{}}, hash: "", back_to: null }});
console.log(JSON.stringify([
  text,
  sign(null, Buffer.from(text), key).toString("hex"),
  firstHash,
  await itemHash(firstHash, restored),
  await isSignedForFeed(receipt),
]));
"""


def test_it_reproduces_the_test_vectors():
    section = (ROOT / "docs/referees/fairness.md").read_text().partition("## Test vectors")[2]
    move = json.loads(re.search(r"plays `(.+?)`", section)[1])
    texts, results = zip(*re.findall(r"```text\n(.+)\n(.+)\n```", section), strict=True)
    *values, receipt = (json.loads(text[text.index("{") :]) for text in texts)
    vectors = json.dumps([move, *values, receipt | {"signature": results[3]}])

    command = [require("node"), "--input-type=module", "-e", REPRODUCE_VECTORS]
    printed = subprocess.check_output(command, env=environment(VECTORS=vectors), timeout=60)

    assert json.loads(printed) == [texts[0], *results[:3], True]
