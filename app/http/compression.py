"""A long answer in gzip. Litestar's middleware would compress it whole, and hold up the moves."""

import re
import zlib
from collections.abc import AsyncGenerator, Callable, Mapping
from contextlib import aclosing
from typing import Any

from app.http.long_work import LongAnswer
from app.http.request import ApiRequest
from app.runtime.pacing import Lane

# A weight of 0 is a refusal.
_ACCEPTS_GZIP = re.compile(r"(^|,)\s*gzip\s*(,|$|;\s*q=(1|0\.0*[1-9]))", re.IGNORECASE)
_BYTES_IN_A_SLICE = 16 * 1024


def compressed_answer(
    request: ApiRequest[Any],
    make: Callable[[Lane], AsyncGenerator[bytes, None]],
    headers: Mapping[str, str],
) -> LongAnswer[Any]:
    """For a client that does not accept gzip, it is sent as it is."""

    async def compressed(lane: Lane) -> AsyncGenerator[bytes, None]:
        gzip, size = zlib.compressobj(wbits=16 + zlib.MAX_WBITS), _BYTES_IN_A_SLICE
        async with aclosing(make(lane)) as parts:
            async for part in parts:
                slices = (part[start : start + size] for start in range(0, len(part), size))
                async for packed in lane.batches(map(gzip.compress, slices)):
                    yield b"".join(packed)
        yield gzip.flush()

    headers = {**headers, "Vary": "Accept-Encoding"}
    if _ACCEPTS_GZIP.search(request.headers.get("accept-encoding", "")):
        return LongAnswer(request, compressed, headers | {"Content-Encoding": "gzip"})
    return LongAnswer(request, make, headers)
