"""What a client and its matches share: the connection, the player's key and the receipts."""

import asyncio
import secrets
from contextlib import suppress
from functools import cached_property
from typing import TypedDict

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from tapete._client.connection import Connection
from tapete._client.problem import Problem
from tapete._client.store import Records, Store
from tapete._shadowing import own_domain
from tapete.shapes import Receipt, View

with own_domain():
    from domain.audit.formats import signed_message
    from domain.match.signing import command_message

_RECEIPTS_A_MATCH = 32
_RECEIPT_TIMEOUT_SECONDS = 10
FAREWELL_SECONDS = 3


class Seen(TypedDict):
    version: int
    hash: str


class Start(TypedDict):
    version: int
    entropy: str


class Kept(TypedDict):
    receipts: list[Receipt]
    # Each attempt to start the match, with the version that it asked for.
    starts: list[Start]
    # The version of the last `join` that was checked, or 0.
    seated: int


class Session:
    def __init__(self, http: Connection, store: Store, player_id: str) -> None:
        self.http, self.records, self.id = http, Records(store, http.url), player_id
        self._fetching: set[asyncio.Task[None]] = set()

    async def close(self) -> None:
        try:
            if self._fetching:
                await asyncio.wait(self._fetching, timeout=FAREWELL_SECONDS)
        finally:
            for task in self._fetching:
                task.cancel()
            await self.http.close()

    @cached_property
    def _key(self) -> Ed25519PrivateKey:
        """It is stored before any server hears of it."""
        if not self.id:
            raise Problem("unauthenticated", "Connect with a name or a token.")
        if not (secret := self.records.get("key", self.id)):
            self.records.set("key", self.id, secret := secrets.token_hex(32))
        return Ed25519PrivateKey.from_private_bytes(bytes.fromhex(secret))

    @property
    def public_key(self) -> str:
        return self._key.public_key().public_bytes_raw().hex()

    def seats_in(self, view: View) -> list[int]:
        return [seat["seat"] for seat in view["seats"] if seat["player_id"] == self.id]

    def signs_for(self, view: View, seat: int | None) -> bool:
        """Another device may have sat down, with a key of its own."""
        return any(
            each == seat and view["seats"][each]["key"] == self.public_key
            for each in self.seats_in(view)
        )

    def signature(self, command: object, seat: int | None, view: View) -> str | None:
        if seat is None or not self.signs_for(view, seat):
            return None
        message = command_message(view["id"], seat, view["version"], view["hash"], command)
        return self._key.sign(message).hex()

    def kept(self, match_id: str) -> Kept:
        return self.records.get("match", match_id) or Kept(receipts=[], starts=[], seated=0)

    def keep(self, match_id: str, **changes: object) -> None:
        self.records.set("match", match_id, {**self.kept(match_id), **changes})

    async def keep_receipt(self, match_id: str, version: int, hash_: str) -> None:
        def is_kept() -> bool:
            return any(each["hash"] == hash_ for each in self.kept(match_id)["receipts"])

        if is_kept():
            return
        receipt = await self.http.request(
            "GET", "/v1/matches/{id}/receipt", id=match_id, version=version
        )
        fits = (receipt["match_id"], receipt["hash"]) == (match_id, hash_)
        # One that is wrongly signed would make the whole evidence unreadable.
        if fits and _is_signed(receipt) and not is_kept():
            # A receipt covers all before it, but only an older one shows a history changed since.
            older = self.kept(match_id)["receipts"]
            thinned = older if len(older) < _RECEIPTS_A_MATCH else older[1::2]
            self.keep(match_id, receipts=[*thinned, receipt])

    def keep_receipt_soon(self, match_id: str, view: Seen) -> None:
        """No move waits for it, and it is not cancelled with the call that saw the view."""
        seen = match_id, view["version"], view["hash"]

        async def fetch() -> None:
            with suppress(Problem, TimeoutError):
                async with asyncio.timeout(_RECEIPT_TIMEOUT_SECONDS):
                    await self.keep_receipt(*seen)

        self._fetching.add(task := asyncio.create_task(fetch()))
        task.add_done_callback(self._fetching.discard)


def _is_signed(receipt: Receipt) -> bool:
    try:
        key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(receipt["public_key"]))
        key.verify(bytes.fromhex(receipt["signature"]), signed_message(dict(receipt)))
    except (InvalidSignature, ValueError):
        return False
    return True
