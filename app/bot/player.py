"""A function that chooses moves, playing all of one player's matches."""

import asyncio
import copy
import json
import math
import random
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from typing import Any

from tapete import Client, Problem
from tapete.shapes import NewSeek, Summary, View

Choose = Callable[[Any], Any]
Report = Callable[[str], None]

# The match has moved on, and the stream is about to say how.
_OVERTAKEN = ("not_your_turn", "match_over", "history_changed")


class Player:
    def __init__(
        self, me: Client, choose: Choose, max_matches: float, tell: Report, warn: Report
    ) -> None:
        self._me, self._choose, self._max_matches = me, choose, max_matches
        self._tell, self._warn = tell, warn
        self._tasks = asyncio.TaskGroup()
        # All by match: the latest view of each that is not over, and the last version answered.
        self._views: dict[str, View] = {}
        self._answered: dict[str, float] = {}
        self._invitations: dict[str, Summary] = {}
        self._accepted: set[str] = set()
        self._changed = asyncio.Event()

    async def play(self, seek: NewSeek | None) -> None:
        """Runs until it is cancelled, or the server refuses the stream or the seek."""
        try:
            async with self._tasks:
                self._tasks.create_task(self._take_turns())
                if seek:
                    self._tasks.create_task(self._keep_seeking(seek))
                async for news in self._me.updates():
                    if news["type"] == "match":
                        self._see(news["view"])
                    elif news["type"] == "history_changed":
                        self._warn(f"{news['match_id']}: the server has changed its history.")
                        self._forget(news["match_id"])
                    elif news["type"] == "invitation" and news["open"]:
                        self._invitations[news["match"]["id"]] = news["match"]
                    elif news["type"] == "invitation":
                        self._invitations.pop(news["match"]["id"], None)
                    self._accept_what_fits()
        except* (Problem, OSError) as failures:
            raise failures.exceptions[0] from None

    def _see(self, view: View) -> None:
        if view["result"] or view["you"] is None:
            # After a reconnect, the stream may tell of an ending again.
            if view["you"] is not None and view["id"] in self._views.keys() | self._accepted:
                self._tell(f"{view['id']}: {_ending(view)}")
            self._forget(view["id"])
            return
        self._views[view["id"]] = view
        self._changed.set()
        # A rematch whose asker has left. Leaving too lets it be asked for again.
        is_host = view["status"] == "lobby" and view["host"] == view["you"]
        if is_host and view["id"] in self._accepted:
            self._tasks.create_task(self._send(view, {"type": "leave"}))

    def _forget(self, match_id: str) -> None:
        self._views.pop(match_id, None)
        self._answered.pop(match_id, None)
        self._accepted.discard(match_id)

    def _accept_what_fits(self) -> None:
        for match in list(self._invitations.values()):
            has_room = len(self._accepted | self._views.keys()) < self._max_matches
            if (has_room or match["tournament_id"]) and match["id"] not in self._accepted:
                self._accepted.add(match["id"])
                self._tasks.create_task(self._accept(self._invitations.pop(match["id"])))

    async def _accept(self, match: Summary) -> None:
        try:
            await self._me.accept(match["id"])
            self._tell(f"{match['id']}: joined, to play {match['game']}")
        except Problem as problem:
            self._warn(f"{match['id']}: could not join. {problem}")
            self._accepted.discard(match["id"])
            self._accept_what_fits()

    async def _take_turns(self) -> None:
        """One at a time, since the function need not be safe for threads."""
        thinker = ThreadPoolExecutor(1)
        while True:
            self._changed.clear()
            due = filter(self._is_due, self._views.values())
            if view := min(due, key=_urgency, default=None):
                self._answered[view["id"]] = math.inf
                move = await asyncio.wrap_future(thinker.submit(self._think, view))
                self._tasks.create_task(self._answer(view, move))
            else:
                await self._changed.wait()

    def _is_due(self, view: View) -> bool:
        return bool(view["legal_moves"]) and view["version"] > self._answered.get(view["id"], 0)

    def _think(self, view: View) -> Any:
        try:
            # Through JSON, so that an answer that cannot be sent fails here.
            move = json.loads(json.dumps(self._choose(copy.deepcopy(view)), allow_nan=False))
        except (Exception, SystemExit):
            for line in traceback.format_exc().splitlines():
                self._warn(line)
            return None
        if not isinstance(move, dict) and view["you"] in view["awaiting"]:
            self._warn(f"{view['id']}: the function gave no move, though it is its turn.")
        return move if isinstance(move, dict) else None

    async def _answer(self, view: View, move: Any) -> None:
        answered = move and await self._send(view, move)
        if not answered and view["you"] in view["awaiting"]:
            self._warn(f"{view['id']}: playing a random move instead.")
            answered = await self._send(view, random.choice(view["legal_moves"]))
        if view["id"] in self._views:
            self._answered[view["id"]] = answered or view["version"]
        self._changed.set()

    async def _send(self, view: View, command: Any) -> int | None:
        """The last version that this answers, or `None` if the server found fault with it."""
        try:
            update = await (await self._me.match(view["id"])).play(command, view)
        except Problem as problem:
            if problem.passing:
                return -1  # So the view is answered again.
            if problem.code not in _OVERTAKEN:
                self._warn(f"{view['id']}: {json.dumps(command)} was refused. {problem}")
                return None
            update = None
        return update["version"] - 1 if update else view["version"]

    async def _keep_seeking(self, wanted: NewSeek) -> None:
        """Only while it has no such match, or two bots would start matches without end."""
        terms = wanted["game"], wanted["turn_seconds"]
        while True:
            # Time for the stream to tell of the matches that are under way.
            await asyncio.sleep(1)
            if all((view["game"], view["turn_seconds"]) != terms for view in self._views.values()):
                try:
                    await self._me.seek(**wanted)
                except Problem as problem:
                    if problem.status and not problem.passing:
                        raise
                    self._warn(str(problem))


def _urgency(view: View) -> float:
    """A rated turn is due at half time, so that a crowd of challenges cannot use it up."""
    if not view["deadline"]:
        return math.inf
    early = (view["turn_seconds"] or 0) / 2 if view["rated"] or view["tournament_id"] else 0
    return datetime.fromisoformat(view["deadline"]).timestamp() - early


def _ending(view: View) -> str:
    result = view["result"]
    assert result
    if view["status"] == "abandoned":
        return f"abandoned ({result['reason']})"
    verdict = "won" if view["you"] in result["winners"] else "drew" if result["draw"] else "lost"
    return f"{verdict} ({result['reason']})"
