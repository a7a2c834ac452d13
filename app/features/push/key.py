"""The server's key, by which push services know it: RFC 8292, or VAPID."""

import base64
import time

from cachetools import TTLCache
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid02
from sqlalchemy import select

from app.database.engine import Database
from app.features.push.tables import push_key

# Apple's service refuses a token that lasts over a day, or is renewed more than once an hour.
_LIFE_SECONDS, _REUSE_SECONDS = 12 * 3600, 6 * 3600


class PushKey:
    def __init__(self, database: Database) -> None:
        # As a browser takes it for `applicationServerKey`.
        self.public = ""
        self._database = database
        self._signed: TTLCache[tuple[str, str], dict[str, str]] = TTLCache(1000, _REUSE_SECONDS)

    async def load(self) -> None:
        [(secret,)] = await self._database.rows(select(push_key.c.private_key))
        key = ec.derive_private_key(int.from_bytes(secret), ec.SECP256R1())
        point = key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.public = base64.urlsafe_b64encode(point).decode().rstrip("=")
        # Strictly, it would refuse a site whose name has no dot.
        self._signer = Vapid02(key, conf={"no-strict": True})

    def authorization(self, service: str, site: str) -> dict[str, str]:
        """The header for one service's origin. The site stands as whom to contact."""
        if (header := self._signed.get((service, site))) is None:
            until = int(time.time()) + _LIFE_SECONDS
            claims = {"aud": service, "sub": f"https://{site}", "exp": until}
            header = self._signed[service, site] = self._signer.sign(claims)
        return header
