"""Commands that their players sign. The server and the audit both check them here."""

from collections.abc import Callable
from typing import Annotated

import msgspec
from msgspec import Meta

from domain.fairness.canonical import canonical
from domain.match import waits
from domain.match.commands import Resign, Start
from domain.match.entries import Act
from domain.match.state import Match
from domain.refusals import Code, Refusal
from domain.rules import Move
from domain.values import Value

SIGNABLE = (Move, Start, Resign)

# Whether an Ed25519 signature holds, given the raw public key, the signature and the message.
SignatureCheck = Callable[[bytes, bytes, bytes], bool]
Signature = Annotated[
    str,
    Meta(
        pattern=r"^[0-9a-fA-F]{128}(?![\s\S])",
        description="An Ed25519 signature, as 128 hexadecimal digits.",
        extra={"es": "una firma Ed25519, como 128 dígitos hexadecimales"},
    ),
]


class Signed(Value, frozen=True):
    """A signature, and the version that its signer had seen."""

    seen: int
    signature: Signature


class CommandSignature(Signed, frozen=True):
    """A player's signature on the command of the entry at `version`.

    `seen` is the version that was signed. It is the one before, unless seats moved at once.
    """

    version: int


def is_signable(act: Act) -> bool:
    return act.by == "player" and isinstance(act.command, SIGNABLE)


def command_message(match_id: str, seat: int, version: int, hash_: str, command: object) -> bytes:
    given = {name: each for name, each in msgspec.to_builtins(command).items() if each is not None}
    signed = {"match_id": match_id, "seat": seat, "version": version, "hash": hash_}
    return b"tapete-command-v1:" + canonical(signed | {"command": given})


def require_author(
    match: Match,
    act: Act,
    signed: Signed | None,
    hash_at: Callable[[int], str],
    signature_holds: SignatureCheck,
) -> None:
    """For the act that is to follow `match`. Only a `signed` match refuses an unsigned one."""
    if signed is None:
        if match.settings.signed and is_signable(act):
            raise _refusal(
                "The match is `signed`, and this command has no signature.",
                "La partida es `signed`, y esta orden no lleva firma.",
            )
        return
    if not is_signable(act) or act.seat is None or not 0 <= act.seat < len(match.seats):
        raise _refusal("Only a seat's move, `start` or `resign` can have a signature.")
    if (key := match.seats[act.seat].key) is None:
        raise _refusal(
            f"Seat {act.seat} was taken with no `key`, so its commands cannot be signed.",
            f"El asiento {act.seat} se ocupó sin `key`, así que no puede firmar.",
        )
    if not waits.is_current(match, act.seat, signed.seen):
        raise _refusal(f"The signature is for version {signed.seen}, which was no longer current.")
    message = command_message(match.id, act.seat, signed.seen, hash_at(signed.seen), act.command)
    if not signature_holds(bytes.fromhex(key), bytes.fromhex(signed.signature), message):
        raise _refusal(
            f"The key of seat {act.seat} did not sign this command for version {signed.seen}."
        )


def _refusal(detail: str, spanish: str = "") -> Refusal:
    return Refusal(Code.BAD_SIGNATURE, detail, spanish)
