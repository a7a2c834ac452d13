"""An answer that is ready to send."""

from collections.abc import Sequence

import msgspec
from litestar.types import Receive, Scope, Send

Headers = Sequence[tuple[bytes, bytes]]

JSON = "application/json"
# For every answer that depends on who asks.
PRIVATE: Headers = ((b"cache-control", b"private, no-cache"), (b"vary", b"Authorization"))

_encode = msgspec.json.Encoder().encode


class Reply:
    __slots__ = ("body", "headers", "status")

    def __init__(
        self, body: bytes, media_type: str | None = JSON, status: int = 200, headers: Headers = ()
    ) -> None:
        self.body = body
        self.status = status
        self.headers = [*headers]
        if media_type:
            self.headers += (
                (b"content-type", media_type.encode()),
                (b"content-length", b"%d" % len(body)),
            )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._start(send)
        await send({"type": "http.response.body", "body": self.body, "more_body": False})

    async def _start(self, send: Send) -> None:
        await send({"type": "http.response.start", "status": self.status, "headers": self.headers})


def json_reply(content: object, status: int = 200, headers: Headers = ()) -> Reply:
    return Reply(_encode(content), JSON, status, headers)


def empty_reply(status: int, headers: Headers = ()) -> Reply:
    return Reply(b"", None, status, headers)


def has_tag(if_none_match: str | None, etag: str) -> bool:
    # A proxy that compresses an answer makes its tag weak.
    tags = [tag.strip().removeprefix("W/") for tag in (if_none_match or "").split(",")]
    return etag in tags or "*" in tags
