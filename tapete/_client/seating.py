"""Sitting down, with a key and fresh entropy, and seeing that the log has both as sent."""

import secrets
from typing import Any

from tapete._client.problem import not_as_sent
from tapete._client.session import Session
from tapete.shapes import View

_UNANSWERED_KEPT = 50
_PAGE = 64


def fresh_entropy() -> str:
    return secrets.token_hex(16)


async def create(session: Session, settings: Any) -> View:
    key = session.public_key if settings.get("seated", True) else None
    view: View = await session.http.request("POST", "/v1/matches", body=settings | {"key": key})
    if key and view["seats"][0]["key"] != key:
        raise not_as_sent("key", view["id"])
    if key:
        session.keep_receipt_soon(view["id"], view)
    return view


async def join(session: Session, route: Any, place: str) -> View:
    """`place` is the room's code or the match's id."""
    body = {"entropy": fresh_entropy(), "key": session.public_key}
    # An earlier attempt that was never answered may be the one that took the seat.
    attempts = [{"place": place, "entropy": body["entropy"]}, *_attempts(session)]
    session.records.set("joins", session.id, attempts[:_UNANSWERED_KEPT])
    named: Any = {"code" if "{code}" in route else "id": place, "body": body}
    view: View = await session.http.request("POST", route, **named)
    events = await _lobby_events(session, view)
    sent = [each["entropy"] for each in _attempts(session) if each["place"] == place]
    _check_seat(session, view, events, [*sent, body["entropy"]])
    others = [each for each in _attempts(session) if each["place"] != place]
    session.records.set("joins", session.id, others)
    session.keep_receipt_soon(view["id"], view)
    return view


def _attempts(session: Session) -> list[dict[str, str]]:
    return session.records.get("joins", session.id) or []


def _check_seat(
    session: Session, view: View, events: list[tuple[int, Any]], sent: list[str]
) -> None:
    takes_keys, version, entropy, key = False, 0, None, None
    for at, event in events:
        if event["type"] == "match_created":
            takes_keys = event["match_version"] >= 3
        if event["type"] == "seat_taken" and event["player_id"] == session.id:
            version, entropy, key = at, event["entropy"], event.get("key")
    if entropy in sent and takes_keys and key != session.public_key:
        raise not_as_sent("key", view["id"])
    # Joining again changes nothing. A creator's entropy comes before the seed, and proves nothing.
    if version > max(1, session.kept(view["id"])["seated"]):
        if entropy not in sent and key == session.public_key:
            raise not_as_sent("entropy", view["id"])
        session.keep(view["id"], seated=version)


async def _lobby_events(session: Session, view: View) -> list[tuple[int, Any]]:
    events: list[tuple[int, Any]] = []
    for after in range(0, view["version"], _PAGE):
        limit = min(view["version"] - after, _PAGE)
        page = await session.http.request(
            "GET", "/v1/matches/{id}/log", id=view["id"], after=after, limit=limit
        )
        events += [(each["version"], event) for each in page["entries"] for event in each["events"]]
        if any(event["type"] == "match_started" for _, event in events):
            break
    return events
