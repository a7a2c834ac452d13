"""The document's examples, put together from one short match that the rules really play.

Its seed, key, ids and times are fixed, so that the document is the same wherever it is made.
"""

from random import Random
from typing import Any

import msgspec
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from app.http.openapi.schemas import SCHEMAS, Json
from app.http.problems import problem_of
from app.runtime.signatures import Signer, signature_holds
from domain.audit.checks import audit_of
from domain.audit.files import read_evidence
from domain.audit.formats import EXPORT_FORMAT, Export
from domain.fairness.chain import commitment
from domain.instants import later
from domain.match import views
from domain.match.commands import Create, Join, MatchRule, Player, Resign, Start
from domain.match.decide import Step, create, decide, settle_options
from domain.match.entries import Act, seen_by
from domain.refusals import Code, IllegalMove, Refusal, VersionConflict
from domain.registry import GameRegistry
from domain.rules import AnyGame, Command
from domain.transcript.sentences import tell

_MATCH_ID = "3f2b8c1e-7a54-4d09-9b6e-52c0e1a7d4f8"
_ROOM_CODE = "KQZT"
_ANA = Player("8a1c5e70-42d9-4f3b-8c67-0b9e2d5a7f14", "Ana")
_BETO = Player("d6e90b24-5c37-41a8-b2f5-7e4a1c8d3069", "Beto")
_SEED, _KEY = (Random(number).randbytes(32) for number in (0, 2))
_REFUSALS = (VersionConflict(3, 4), IllegalMove(MatchRule.WRONG_GAME))


class Examples:
    """Fills any schema with samples, found by the name of a schema or else of a field."""

    def __init__(self, registry: GameRegistry, schemas: Json) -> None:
        self._schemas = schemas
        self._samples: Json = msgspec.json.decode(msgspec.json.encode(_samples(registry)))

    def of(self, schema: Json, name: str = "") -> Any:
        if name in self._samples:
            return self._samples[name]
        match schema:
            case {"examples": [first, *_]} | {"const": first} | {"enum": [first, *_]}:
                return first
            case {"$ref": target}:
                name = target.removeprefix(SCHEMAS)
                return self.of(self._schemas[name], name)
            case {"anyOf": [first, *_]} | {"oneOf": [first, *_]}:
                return self.of(first)
            case {"properties": fields}:
                return {each: self.of(fields[each], each) for each in schema.get("required", ())}
            case {"items": item}:
                return [self.of(item)]
            case {"format": "date-time"}:
                return self._samples["at"]
            case {"format": "date"}:
                return self._samples["at"].partition("T")[0]
        plain = {"string": "text", "boolean": False, "object": {}}
        return plain.get(schema["type"], schema.get("minimum", 1))

    def bodies(self, schema: Json, given: Json | None) -> Json:
        return {
            title.lower().replace(",", "").replace(" ", "_"): {"summary": title, "value": body}
            for title, body in (given or {"The least": self.of(schema)}).items()
        }

    def message(self, data: Json) -> str:
        return f"id: {data.get('version', 1)}\ndata: {msgspec.json.encode(data).decode()}\n\n"

    def problem(self, codes: list[Code]) -> Any:
        plain = Refusal(codes[0], codes[0].meaning)
        refusal = next((each for each in _REFUSALS if each.code in codes), plain)
        return msgspec.to_builtins(problem_of(refusal))


def _samples(registry: GameRegistry) -> Json:
    game = next(iter(registry))
    steps = _short_match(game)
    started, moved = [step for step in steps if step.match.status != "lobby"][:2]
    last, signer = steps[-1].match, Signer(Ed25519PrivateKey.from_private_bytes(_KEY))
    receipt = signer.receipt(last.id, last.version, last.hash, commitment(_SEED), later(last.at, 1))
    entries = tuple(step.entry for step in steps)
    export = Export(EXPORT_FORMAT, _MATCH_ID, game.id, _SEED.hex(), entries, (), receipt)
    evidence = read_evidence(msgspec.json.encode(export), registry, signature_holds)
    audit = audit_of(evidence.export, registry, signature_holds)
    summary = views.summary(started.match)
    return {
        "lobby": views.view(steps[0].match, 0, _ROOM_CODE),
        "View": views.view(started.match, moved.entry.seat),
        "Update": views.update(moved.entry, moved.match, moved.entry.seat),
        "Summary": summary,
        "MySummary": msgspec.structs.asdict(summary) | {"my_seats": [0]},
        "Entry": seen_by(entries[0], 0),
        "Receipt": receipt,
        "FeedReceipt": signer.feed_receipt(2, last.hash, receipt.signed_at),
        "Export": export,
        "Verdict": audit.verdict(),
        "Catalog": game.catalog,
        "transcript": "".join(f"{line}\n" for line in tell(entries[0], None, steps[0].match, "en")),
        "MatchCounts": {"lobby": 1, "playing": 3, "finished": 40, "abandoned": 2},
        "Link": {"code": "7K3M-Q9TD-X2BF", "expires_at": last.at},
        "RecoveryCode": {"code": "7K3M-Q9TD-X2BF-04HV-PW6Z"},
        "at": last.at,
        "code": _ROOM_CODE,
        "game": game.id,
        "id": _ANA.id,
        "match_id": _MATCH_ID,
        "name": _ANA.name,
        "names": [_ANA.name],
        "public_key": signer.public_key,
        # Of the right form, but plainly nobody's.
        "ticket": f"tk_{'A' * 43}",
        "token": f"tp_{'A' * 43}",
    }


def _short_match(game: AnyGame) -> list[Step]:
    """The lobby fills, one move is made, and all but Ana resign."""
    opening = Create(
        match_id=_MATCH_ID,
        game=game.id,
        rules_version=game.rules_version,
        commitment=commitment(_SEED),
        options=settle_options(game, {}),
        public=True,
        creator=_ANA,
    )
    steps = [create(game, _SEED, "2026-01-01T10:00:00.000Z", opening)]

    def give(seat: int, command: Command) -> None:
        match = steps[-1].match
        steps.append(decide(match, _SEED, Act(later(match.at, 5), "player", seat, command)))

    guests = range(1, max(2, game.min_seats))
    for seat in guests:
        give(seat, Join(Player(f"{_BETO.id[:-1]}{seat:x}", _BETO.name), "rain on the roof"))
    give(0, Start("wind in the pines"))
    first = steps[-1].match.awaiting[0]
    give(first, views.legal_moves(steps[-1].match, first)[0])
    for seat in guests:
        if not steps[-1].match.over:
            give(seat, Resign())
    return steps
