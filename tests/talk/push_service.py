"""A browser and its push service, written from RFC 8291 and RFC 8292, and with none of our code."""

import base64
import json
import os
import re
import time
from urllib.parse import urlsplit

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.feed.helpers import Receiver
from tests.support.api import ok

PUSH = "/v1/players/me/push"


def encoded(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def decoded(text):
    return base64.urlsafe_b64decode(text + "==")


def point(data):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), data)


def derived(secret, salt, info, length):
    return HKDF(hashes.SHA256(), length, salt, info).derive(secret)


class Device:
    def __init__(self, endpoint):
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self._public = self._key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        keys = {"p256dh": encoded(self._public), "auth": encoded(self._auth)}
        self.subscription = {"endpoint": endpoint, "expirationTime": None, "keys": keys}

    def subscribe(self, player, **query):
        self.server_key = ok(player.get("/v1/push-key"))["public_key"]
        answer = player.put(PUSH, self.subscription, **query)
        assert answer.status_code == 204, answer.text
        return self

    def decrypt(self, body):
        salt, size, end = body[:16], int.from_bytes(body[16:20]), 21 + body[20]
        sender, record = body[21:end], body[end:]
        assert len(record) <= size and len(body) <= 4096
        shared = self._key.exchange(ec.ECDH(), point(sender))
        secret = derived(shared, self._auth, b"WebPush: info\0" + self._public + sender, 32)
        key = derived(secret, salt, b"Content-Encoding: aes128gcm\0", 16)
        nonce = derived(secret, salt, b"Content-Encoding: nonce\0", 12)
        padded = AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0")
        assert padded.endswith(b"\2")
        return json.loads(padded[:-1])

    def claims_in(self, authorization):
        """Those of a token that the server's key has signed, for this service."""
        token, key = re.fullmatch(r"vapid t=(\S+), ?k=(\S+)", authorization).groups()
        header, claims, signature = map(decoded, token.split("."))
        halves = int.from_bytes(signature[:32]), int.from_bytes(signature[32:])
        signed = token.rpartition(".")[0].encode()
        point(decoded(key)).verify(encode_dss_signature(*halves), signed, ec.ECDSA(hashes.SHA256()))
        claims, service = json.loads(claims), urlsplit(self.subscription["endpoint"])
        assert (key, json.loads(header)["alg"], len(signature)) == (self.server_key, "ES256", 64)
        assert claims["aud"] == f"{service.scheme}://{service.netloc}"
        assert 0 < claims["exp"] - time.time() <= 86_400
        return claims


class Phone(Receiver):
    """A device with a service of its own, which answers as a `Receiver` does."""

    def __init__(self, player, *answers, **query):
        super().__init__(*answers)
        self.device = Device(self.url)
        self.device.subscribe(player, **query)

    def pushes(self, count):
        """Every attempt so far, once there are so many."""
        attempts = self.got(count)
        for each in attempts:
            assert self.device.claims_in(each.headers["Authorization"])["sub"].startswith("https:")
            assert each.headers["Content-Encoding"] == "aes128gcm"
            assert 0 < int(each.headers["TTL"]) <= 86_400
        return [self.device.decrypt(each.body) for each in attempts]

    def matches(self, count):
        return [each["match_id"] for each in self.pushes(count)]
