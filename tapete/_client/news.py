"""The player's stream. It does not tell what closed while the client was away, so that is asked."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Literal, TypedDict

from tapete._client.problem import Problem, ignoring
from tapete._client.session import Session
from tapete.shapes import InvitationMessage, MatchMessage, Status, Summary, TalkMessage, View

UNFINISHED: tuple[Status, ...] = ("lobby", "playing")


class HistoryChanged(TypedDict):
    type: Literal["history_changed"]
    match_id: str


News = MatchMessage | InvitationMessage | TalkMessage | HistoryChanged


class Inbox:
    def __init__(self, session: Session) -> None:
        self._session, self._http = session, session.http
        # The last version and hash of each match that goes on.
        self._going: dict[str, tuple[int, str]] = {}
        self._invitations: dict[str, Summary] = {}

    async def follow(self, messages: bool) -> AsyncGenerator[News, None]:
        stream = self._http.stream("/v1/players/me/stream", {"messages": messages or None})
        async with aclosing(stream):
            async for message in stream:
                if not message:
                    told = await self._catch_up()
                elif message["type"] == "match":
                    told = await self._take(message["view"])
                else:
                    told = [message]
                    if message["type"] == "invitation" and message["open"]:
                        self._invitations[message["match"]["id"]] = message["match"]
                    elif message["type"] == "invitation":
                        self._invitations.pop(message["match"]["id"], None)
                for news in told:
                    yield news

    async def _take(self, view: View) -> list[News]:
        version, hash_ = self._going.get(view["id"], (0, ""))
        if view["version"] > version or view["hash"] == hash_:
            return [self._tell(view)]
        # It may only come from a node that is behind.
        if await self._look_again(view["id"]):
            return []
        return [_history_changed(view["id"]), self._tell(view)]

    def _tell(self, view: View) -> News:
        was_going = self._going.pop(view["id"], None)
        if self._session.seats_in(view) and not view["result"]:
            self._going[view["id"]] = view["version"], view["hash"]
        elif self._session.seats_in(view) and was_going:
            self._session.keep_receipt_soon(view["id"], view)
        return MatchMessage(type="match", view=view)

    async def _look_again(self, match_id: str) -> View | None:
        """The present view, or `None` if it does not follow from the one seen."""
        version, hash_ = self._going[match_id]
        with ignoring("history_changed", "match_not_found"):
            return await self._http.request(
                "GET", "/v1/matches/{id}", id=match_id, after=version, after_hash=hash_
            )
        del self._going[match_id]
        return None

    async def _catch_up(self) -> list[News]:
        told: list[News] = []
        try:
            async for news in self._what_closed():
                told.append(news)
        except Problem as problem:
            # A fault here is no reason to stop listening, and the next connection asks again.
            if not problem.passing:
                raise
        return told

    async def _what_closed(self) -> AsyncGenerator[News, None]:
        unlisted, closed = set(self._going), set(self._invitations)
        for status in UNFINISHED if unlisted else ():
            listed = self._http.list("/v1/players/me/matches", status=status)
            unlisted -= {match["id"] async for match in listed}
        for match_id in unlisted:
            if not (view := await self._look_again(match_id)):
                yield _history_changed(match_id)
            # If it has only ended, the stream tells.
            elif not self._session.seats_in(view):
                yield self._tell(view)
        if closed:
            closed -= {match["id"] async for match in self._http.list("/v1/players/me/invitations")}
        for each in closed:
            yield InvitationMessage(
                type="invitation", match=self._invitations.pop(each), open=False
            )


def _history_changed(match_id: str) -> News:
    return HistoryChanged(type="history_changed", match_id=match_id)
