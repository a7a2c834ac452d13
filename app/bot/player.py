"""A function that chooses moves, playing all of one player's matches."""

import asyncio
import copy
import json
import random
import secrets
import traceback
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

import httpx

from app.bot.client import Client, Refused, Report

View = dict[str, Any]
Choose = Callable[[View], Any]

_SEEK_AGAIN_SECONDS = 20
# The match has moved on, and the stream is about to say how.
_OVERTAKEN = ("version_conflict", "not_your_turn", "match_over")


class Player:
    def __init__(self, client: Client, choose: Choose, tell: Report, warn: Report) -> None:
        self._client = client
        self._choose = choose
        self._tell, self._warn = tell, warn
        # One thread: the function need not be safe for threads, and the stream is read meanwhile.
        self._thinker = ThreadPoolExecutor(1)
        self._tasks = asyncio.TaskGroup()
        # All by match: the latest view of each that is not over, and our last move's version.
        self._views: dict[str, View] = {}
        self._moved: dict[str, int] = {}
        self._attending: set[str] = set()
        self._accepted: set[str] = set()
        self._freed = asyncio.Event()

    async def play(self, seek: dict[str, Any] | None) -> None:
        """Runs until it is cancelled, or the server refuses the stream or the seek."""
        try:
            async with self._tasks:
                if seek:
                    self._start(self._keep_seeking(seek))
                async for message in self._client.messages():
                    self._hear(message)
        except* Refused as refusals:
            raise refusals.exceptions[0] from None

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        self._tasks.create_task(work)

    def _hear(self, message: Any) -> None:
        if message is None:
            # After a restored backup, versions start again from lower down.
            self._views.clear()
            self._moved.clear()
        elif message["type"] == "match":
            self._see(message["view"])
        elif message["type"] == "invitation" and message["open"]:
            self._start(self._accept(message["match"]))

    def _see(self, view: View) -> None:
        match_id = view["id"]
        if view["result"] is None and view["you"] is not None:
            self._views[match_id] = view
            if match_id not in self._attending:
                self._attending.add(match_id)
                self._start(self._attend(match_id))
            return
        self._views.pop(match_id, None)
        self._moved.pop(match_id, None)
        self._accepted.discard(match_id)
        self._freed.set()
        if view["result"] and view["you"] is not None:
            self._tell(f"{match_id}: {_ending(view)}")

    async def _accept(self, match: dict[str, Any]) -> None:
        match_id = match["id"]
        self._accepted.add(match_id)
        try:
            # Drawn after the server has committed to its seed, so the server cannot pick the deal.
            await self._client.post(f"matches/{match_id}/join", {"entropy": secrets.token_hex(16)})
            self._tell(f"{match_id}: joined, to play {match['game']}")
        except Refused as refusal:
            self._accepted.discard(match_id)
            self._warn(f"{match_id}: could not join. {refusal}")

    async def _attend(self, match_id: str) -> None:
        """Answers the match's latest view, until there is no later one."""
        answered = None
        while (view := self._views.get(match_id)) and view is not answered:
            answered = view
            if view["version"] >= self._moved.get(match_id, 0):
                await self._answer(view)
        self._attending.remove(match_id)

    async def _answer(self, view: View) -> None:
        if view["status"] == "lobby":
            # A rematch whose asker has left. Leaving too lets it be asked for again.
            if view["host"] == view["you"] and view["id"] in self._accepted:
                await self._send(view, {"type": "leave"})
        elif view["legal_moves"]:
            loop = asyncio.get_running_loop()
            move = await loop.run_in_executor(self._thinker, self._think, view)
            if not (move and await self._send(view, move)) and view["you"] in view["awaiting"]:
                self._warn(f"{view['id']}: playing a random move instead.")
                await self._send(view, random.choice(view["legal_moves"]))

    def _think(self, view: View) -> Any:
        try:
            # Through JSON, so that an answer that cannot be sent fails here.
            move = json.loads(json.dumps(self._choose(copy.deepcopy(view)), allow_nan=False))
        except (Exception, SystemExit):
            for line in traceback.format_exc().splitlines():
                self._warn(line)
            return None
        if not move and view["you"] in view["awaiting"]:
            self._warn(f"{view['id']}: the function gave no move, though it is its turn.")
        return move

    async def _send(self, view: View, command: object) -> bool:
        """False if the server found fault with the command."""
        match_id, order = view["id"], {"command": command, "expected_version": view["version"]}
        try:
            update = await self._client.post(f"matches/{match_id}/commands", order)
        except Refused as refusal:
            if refusal.code not in _OVERTAKEN:
                self._warn(f"{match_id}: {json.dumps(command)} was refused. {refusal}")
            return refusal.code in _OVERTAKEN
        if match_id in self._views:
            self._moved[match_id] = update["version"]
        return True

    async def _keep_seeking(self, wanted: dict[str, Any]) -> None:
        """Only while it has no such match, or two bots would start matches without end."""

        def fits(view: View) -> bool:
            return all(view[term] == wanted[term] for term in ("game", "turn_seconds"))

        seek = None
        try:
            while True:
                self._freed.clear()
                # Time for a new stream to tell of the matches that are under way.
                await asyncio.sleep(1)
                if not any(map(fits, self._views.values())):
                    seek = await self._client.post("seeks", wanted)
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._freed.wait(), _SEEK_AGAIN_SECONDS)
        finally:
            if seek:
                # Or a rival would be paired with a bot that has gone.
                with suppress(httpx.RequestError):
                    await self._client.http.delete(f"seeks/{seek['id']}", timeout=2)


def _ending(view: View) -> str:
    result = view["result"]
    if view["status"] == "abandoned":
        return f"abandoned ({result['reason']})"
    verdict = "won" if view["you"] in result["winners"] else "lost" if result["winners"] else "drew"
    return f"{verdict} ({result['reason']})"
