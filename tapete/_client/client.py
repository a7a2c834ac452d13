import time
from collections.abc import AsyncGenerator
from contextlib import aclosing, asynccontextmanager
from typing import Any, Self, TypedDict, Unpack

from tapete._client import finding, seating
from tapete._client.connection import Connection, OnStatus
from tapete._client.match import Match
from tapete._client.news import Inbox, News
from tapete._client.problem import Problem
from tapete._client.routes import Routes
from tapete._client.session import Session
from tapete._client.store import Store
from tapete.shapes import (
    FeedItem,
    ItemType,
    Language,
    NewMatch,
    NewSeek,
    Summary,
    Tournament,
)

_FIRST_ANSWER_SECONDS = 10


class Settings(TypedDict, total=False):
    token: str | None
    store: Store
    # Fills the views' `words`, and is the language of problems.
    lang: Language
    # In seconds. A request is not repeated after a longer `Retry-After`.
    longest_wait: float
    # Is told why a try is to be repeated, and `None` when the server answers.
    on_status: OnStatus


class Client(Routes):
    """A player at one server, or a spectator, for whom `id`, `name` and `token` are empty.

    It makes no request, and is for one who has `token` and `id` already, or the operator's key.
    """

    def __init__(self, url: str, *, id: str = "", **settings: Unpack[Settings]) -> None:
        if unknown := settings.keys() - Settings.__annotations__.keys():
            raise TypeError(f"There is no setting called {min(unknown)!r}.")
        self._http = Connection(
            url,
            (settings.get("token") or "").strip(),
            settings.get("lang"),
            settings.get("longest_wait", 60),
            settings.get("on_status", lambda _: None),
        )
        self._session = Session(self._http, settings.get("store", dict[str, str]()), id)
        self.name = ""

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._session.close()

    @property
    def id(self) -> str:
        return self._session.id

    @property
    def token(self) -> str:
        return self._http.token

    async def key(self) -> str:
        """The public key that signs my commands, in hex. A referee asks for it."""
        return self._session.public_key

    async def create(self, **settings: Unpack[NewMatch]) -> Match:
        """Opens a room, or with `invite` an invitation."""
        view = await seating.create(self._session, settings)
        return Match(self._session, view["id"], view)

    async def join(self, code: str | None) -> Match:
        if not (letters := (code or "").strip().upper()).isalpha():
            raise Problem("room_not_found", "A room's code is letters.", 404)
        view = await seating.join(self._session, "/v1/rooms/{code}/join", letters)
        return Match(self._session, view["id"], view)

    async def match(self, id: str) -> Match:
        """Makes no request."""
        return Match(self._session, id)

    async def invitations(self) -> list[Summary]:
        """Those that wait for my answer."""
        return [match async for match in self.list("/v1/players/me/invitations")]

    async def accept(self, id: str) -> Match:
        return await finding.accept(self._session, id)

    async def decline(self, id: str) -> None:
        await self.request("POST", "/v1/matches/{id}/decline", id=id)

    async def seek(self, **terms: Unpack[NewSeek]) -> Match:
        """Waits for rivals, and gives the match once it has started."""
        return await finding.seek(self._session, terms)

    async def enter(self, id: str) -> Tournament:
        """Enters a tournament, unless I have already."""
        return await finding.enter(self._session, id)

    def tournament(self, id: str) -> AsyncGenerator[Match, None]:
        """Enters a tournament, and gives each of my matches in it until it is over or I am out."""
        return finding.matches_of(self._session, id)

    def updates(self, *, messages: bool = False) -> AsyncGenerator[News, None]:
        """My matches and invitations as they stand, and then whenever one changes.

        With `messages`, also what is said in them.
        """
        return Inbox(self._session).follow(messages)

    async def feed(
        self, *, after: int | None = None, type: ItemType | None = None
    ) -> AsyncGenerator[FeedItem, None]:
        """The feed's items, each once and in order: those that follow `after`, or from now on."""
        stream = self._http.stream("/v1/feed/stream", {"after": after, "type": type})
        async with aclosing(stream):
            async for item in stream:
                if item:
                    yield item

    async def _request(self, method: str, route: str, **parameters: Any) -> Any:
        return await self._http._request(method, route, **parameters)

    def _list(self, route: str, **parameters: Any) -> AsyncGenerator[Any, None]:
        return self._http._list(route, **parameters)

    async def _sign_in(self, name: str | None) -> None:
        http, records = self._http, self._session.records
        kept = None if name is None or http.token else records.get("token", name)
        http.token = kept or http.token
        if http.token:
            try:
                me = await http.request("GET", "/v1/players/me")
            except Problem as problem:
                if name and kept and problem.code == "unauthenticated":
                    advice = f"delete {records.name_of('token', name)} from the store"
                    problem.args = (f"{problem} To be a new player, {advice}.",)
                raise
            self._session.id, self.name = me["id"], me["name"]
        elif name is None:
            await http.request("GET", "/v1/keys")
        else:
            player = await http.request("POST", "/v1/players", body={"name": name})
            records.set("token", name, player["token"])
            self._session.id, self.name, http.token = player["id"], player["name"], player["token"]


@asynccontextmanager
async def connect(
    url: str, *, name: str | None = None, **settings: Unpack[Settings]
) -> AsyncGenerator[Client, None]:
    """Becomes the player of `token`, or the one that the store has by this `name`, or a new one.

    With neither, a spectator.
    """
    async with Client(url, **settings) as me:
        on_status = me._http.on_status
        me._http.on_status = _giving_up(on_status)
        try:
            await me._sign_in(name)
        except Problem as problem:
            if problem.code != "not_found":
                raise
            detail = f"{url} is a page of a server, and not its address."
            raise Problem("not_tapete", detail, problem.status) from None
        me._http.on_status = on_status
        yield me


def _giving_up(on_status: OnStatus) -> OnStatus:
    """An address that has never answered is more likely wrong than away."""
    began = time.monotonic()

    def judge(trouble: Problem | None) -> None:
        if trouble and trouble.code == "not_tapete" and trouble.status in (200, 404):
            raise trouble
        is_late = time.monotonic() - began > _FIRST_ANSWER_SECONDS
        if trouble and trouble.code == "unreachable" and is_late:
            raise trouble
        on_status(trouble)

    return judge
