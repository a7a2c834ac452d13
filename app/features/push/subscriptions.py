"""Taking a device's subscription, and ending it."""

import base64
from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated

from cryptography.hazmat.primitives.asymmetric import ec
from msgspec import Meta, field
from sqlalchemy import exists
from sqlalchemy.dialects.postgresql import insert

from app.database.engine import Database
from app.features.players.sessions import Session, unauthenticated
from app.features.players.store import token_under_lock
from app.features.players.tables import tokens
from app.features.push.origins import allowed_origin
from app.features.push.tables import subscriptions
from app.http.routing import Input
from app.runtime.clock import Clock
from app.runtime.ids import new_id
from domain.refusals import InvalidInput
from domain.values import Language

SIGNED_OUT = exists().where(
    tokens.c.token_hash == subscriptions.c.token_hash, tokens.c.revoked_at.is_not(None)
)
_AUTH_BYTES = 16

Base64 = Annotated[str, Meta(max_length=128, description="Bytes, in base64url.")]


class PushKeys(Input, frozen=True):
    """What the device's messages are encrypted for."""

    p256dh: Base64
    auth: Base64


class PushSubscription(Input, frozen=True):
    """What a browser's `PushSubscription.toJSON()` gives."""

    endpoint: Annotated[str, Meta(max_length=2000)]
    keys: PushKeys
    # Not kept: the service answers 404 or 410 once it has passed.
    expiration_time: Annotated[int, Meta(ge=0, le=2**53 - 1)] | None = field(
        default=None, name="expirationTime"
    )


class Subscriptions:
    def __init__(self, database: Database, clock: Clock, origins: Sequence[str]) -> None:
        self._database = database
        self._clock = clock
        self._origins = origins

    async def put(
        self, session: Session, given: PushSubscription, language: Language, site: str
    ) -> None:
        if not allowed_origin(given.endpoint, self._origins):
            known = ", ".join(self._origins) or "-"
            raise InvalidInput(
                "endpoint",
                f"a URL at one of this server's push services: {known}",
                f"una URL de uno de los servicios de avisos de este servidor: {known}",
            )
        p256dh, auth = _public_key(given.keys.p256dh), _secret(given.keys.auth)
        ours = subscriptions.c.token_hash == session.token_hash
        same = (
            (subscriptions.c.auth == auth)
            & (subscriptions.c.p256dh == p256dh)
            & (subscriptions.c.endpoint == given.endpoint)
        )
        changing = {"language": language, "site": site}
        adding = insert(subscriptions).values(
            token_hash=session.token_hash,
            subscription_id=new_id(),
            player_id=session.player.id,
            endpoint=given.endpoint,
            p256dh=p256dh,
            auth=auth,
            created_at=self._clock(),
            **changing,
        )
        async with self._database.transaction() as connection:
            if not await token_under_lock(connection, session.player.id, session.token_hash):
                raise unauthenticated()
            # A device has one subscription, and a browser that changes hands calls only the last.
            await connection.execute(subscriptions.delete().where(ours & ~same | same & ~ours))
            await connection.execute(
                adding.on_conflict_do_update(index_elements=["token_hash"], set_=changing)
            )

    async def end(self, session: Session) -> None:
        await self._database.rows(subscriptions.delete().filter_by(token_hash=session.token_hash))


def _decoded(text: str) -> bytes:
    return base64.b64decode(text + "=" * (-len(text) % 4), altchars="-_", validate=True)


def _public_key(text: str) -> bytes:
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point := _decoded(text))
    except ValueError:
        raise InvalidInput(
            "keys.p256dh",
            "a public key of P-256, in base64url",
            "una clave pública de P-256, en base64url",
        ) from None
    return point


def _secret(text: str) -> bytes:
    with suppress(ValueError):
        if len(secret := _decoded(text)) == _AUTH_BYTES:
            return secret
    raise InvalidInput(
        "keys.auth", f"{_AUTH_BYTES} bytes, in base64url", f"{_AUTH_BYTES} bytes, en base64url"
    )
