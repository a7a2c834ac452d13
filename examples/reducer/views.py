"""From entries to views: the match's own events here, and each game's in its module."""

import copy
from collections.abc import Callable, Iterable, Iterator

from .cazador import fold_cazador
from .fields import Json, pick
from .plaga import fold_plaga

TABLES: dict[str, Callable[[Json, Json, Json], None]] = {
    "plaga": fold_plaga,
    "cazador": fold_cazador,
}


def fold(entries: Iterable[Json], occupant: int | None, catalog: Json) -> Iterator[Json]:
    """The view after each entry, for an `occupant` (see `occupant_of`) or a spectator (`None`).

    `entries` are as that caller was sent them, and `catalog` is the game's. The view of a game
    that is not in `TABLES` is whole but for its `table`, which stays `None`.
    """
    view: Json = {"host": None, "seats": [], "awaiting": [], "you": None}
    view |= {"deadline": None, "table": None, "result": None}
    view |= {"tag": None, "rated": False, "voided": False, "started_at": None, "ended_at": None}
    gone: list[int] = []
    for entry in entries:
        for event in entry["events"]:
            if "." not in event["type"]:
                fold_match(view, entry, event, occupant, gone)
            elif view["game"] in TABLES:
                TABLES[view["game"]](view, event, catalog)
        view |= pick(entry, "version", "hash")
        yield copy.deepcopy(view)


def occupant_of(entries: Iterable[Json], seat: int | None) -> int | None:
    """Who sits in `seat` after these entries. Seat numbers shift in a lobby; occupants do not."""
    occupants: list[int] = []
    for event in (event for entry in entries for event in entry["events"]):
        if event["type"] == "seat_taken":
            occupants.append(event["occupant"])
        elif event["type"] == "seat_left":
            del occupants[event["seat"]]
        elif event["type"] == "match_started" and event.get("order"):
            occupants = [occupants[old] for old in event["order"]]
    return None if seat is None else occupants[seat]


def fold_match(view: Json, entry: Json, event: Json, occupant: int | None, gone: list[int]) -> None:
    match event["type"]:
        case "match_created":
            view |= pick(event, "game", "rules_version", "commitment", "public", "turn_seconds")
            view.update(id=event["match_id"], options=event["options_summary"], status="lobby")
            view.update(pick(event, "tag", "rated"), created_at=entry["at"])
            view.update({name: event.get(name) for name in ("tournament_id", "round")})
            view["signed"] = event.get("signed", False)
        case "seat_taken":
            view["seats"].append(
                pick(event, "seat", "name", "player_id", "bot")
                | {"in_play": True, "team": None, "left_by": None, "key": event.get("key")}
            )
            view["host"] = event["host"]
            if event["occupant"] == occupant:
                view["you"] = event["seat"]
        case "seat_left":
            del view["seats"][event["seat"]]
            for later in view["seats"][event["seat"] :]:
                later["seat"] -= 1
            view["host"] = event["host"]
            if view["you"] is not None and view["you"] >= event["seat"]:
                view["you"] = None if view["you"] == event["seat"] else view["you"] - 1
        case "match_started":
            view.update(status="playing", started_at=entry["at"])
            if order := event.get("order"):
                view["seats"] = [
                    view["seats"][old] | {"seat": new} for new, old in enumerate(order)
                ]
                view["you"] = None if view["you"] is None else order.index(view["you"])
            for seat, team in enumerate(event.get("teams") or ()):
                view["seats"][seat]["team"] = team
        case "seats_awaited":
            view.update(awaiting=event["seats"], deadline=event["deadline"])
        case "seat_resigned":
            late = entry["events"][0]["type"] == "seat_timed_out"
            view["seats"][event["seat"]].update(
                in_play=False, left_by="timed_out" if late else "resigned"
            )
            gone.append(event["seat"])
        case "match_ended":
            view.update(status=event["status"], ended_at=entry["at"], awaiting=[], deadline=None)
            view["result"] = implied(event["result"], len(view["seats"]), gone) | event["result"]
            view["voided"] = event["status"] == "abandoned" and view["result"]["reason"] == "voided"


def implied(result: Json, seats: int, gone: list[int]) -> Json:
    """The fields of a result that match version 1 does not record."""
    winner = result["winner"]
    if winner is None:
        return {"winners": [], "ranks": None, "scores": None}
    others = [seat for seat in range(seats) if seat != winner and seat not in gone]
    places = [[winner], *([others] if others else []), *([seat] for seat in reversed(gone))]
    ranks = {seat: rank for rank, place in enumerate(places, 1) for seat in place}
    return {"winners": [winner], "ranks": [ranks[seat] for seat in range(seats)], "scores": None}
