"""Matches played in the domain alone, and what a dishonest operator could make of them."""

import hashlib
import hmac
import json
import uuid
from functools import cache
from random import Random

import rfc8785
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from app.runtime.signatures import public_hex, signature_holds
from domain.audit.checks import audit_of
from domain.audit.files import read_evidence, read_receipts
from domain.fairness.canonical import canonical
from domain.fairness.chain import commitment
from domain.installed import REGISTRY
from domain.instants import later
from domain.match import clock
from domain.match.commands import Create, Join, Player, Start
from domain.match.decide import create, decide, settle_options
from domain.match.entries import Act
from domain.match.signing import SIGNABLE
from domain.match.views import legal_moves

KEY = Ed25519PrivateKey.from_private_bytes(bytes(range(32)))
OTHER_KEY = Ed25519PrivateKey.from_private_bytes(bytes(range(1, 33)))
OPENED_AT = "2026-01-01T10:00:00.000Z"


class Recording:
    """A lobby with these names seated. The same arguments always give the same match.

    With `keyed`, each player sits down with `key_of` its name, and signs.
    """

    def __init__(
        self, game, names=("Ana", "Beto"), number=0, at=OPENED_AT, keyed=False, **settings
    ):
        self.keyed, self.signatures, self._keys = keyed, [], {}
        self.random = Random(f"{game} {number}")
        self.seed = self.random.randbytes(32)
        rules = REGISTRY.exact(
            game, settings.pop("rules_version", REGISTRY.latest(game).rules_version)
        )
        opening = Create(
            match_id=self._new_id(),
            game=game,
            rules_version=rules.rules_version,
            commitment=commitment(self.seed),
            options=settle_options(rules, settings.pop("options", {})),
            creator=Player(self._new_id(), names[0]),
            **self._key(names[0]),
            **settings,
        )
        self.steps = [create(rules, self.seed, at, opening)]
        for name in names[1:]:
            self.join(name)

    @property
    def match(self):
        return self.steps[-1].match

    def act(self, seat, command, sign=True, seen=None):
        by = "bot" if seat < len(self.match.seats) and self.match.seats[seat].bot else "player"
        if sign and self.keyed and by == "player" and isinstance(command, SIGNABLE):
            seen = seen or self.match.version
            key, hash_ = self._keys[self.match.seats[seat].key], self.steps[seen - 1].entry.hash
            document = json.loads(canonical(command))
            signature = signature_for(key, self.match.id, seat, seen, hash_, document)
            version = self.match.version + 1
            self.signatures.append({"version": version, "seen": seen, "signature": signature})
        return self.record(Act(later(self.match.at, 1.25), by, seat, command))

    def join(self, name):
        join = Join(
            Player(self._new_id(), name), entropy=f"luck {self.match.version}", **self._key(name)
        )
        return self.act(len(self.match.seats), join)

    def start(self):
        return self.act(self.match.host, Start("¡suerte!"))

    def let_time_run_out(self):
        return self.record(clock.due_act(self.match, self.seed, clock.due_at(self.match)))

    def play(self, moves=10_000, choose=None):
        """Plays a card when it can, so that the match is short and eventful."""
        while moves and not self.match.over:
            seat = self.match.awaiting[0]
            legal = legal_moves(self.match, seat)
            plays = [move for move in legal if not hasattr(move, "cards")]
            self.act(seat, choose(legal) if choose else self.random.choice(plays or legal))
            moves -= 1
        return self

    def export(self):
        entries = json.loads(canonical([step.entry for step in self.steps]))
        export = {
            "format": "tapete-match/1",
            "match_id": self.match.id,
            "game": self.match.game.id,
            "seed": self.seed.hex(),
            "entries": entries,
            "signatures": [dict(each) for each in self.signatures],
        }
        return export | {"receipt": receipt_for(export)}

    def record(self, act):
        self.steps.append(decide(self.match, self.seed, act))
        return self

    def _key(self, name):
        self._keys[public_hex(key_of(name))] = key_of(name)
        return {"key": public_hex(key_of(name))} if self.keyed else {}

    def _new_id(self):
        return str(uuid.UUID(int=self.random.getrandbits(128), version=4))


def key_of(name):
    return Ed25519PrivateKey.from_private_bytes(hashlib.sha256(name.encode()).digest())


def compost(legal):
    """The PLAGA move that composts the most cards, by which nobody ever wins."""
    return max(legal, key=lambda move: len(getattr(move, "cards", ())))


def finished(game):
    """A new copy of one export, in which the clock runs out once, at version 8."""
    return json.loads(_finished(game))


@cache
def _finished(game):
    recording = Recording(game, turn_seconds=60).start().play(4).let_time_run_out()
    return json.dumps(recording.play().export())


# The next three follow docs/referees/fairness.md and share no code with the server.


def signature_for(key, match_id, seat, version, hash_, command):
    given = {name: value for name, value in command.items() if value is not None}
    signed = {"match_id": match_id, "seat": seat, "version": version, "hash": hash_}
    return key.sign(b"tapete-command-v1:" + rfc8785.dumps(signed | {"command": given})).hex()


def receipt_for(export, version=None, key=KEY, **changes):
    entry = export["entries"][-1 if version is None else version - 1]
    receipt = {
        "match_id": export["match_id"],
        "version": entry["version"],
        "hash": entry["hash"],
        "commitment": hashlib.sha256(bytes.fromhex(export["seed"])).hexdigest(),
        "signed_at": "2026-02-01T00:00:00.000Z",
        "public_key": public_hex(key),
    } | changes
    return receipt | {"signature": key.sign(b"tapete-receipt-v1:" + rfc8785.dumps(receipt)).hex()}


def resealed(export, key=KEY):
    """With its chain computed again and a fresh signature, as the operator could."""
    previous = ""
    for entry in export["entries"]:
        entry.pop("hash", None)
        message = b"chain:" + previous.encode() + rfc8785.dumps(entry)
        previous = entry["hash"] = hmac.new(
            bytes.fromhex(export["seed"]), message, "sha256"
        ).hexdigest()
    return export | {"receipt": receipt_for(export, key=key)}


def verdict(export, receipts=(), public_key=None, player_keys=()):
    data = export if isinstance(export, bytes) else json.dumps(export).encode()
    files = [read_receipts(json.dumps(each).encode(), signature_holds) for each in receipts]
    kept = [receipt for each in files for receipt in each.receipts]
    export = read_evidence(data, REGISTRY, signature_holds).export
    return audit_of(export, REGISTRY, signature_holds).verdict(kept, public_key, player_keys)


def faults(verdict):
    """Each failed check, with its version."""
    return {check.name: check.version for check in verdict.checks if check.ok is False}


def detail(verdict, name):
    return next(check.detail for check in verdict.checks if check.name == name)


def first_event(export, event_type):
    """The first event of that type, and the version of its entry."""
    return next(
        (event, entry["version"])
        for entry in export["entries"]
        for event in entry["events"]
        if event["type"] == event_type
    )
