"""Answers that a client need not fetch again while they stay the same."""

import hashlib
from typing import Annotated, Any

from litestar import Response
from litestar.params import HeaderParameter

IfNoneMatch = Annotated[
    str | None, HeaderParameter(name="If-None-Match", description="The `ETag` of what you have.")
]


def tagged(body: bytes, if_none_match: str | None, **details: Any) -> Response[Any]:
    """The tag is of the body itself, so it changes with an erasure and can tell nothing else."""
    etag = f'"{hashlib.sha256(body).hexdigest()[:24]}"'
    # A proxy that compresses an answer makes its tag weak.
    held = [tag.strip().removeprefix("W/") for tag in (if_none_match or "").split(",")]
    unchanged = etag in held or "*" in held
    answer = Response(b"", status_code=304, **details) if unchanged else Response(body, **details)
    answer.set_header("ETag", etag)
    return answer
