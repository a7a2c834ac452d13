"""An entry on its way to another node, which then need not read it from the log.

Any role of the database may LISTEN and NOTIFY, so it is sealed with a key from the match's seed.
"""

import hmac
import os
from base64 import b64decode, b64encode
from contextlib import suppress

import msgspec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from app.database.notifications import LARGEST_MESSAGE
from app.eventstore import log
from app.features.matches.live.live_match import LiveMatch
from domain.match.evolve import Step, replay
from domain.match.state import Match

_NONCE_BYTES = 12
# Or the length would tell one card's name from another's.
_PADDED_TO = 512

_decode = msgspec.json.Decoder(tuple[msgspec.Raw, log.Idempotency | None]).decode


def seal(
    header: log.MatchHeader, before: Match, step: Step, idempotency: log.Idempotency | None
) -> str:
    """Empty for an entry that is too long to send."""
    plain = msgspec.json.encode((step.entry, idempotency))
    plain += b" " * (-len(plain) % _PADDED_TO)
    nonce = os.urandom(_NONCE_BYTES)
    sealed = b64encode(nonce + _cipher(header, before).encrypt(nonce, plain, None))
    return sealed.decode() if len(sealed) <= LARGEST_MESSAGE else ""


def unseal(live: LiveMatch, sealed: str) -> tuple[Step, log.Idempotency | None] | None:
    """`None` unless the entry follows the very one that is the latest here."""
    # Whatever is wrong with it, the log has the entry, and reading that reports any damage.
    with suppress(Exception):
        raw = b64decode(sealed)
        nonce, secret = raw[:_NONCE_BYTES], raw[_NONCE_BYTES:]
        plain = _cipher(live.header, live.latest).decrypt(nonce, secret, None)
        document, idempotency = _decode(plain)
        [step] = replay(live.game, [log.decoder(live.game).decode(document)], live.latest)
        return step, idempotency
    return None


def _cipher(header: log.MatchHeader, before: Match) -> AESGCM:
    place = f"news:{header.revision}:{before.hash}"
    return AESGCM(hmac.digest(header.seed, place.encode(), "sha256"))
