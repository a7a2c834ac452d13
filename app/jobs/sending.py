"""One attempt to deliver something to a URL. Import it late: httpx takes memory."""

import asyncio
import ssl
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from functools import cache
from typing import NamedTuple

import httpx

TIMEOUT_SECONDS = 15.0
# An answer's body means nothing. A short one is read, so that the connection can be used again.
_LONGEST_BODY = 16 * 1024
_BODY_SECONDS = 0.1
_LONGEST_WAIT = timedelta(days=1)


class Failure(NamedTuple):
    # Our own words: the operator reads them, and nothing that a receiver sent belongs there.
    error: str
    # That of the answer, if one came.
    status: int | None = None
    # How long the receiver asked to be left alone.
    retry_after: timedelta = timedelta(0)


def new_client() -> httpx.AsyncClient:
    # With a transport given, it takes no proxy from the environment.
    return httpx.AsyncClient(
        transport=httpx.AsyncHTTPTransport(verify=_certificates()),
        headers={"User-Agent": "Tapete"},
        timeout=None,
    )


async def send(
    client: httpx.AsyncClient, url: str, headers: dict[str, str], body: bytes, now: datetime
) -> Failure | None:
    """Only a 2xx counts, and no redirect is followed."""
    try:
        request = client.build_request("POST", url, content=body, headers=headers)
        async with asyncio.timeout(TIMEOUT_SECONDS):
            answer = await client.send(request, stream=True)
    except TimeoutError:
        return Failure(f"It did not answer within {TIMEOUT_SECONDS:g} s.")
    # Besides its own errors, httpx lets through those of the resolver and of TLS.
    except Exception as error:
        return Failure(f"The request failed: {_root_cause(error)}.")
    await _discard_body(answer)
    if answer.is_success:
        return None
    retry_after = _time_asked_for(answer.headers.get("Retry-After", ""), now)
    return Failure(f"It answered {answer.status_code}.", answer.status_code, retry_after)


def _time_asked_for(retry_after: str, now: datetime) -> timedelta:
    """From seconds or a date. Anything else asks for none."""
    try:
        if retry_after.isdecimal():
            return timedelta(seconds=min(int(retry_after), _LONGEST_WAIT.total_seconds()))
        at = parsedate_to_datetime(retry_after)
        return min(at.replace(tzinfo=at.tzinfo or UTC) - now, _LONGEST_WAIT)
    except (ValueError, OverflowError):
        return timedelta(0)


async def _discard_body(answer: httpx.Response) -> None:
    try:
        with suppress(TimeoutError, httpx.HTTPError):
            async with asyncio.timeout(_BODY_SECONDS):
                async for _ in answer.aiter_raw():
                    if answer.num_bytes_downloaded > _LONGEST_BODY:
                        break
    finally:
        await answer.aclose()


def _root_cause(error: BaseException) -> str:
    while cause := error.__cause__ or error.__context__:
        error = cause
    return type(error).__name__


@cache
def _certificates() -> ssl.SSLContext:
    return httpx.create_ssl_context()
