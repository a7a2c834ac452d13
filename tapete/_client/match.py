from collections.abc import AsyncGenerator, Mapping
from contextlib import aclosing
from typing import Any, Literal, TypedDict

from tapete._client import seating
from tapete._client.problem import ignoring, not_as_sent, of_a_seen_match
from tapete._client.session import Kept, Seen, Session
from tapete.shapes import Entry, Export, Message, Receipt, Update, View

_NEVER_SIGNED = ("add_bot", "remove_seat", "leave")


class Evidence(TypedDict):
    format: Literal["tapete-evidence/1"]
    export: Export
    receipts: list[Receipt]
    public_key: str
    player_key: str | None


class Match:
    """A match, as one client takes part in it or watches it.

    `seat` is for a player who holds several.
    """

    def __init__(self, session: Session, id: str, opening: View | None = None) -> None:
        self._session, self._http, self.id = session, session.http, id
        # The view that creating or joining it gave, and the room's code as it was then.
        self.opening = opening
        self.code = opening["code"] if opening else None

    async def view(self, *, seat: int | None = None, version: int | None = None) -> View:
        return await self._http.request(
            "GET", "/v1/matches/{id}", id=self.id, seat=seat, version=version
        )

    async def log(self, *, seat: int | None = None, after: int = 0) -> list[Entry]:
        """Every entry after a version, as this caller may see it."""
        entries: list[Entry] = []
        while True:
            page = await self._http.request(
                "GET",
                "/v1/matches/{id}/log",
                id=self.id,
                seat=seat,
                limit=1000,
                after=after + len(entries),
                after_hash=entries[-1]["hash"] if entries else None,
            )
            entries += page["entries"]
            if after + len(entries) >= page["latest_version"] or not page["entries"]:
                return entries

    async def updates(
        self, *, seat: int | None = None, after: Seen | None = None
    ) -> AsyncGenerator[Update, None]:
        """The present version, or those after one: each once and in order, until it is over."""
        if not isinstance(after, dict | None):
            raise TypeError("after takes a view, for its version and its hash.")
        asking: dict[str, Any] = {"id": self.id, "seat": seat}
        if after:
            asking |= {"after": after["version"], "after_hash": after["hash"]}
        if after and self._session.id:
            self._session.keep_receipt_soon(self.id, after)
        stream = self._http.stream("/v1/matches/{id}/stream", asking)
        with of_a_seen_match(lambda: "after" in asking):
            async with aclosing(stream):
                async for update in stream:
                    if not update:
                        continue
                    view = update["view"]
                    is_last = view["result"] is not None
                    # The first view and the last, and one for each command, cover all between.
                    if ("after" not in asking or is_last) and self._session.seats_in(view):
                        self._session.keep_receipt_soon(self.id, view)
                    asking |= {"after": view["version"], "after_hash": view["hash"]}
                    yield update
                    if is_last:
                        return

    async def play(self, move: Mapping[str, object], view: View) -> Update | None:
        """Makes a move that was chosen from `view`. Gives `None` if the match has moved on."""
        if not move or "hash" not in view:
            raise TypeError("play takes a move, and the view that it was chosen from.")
        with ignoring("version_conflict"):
            return await self.send(move, view=view)
        return None

    async def start(self, *, view: View | None = None, partner: int | None = None) -> Update:
        """Deals, with fresh entropy."""
        chosen = {} if partner is None else {"partner": partner}
        return await self.send({"type": "start", **chosen}, view=view)

    async def resign(self, *, seat: int | None = None) -> Update:
        """Holds whatever else happens meanwhile."""
        while True:
            with ignoring("version_conflict"):
                return await self.send({"type": "resign"}, seat=seat)

    async def send(
        self, command: Mapping[str, object], *, view: View | None = None, seat: int | None = None
    ) -> Update:
        """Any command, signed if it can be. With a `view`, it holds only for that version."""
        starts, signable = command.get("type") == "start", command.get("type") not in _NEVER_SIGNED
        if signable and not view:
            view = await self.view(seat=seat)
        body: Any = {"command": dict(command), "seat": seat}
        if view:
            seat = view["you"] if seat is None else seat
            body |= {"seat": seat, "expected_version": view["version"]}
            body["expected_hash"] = view["hash"]
        if view and starts:
            body["command"]["entropy"] = self._entropy_to_start(view)
            # The host's commands need no seat, even on a shared device.
            seat = view["host"] if seat is None else seat
        if view and signable:
            body["signature"] = self._session.signature(body["command"], seat, view)
        with of_a_seen_match(lambda: view is not None):
            update: Update = await self._http.request(
                "POST", "/v1/matches/{id}/commands", id=self.id, body=body
            )
        if signable:
            self._session.keep_receipt_soon(self.id, update["view"])
        if view and starts:
            _check_start(body["command"], view, update)
        return update

    async def say(self, text: str) -> Message:
        """Says something to those seated."""
        return await self._http.request(
            "POST", "/v1/matches/{id}/messages", id=self.id, body={"text": text}
        )

    async def messages(self, *, after: int = 0) -> list[Message]:
        """All that was said after a number, oldest first."""
        pages = self._http.list("/v1/matches/{id}/messages", id=self.id, after=after)
        return [each async for each in pages]

    async def rematch(self) -> "Match":
        """Opens the rematch, or joins it."""
        view = await seating.join(self._session, "/v1/matches/{id}/rematch", self.id)
        return Match(self._session, view["id"], view)

    async def kept(self) -> Kept:
        """What the store holds of this match."""
        return self._session.kept(self.id)

    async def evidence(self) -> Evidence:
        """Once the match is over: the one file that `tapete verify` needs."""
        session = self._session
        export = await self._http.request("GET", "/v1/matches/{id}/export", id=self.id)
        view = await self.view()
        await session.keep_receipt(self.id, view["version"], view["hash"])
        receipts = session.kept(self.id)["receipts"]
        keys = (await self._http.request("GET", "/v1/keys"))["items"]
        retired = {key["public_key"] for key in keys if key["retired"]}
        known = [each for each in receipts if each["public_key"] not in retired]
        is_mine = any(session.signs_for(view, seat) for seat in session.seats_in(view))
        return Evidence(
            format="tapete-evidence/1",
            export=export,
            receipts=receipts,
            public_key=(known[0] if known else export["receipt"])["public_key"],
            player_key=session.public_key if is_mine else None,
        )

    def _entropy_to_start(self, lobby: View) -> str:
        entropy = seating.fresh_entropy()
        attempt = {"version": lobby["version"] + 1, "entropy": entropy}
        self._session.keep(self.id, starts=[*self._session.kept(self.id)["starts"], attempt])
        return entropy


def _check_start(command: Mapping[str, Any], lobby: View, update: Update) -> None:
    """Having read the entropy, the server must not change it, its place, the seed or the seats."""
    started = [each for each in update["entry"]["events"] if each["type"] == "match_started"]
    recorded = (
        [each["entropy"] for each in started],
        update["version"],
        update["view"]["commitment"],
    )
    as_sent = [command["entropy"]], lobby["version"] + 1, lobby["commitment"]
    if recorded != as_sent or not _is_seated(command, started[0].get("order"), update["view"]):
        raise not_as_sent("start", lobby["id"])


def _is_seated(start: Mapping[str, Any], order: list[int] | None, view: View) -> bool:
    """Seats change places only to bring the partner into the host's team."""
    teams, host = [seat["team"] for seat in view["seats"]], view["host"] or 0
    if teams[partner := start.get("partner", host)] == teams[host]:
        return not order
    return order is not None and teams[order.index(partner)] == teams[host]
