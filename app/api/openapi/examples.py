"""The document's examples, from one short match that the rules really play.

Its seed, key, ids and times are fixed, so that the document is the same wherever it is made.
"""

from random import Random
from typing import Any, NamedTuple

import msgspec
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from msgspec.structs import asdict

from app import metrics
from app.api import schemas
from app.api.limits import RateLimited
from app.api.routes.games import info_of
from app.audits.ed25519 import signature_holds
from app.audits.signing import Signer, SigningKey
from app.live.history import key_reused
from app.matches.seats import not_your_seat
from app.players.sessions import unauthenticated
from app.store.database import Unavailable
from domain.audit.checks import audit_of
from domain.audit.files import read_export
from domain.audit.formats import EXPORT_FORMAT, Export, Receipt
from domain.fairness.chain import commitment
from domain.instants import later
from domain.match import views
from domain.match.commands import AddBot, Create, Join, MatchRule, Player, Resign, Start
from domain.match.decide import Step, create, decide, settle_options
from domain.match.entries import Act, seen_by
from domain.refusals import IllegalMove, Refusal, VersionConflict
from domain.rules import AnyGame, Command
from domain.shelf import Shelf
from domain.transcript.sentences import tell

MATCH_ID = "3f2b8c1e-7a54-4d09-9b6e-52c0e1a7d4f8"
ROOM_CODE = "KQZT"
REFUSALS: tuple[Refusal, ...] = (
    unauthenticated(),
    not_your_seat(1),
    VersionConflict(3, 4),
    IllegalMove(MatchRule.WRONG_GAME),
    key_reused(),
    RateLimited("commands", 1),
    Unavailable(),
)

_REMATCH_ID = "c94d07a3-1e68-4b72-a5f0-8d3b6e29c710"
_ANA = Player("8a1c5e70-42d9-4f3b-8c67-0b9e2d5a7f14", "Ana")
_BETO = Player("d6e90b24-5c37-41a8-b2f5-7e4a1c8d3069", "Beto")
_OPENED_AT = "2026-01-01T10:00:00.000Z"
_ENTROPY = "rain on the roof"
_SEED, _REMATCH_SEED, _KEY = (Random(number).randbytes(32) for number in range(3))


class Example(NamedTuple):
    answer: object
    # By what each does. The first is the one that gets `answer`.
    bodies: dict[str, object] | None = None


def examples_for(shelf: Shelf) -> dict[str, Example]:
    """By operation id."""
    game = next(iter(shelf))
    steps = _short_match(game)
    opened, joined = steps[:2]
    started, moved = [step for step in steps if step.match.status != "lobby"][:2]
    rematch = _opening(game, _REMATCH_ID, _REMATCH_SEED).match
    signer = Signer(Ed25519PrivateKey.from_private_bytes(_KEY))
    entries = tuple(step.entry for step in steps)
    export = Export(
        EXPORT_FORMAT, MATCH_ID, game.id, _SEED.hex(), entries, _receipt(signer, steps[-1])
    )
    audit = audit_of(read_export(msgspec.json.encode(export), shelf), shelf, signature_holds)
    update = views.update(moved.entry, moved.match, moved.entry.seat)
    mine = schemas.MySummary(**asdict(views.summary(started.match)), my_seats=[0])
    return {
        "create_player": Example(
            schemas.RegisteredPlayer(_ANA.id, _ANA.name, _secret("tp", "A")),
            {"A player": {"name": _ANA.name}},
        ),
        "get_me": Example(_ANA),
        "rotate_token": Example(schemas.NewToken(_secret("tp", "B"))),
        "list_games": Example(schemas.GameList([info_of(each) for each in shelf])),
        "get_game": Example(info_of(game)),
        "create_match": Example(
            views.view(opened.match, 0, ROOM_CODE),
            {
                "A public lobby": {"game": game.id, "public": True},
                **{f"{each.name}, by room code": {"game": each.id} for each in shelf},
                "With a clock": {"game": game.id, "turn_seconds": 60},
                "On one device": {"game": game.id, "local_players": [_ANA.name, _BETO.name]},
            },
        ),
        "get_room": Example(schemas.Room(ROOM_CODE, game.id, [_ANA.name], game.max_seats)),
        "join_room": Example(
            views.view(joined.match, 1, ROOM_CODE), {"With entropy": {"entropy": _ENTROPY}}
        ),
        "request_rematch": Example(views.view(rematch, 0, "MVRD"), {"Without entropy": {}}),
        "get_rematch": Example(views.summary(rematch, "MVRD")),
        "send_command": Example(
            update,
            {
                "A move": {
                    "command": moved.entry.command,
                    "expected_version": started.match.version,
                },
                "Add a bot": {"command": AddBot("easy")},
                "Start": {"command": {"type": "start"}},
                "Resign": {"command": Resign()},
            },
        ),
        "get_match": Example(views.view(started.match, moved.entry.seat)),
        "get_log": Example(schemas.Log([seen_by(entry, 0) for entry in entries], len(entries))),
        "get_transcript": Example(_transcript(steps)),
        "stream_match": Example(
            f"id: {update.version}\ndata: {msgspec.json.encode(update).decode()}\n\n"
        ),
        "create_ticket": Example(schemas.NewTicket(_secret("tk", "C")), {"For your seat": {}}),
        "list_my_matches": Example(schemas.MyMatchPage([mine], None)),
        "list_public_matches": Example(
            schemas.MatchPage([views.summary(opened.match, ROOM_CODE)], None)
        ),
        "get_receipt": Example(_receipt(signer, moved)),
        "get_export": Example(export),
        "get_audit": Example(audit.verdict()),
        "list_keys": Example(schemas.KeyList([SigningKey(signer.public_key, retired=False)])),
        "get_health": Example(schemas.Health()),
        "get_readiness": Example(schemas.Health()),
        "get_metrics": Example(_idle_metric()),
    }


def _opening(game: AnyGame, match_id: str, seed: bytes) -> Step:
    command = Create(
        match_id=match_id,
        game=game.id,
        rules_version=game.rules_version,
        commitment=commitment(seed),
        options=settle_options(game, {}),
        public=True,
        creator=_ANA,
    )
    return create(game, seed, _OPENED_AT, command)


def _short_match(game: AnyGame) -> list[Step]:
    """The lobby fills, one move is made, and all but Ana resign."""
    steps = [_opening(game, MATCH_ID, _SEED)]

    def give(seat: int, command: Command) -> None:
        match = steps[-1].match
        steps.append(decide(match, _SEED, Act(later(match.at, 5), "player", seat, command)))

    guests = range(1, max(2, game.min_seats))
    for seat in guests:
        give(seat, Join(Player(f"{_BETO.id[:-1]}{seat:x}", _BETO.name), _ENTROPY))
    give(0, Start())
    first = steps[-1].match.awaiting[0]
    give(first, views.legal_moves(steps[-1].match, first)[0])
    for seat in guests:
        if not steps[-1].match.over:
            give(seat, Resign())
    return steps


def _receipt(signer: Signer, step: Step) -> Receipt:
    match = step.match
    signed_at = later(match.at, 1)
    return signer.receipt(match.id, match.version, match.hash, commitment(_SEED), signed_at)


def _transcript(steps: list[Step]) -> str:
    befores: list[Any] = [None, *(step.match for step in steps)]
    return "".join(
        f"{line}\n"
        for before, (entry, after) in zip(befores, steps, strict=False)
        for line in tell(seen_by(entry, 0), before, after, "en")
    )


def _secret(prefix: str, letter: str) -> str:
    """Of the right form, but plainly nobody's."""
    return f"{prefix}_{letter * 43}"


def _idle_metric() -> str:
    (gauge,) = metrics.OPEN_STREAMS.describe()
    name = gauge.name
    return f"# HELP {name} {gauge.documentation}\n# TYPE {name} {gauge.type}\n{name} 0.0\n"
