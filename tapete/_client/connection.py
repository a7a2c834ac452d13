"""Requests and streams that outlast a bad network."""

import asyncio
import json
import random
import secrets
import time
from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import aclosing, contextmanager, suppress
from email.utils import parsedate_to_datetime
from typing import Any
from urllib.parse import quote

import httpx

from tapete._client.problem import Problem
from tapete._client.routes import Routes
from tapete._client.sse import EventParser

# The first tries are short, since a turn's clock may be running. Later ones allow for long work.
_PATIENCE_SECONDS = (6, 6, 6, 30)
# A stream has a heartbeat every 10 seconds.
_SILENCE_SECONDS = 12
_LONGEST_BACKOFF_SECONDS = 2
_TRIES_AT_A_FAULT = 3
# Idle connections are dropped sooner than a try gives up, so silent ones cost one try in all.
_POOL = httpx.Limits(max_connections=None, keepalive_expiry=4)

OnStatus = Callable[[Problem | None], None]


class Connection(Routes):
    def __init__(
        self, url: str, token: str, lang: str | None, longest_wait: float, on_status: OnStatus
    ) -> None:
        address = httpx.URL(url)
        if address.scheme not in ("http", "https") or not address.host:
            raise ValueError(f"{url!r} must start with http:// or https://")
        self.url = str(address.copy_with(query=None, fragment=None)).rstrip("/").removesuffix("/v1")
        self.token, self.on_status = token, on_status
        self._lang, self._longest_wait = lang, longest_wait
        self._http = httpx.AsyncClient(limits=_POOL)

    async def close(self) -> None:
        await self._http.aclose()

    async def _request(self, method: str, route: str, **parameters: Any) -> Any:
        """Asks until the server answers. Every try has the same key, so nothing is done twice."""
        key = {"Idempotency-Key": secrets.token_hex(16)} if method == "POST" else {}
        tries = faults = 0
        while True:
            seconds = _patience(tries) + (parameters.get("wait") or 0)
            request = self._build(method, route, parameters, key, seconds)
            try:
                with _reaching(seconds):
                    content = _content_of(await self._http.send(request))
            except Problem as problem:
                faults += problem.status == 500
                too_long = (problem.retry_after or 0) > self._longest_wait
                gives_up = not problem.passing or faults == _TRIES_AT_A_FAULT or too_long
                self.on_status(None if gives_up else problem)
                if gives_up and tries and method == "DELETE" and problem.status == 404:
                    return None
                if gives_up:
                    raise
                await asyncio.sleep(_backoff(tries, problem.retry_after))
                tries += 1
            else:
                self.on_status(None)
                return content

    async def _list(self, route: str, **parameters: Any) -> AsyncGenerator[Any, None]:
        parameters["limit"] = parameters.get("limit") or 200
        while True:
            page = await self._request("GET", route, **parameters)
            for item in page["items"]:
                yield item
            # The feed and messages go on for ever, so their `next` is always a number.
            endless = isinstance(page["next"], int)
            if len(page["items"]) < parameters["limit"] if endless else not page["next"]:
                return
            parameters["after" if endless else "cursor"] = page["next"]

    async def stream(self, route: str, parameters: dict[str, Any]) -> AsyncGenerator[Any, None]:
        """A stream's messages, across any failure that may pass. `None` marks each connection.

        `parameters` are read again for each, so the caller can move its place.
        """
        parser, tries = EventParser(), 0
        while True:
            resume = {"Last-Event-ID": parser.last_id} if parser.last_id else {}
            request = self._build("GET", route, parameters, resume, _SILENCE_SECONDS)
            try:
                async with aclosing(await self._open(request, _patience(tries))) as response:
                    if response.status_code == 204:
                        return
                    self.on_status(None)
                    parser.begin()
                    tries = 0
                    yield None
                    with _reaching(_SILENCE_SECONDS):
                        async for text in response.aiter_text():
                            for message in parser.take(text):
                                yield message
                asked = parser.retry_seconds
            except Problem as problem:
                if not problem.passing:
                    raise
                self.on_status(problem)
                asked = problem.retry_after
            await asyncio.sleep(_backoff(tries, asked))
            tries += 1

    async def _open(self, request: httpx.Request, seconds: float) -> httpx.Response:
        with _reaching(seconds):
            async with asyncio.timeout(seconds):
                response = await self._http.send(request, stream=True)
                if response.status_code == 204 or _is_of_type(response, "text/event-stream"):
                    return response
                await response.aread()
        raise _problem_in(response)

    def _build(
        self,
        method: str,
        route: str,
        parameters: dict[str, Any],
        headers: dict[str, str],
        seconds: float,
    ) -> httpx.Request:
        given = {name: value for name, value in parameters.items() if value is not None}
        body = given.pop("body", None)
        named = [name for name in given if f"{{{name}}}" in route]
        path = route.format_map({name: quote(str(given.pop(name)), safe="") for name in named})
        if self.token:
            headers = headers | {"Authorization": f"Bearer {self.token}"}
        query = ({"lang": self._lang} if self._lang else {}) | given
        return self._http.build_request(
            method, self.url + path, params=query, json=body, headers=headers, timeout=seconds
        )


@contextmanager
def _reaching(seconds: float) -> Iterator[None]:
    try:
        yield
    except httpx.LocalProtocolError:
        raise ValueError("A token cannot hold those characters.") from None
    except (httpx.RequestError, TimeoutError) as error:
        is_silence = isinstance(error, httpx.TimeoutException | TimeoutError)
        cause = f"Nothing came for {seconds} s" if is_silence else str(error) or "It hung up"
        raise Problem("unreachable", f"The server cannot be reached: {cause}") from None


def _patience(tries: int) -> int:
    return _PATIENCE_SECONDS[min(tries, len(_PATIENCE_SECONDS) - 1)]


def _backoff(tries: int, asked: float | None) -> float:
    """With jitter, so that clients do not all come back at once."""
    if asked:
        return asked + random.random() / 4
    return min(2.0 ** min(tries, 8) / 4, _LONGEST_BACKOFF_SECONDS) * random.uniform(0.5, 1)


def _is_of_type(response: httpx.Response, kind: str) -> bool:
    return str(response.headers.get("Content-Type")).startswith(kind)


def _content_of(response: httpx.Response) -> Any:
    if response.status_code == 204:
        return None
    if response.is_success and _is_of_type(response, "text/plain"):
        return response.text
    if response.is_success:
        with suppress(ValueError):
            return json.loads(response.content)
    raise _problem_in(response)


def _problem_in(response: httpx.Response) -> Problem:
    status, retry_after = response.status_code, _retry_after(response)
    if _is_of_type(response, "application/problem+json"):
        with suppress(ValueError, KeyError):
            said = json.loads(response.content)
            more = {name: said.get(name) for name in ("detail", "rule", "field", "version")}
            return Problem(said["code"], status=status, retry_after=retry_after, **more)
    detail = f"The answer was a {status}, and not as a Tapete server gives it."
    return Problem("not_tapete", detail, status, retry_after=retry_after)


def _retry_after(response: httpx.Response) -> float | None:
    """A proxy may give a date."""
    asked = response.headers.get("Retry-After", "")
    with suppress(ValueError):
        if asked.isdecimal():
            return int(asked)
        return max(parsedate_to_datetime(asked).timestamp() - time.time(), 0)
    return None
