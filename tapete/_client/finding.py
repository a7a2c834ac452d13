"""Matches that the server arranges, and sends as invitations: those of seeks and of tournaments."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing, suppress

from tapete._client import seating
from tapete._client.connection import Connection
from tapete._client.match import Match
from tapete._client.news import UNFINISHED
from tapete._client.problem import Problem, ignoring
from tapete._client.session import FAREWELL_SECONDS, Session
from tapete.shapes import MySummary, NewSeek, Summary, Tournament

_HELD_SECONDS = 5
# The invitation closed just before the answer.
_TOO_LATE = ("match_over", "not_invited")


async def accept(session: Session, match_id: str) -> Match:
    view = await seating.join(session, "/v1/matches/{id}/join", match_id)
    return Match(session, view["id"], view)


async def seek(session: Session, terms: NewSeek) -> Match:
    http = session.http

    async def is_pairing(match: Summary | MySummary) -> bool:
        """Anyone can send a challenge on the same terms."""
        sought = terms["game"], terms["turn_seconds"], None
        if (match["game"], match["turn_seconds"], match["tournament_id"]) != sought:
            return False
        log = await http.request("GET", "/v1/matches/{id}/log", id=match["id"], limit=1)
        return log["entries"][0]["by"] == "server"

    async def mine() -> list[MySummary]:
        return (await http.request("GET", "/v1/players/me/matches", game=terms["game"]))["items"]

    last_start = ""
    # The seek itself says better what is wrong with a game's name.
    with ignoring("invalid_request"):
        last_start = max((each["started_at"] or "" for each in await mine()), default="")

    async def accepted_elsewhere() -> Match | None:
        """Whoever else answers this player's invitations may have been quicker."""
        for match in await mine():
            at = match["started_at"]
            is_new = at > last_start if at else match["status"] == "lobby"
            if is_new and match["my_seats"] and await is_pairing(match):
                return Match(session, match["id"])
        return None

    seek_id = None
    try:
        while True:
            # Asking again renews it. If a rival fails to come, the server seeks again.
            seek_id = (await http.request("POST", "/v1/seeks", body=terms))["id"]
            match = None
            if pairing := await _invitation_that(http, is_pairing):
                with ignoring(*_TOO_LATE):
                    match = await accept(session, pairing)
            if (match := match or await accepted_elsewhere()) and await _starts(match):
                return match
    finally:
        # Or a rival would be paired with someone who has gone. It also declines an open pairing.
        with suppress(TimeoutError, Problem):
            async with asyncio.timeout(FAREWELL_SECONDS):
                if seek_id:
                    await http.request("DELETE", "/v1/seeks/{id}", id=seek_id)


async def enter(session: Session, id: str) -> Tournament:
    """Does nothing for one who has entered already."""
    try:
        return await session.http.request("POST", "/v1/tournaments/{id}/entries", id=id)
    except Problem as problem:
        if problem.status != 409:
            raise
        tournament = await session.http.request("GET", "/v1/tournaments/{id}", id=id)
        if all(each["player_id"] != session.id for each in tournament["standings"]):
            raise
        return tournament


async def matches_of(session: Session, id: str) -> AsyncGenerator[Match, None]:
    http, tournament = session.http, await enter(session, id)

    async def is_its(match: Summary) -> bool:
        return match["tournament_id"] == tournament["id"]

    left_by_an_earlier_run = {
        match["id"]
        for status in UNFINISHED
        async for match in http.list("/v1/players/me/matches", status=status)
        if match["tournament_id"] == tournament["id"] and match["my_seats"]
    }
    for match_id in left_by_an_earlier_run:
        yield Match(session, match_id)
    while tournament["status"] not in ("finished", "cancelled") and any(
        each["player_id"] == session.id and not each["withdrawn"]
        for each in tournament["standings"]
    ):
        if invitation := await _invitation_that(http, is_its):
            with ignoring(*_TOO_LATE):
                yield await accept(session, invitation)
        tournament = await http.request("GET", "/v1/tournaments/{id}", id=id)


async def _invitation_that(
    http: Connection, fits: Callable[[Summary], Awaitable[bool]]
) -> str | None:
    """The match of the first invitation that fits, or `None` after a few seconds."""
    page = await http.request("GET", "/v1/players/me/invitations", wait=_HELD_SECONDS, limit=200)
    for match in page["items"]:
        if await fits(match):
            return match["id"]
    # The list is held only while it is empty.
    await asyncio.sleep(1)
    return None


async def _starts(match: Match) -> bool:
    async with aclosing(match.updates()) as updates:
        async for update in updates:
            if update["view"]["started_at"]:
                return True
    return False
