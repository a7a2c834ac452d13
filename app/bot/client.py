"""Requests and the player's stream, both of which wait for a server that is away."""

import asyncio
import json
import random
import uuid
from collections.abc import AsyncIterator, Callable, Iterator
from itertools import chain, repeat
from typing import Any

import httpx
from httpx_sse import EventSource

# Longer than the pause between a stream's heartbeats.
_TIMEOUT = httpx.Timeout(40, connect=5, pool=None)
_PASSING = (408, 429, 500, 502, 503, 504)

Report = Callable[[str], None]


class Refused(Exception):
    """An answer that would be the same if the request were repeated."""

    def __init__(self, response: httpx.Response) -> None:
        self.status, self.code = response.status_code, ""
        detail = f"{response.url} answered {self.status}, and not as a Tapete server does."
        if _is_problem(response):
            problem = response.json()
            self.code, detail = problem.get("code", ""), problem.get("detail", detail)
        super().__init__(detail)


class Client:
    def __init__(self, server: str, warn: Report) -> None:
        self.http = httpx.AsyncClient(base_url=f"{server}/v1", timeout=_TIMEOUT)
        self._server = server
        self._warn = warn
        self._away = self._has_answered = False

    def sign_in(self, token: str) -> None:
        self.http.headers["Authorization"] = f"Bearer {token}"

    async def get(self, path: str) -> Any:
        return await self._call(self.http.build_request("GET", path))

    async def post(self, path: str, body: object = None) -> Any:
        # Every try has the same key, so a move whose answer was lost is not made twice.
        key = {"Idempotency-Key": str(uuid.uuid4())}
        return await self._call(self.http.build_request("POST", path, json=body, headers=key))

    async def messages(self) -> AsyncIterator[Any]:
        """The player's stream, for ever. `None` marks each connection, which tells all anew."""
        resume: dict[str, str] = {}
        while True:
            request = self.http.build_request("GET", "players/me/stream", headers=resume)
            response = await self._send(request, stream=True)
            try:
                yield None
                async for event in EventSource(response).aiter_sse():
                    if event.data:
                        resume = {"Last-Event-ID": event.id}
                        yield json.loads(event.data)
            except httpx.RequestError:
                pass
            finally:
                await response.aclose()
            await asyncio.sleep(random.uniform(0.25, 1))

    async def _call(self, request: httpx.Request) -> Any:
        response = await self._send(request, stream=False)
        try:
            return response.json() if response.content else None
        except ValueError:
            raise Refused(response) from None

    async def _send(self, request: httpx.Request, *, stream: bool) -> httpx.Response:
        pauses = _pauses()
        while True:
            pause = next(pauses)
            try:
                response = await self.http.send(request, stream=stream)
                if response.is_success:
                    self._note_back()
                    return response
                await response.aread()
            except httpx.RequestError as error:
                self._note_away(str(error) or type(error).__name__)
            else:
                # Some proxies answer 404 while the server behind them restarts.
                from_proxy = self._has_answered and not _is_problem(response)
                if response.status_code not in _PASSING and not from_proxy:
                    raise Refused(response)
                self._note_away(f"status {response.status_code}")
                asked = response.headers.get("Retry-After", "")
                pause += int(asked) if asked.isdecimal() else 0
            await asyncio.sleep(pause)

    def _note_away(self, cause: str) -> None:
        if not self._away:
            self._warn(f"Waiting for {self._server} ({cause}).")
        self._away = True

    def _note_back(self) -> None:
        if self._away:
            self._warn("The server answers again.")
        self._away, self._has_answered = False, True


def _is_problem(response: httpx.Response) -> bool:
    kind: str = response.headers.get("content-type", "")
    return kind.startswith("application/problem+json")


def _pauses() -> Iterator[float]:
    """They stay short, since a turn's clock may be running."""
    return (each * random.uniform(0.5, 1) for each in chain((0.2, 0.5, 1), repeat(2)))
