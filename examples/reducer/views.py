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

    `entries` are as that caller was sent them, and `catalog` is the game's.
    """
    view: Json = {"host": None, "seats": [], "awaiting": [], "you": None}
    view |= {"deadline": None, "table": None, "result": None}
    for entry in entries:
        for event in entry["events"]:
            if "." in event["type"]:
                TABLES[view["game"]](view, event, catalog)
            else:
                fold_match(view, event, occupant)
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
    return None if seat is None else occupants[seat]


def fold_match(view: Json, event: Json, occupant: int | None) -> None:
    match event["type"]:
        case "match_created":
            view |= pick(event, "game", "rules_version", "commitment", "public", "turn_seconds")
            view.update(id=event["match_id"], options=event["options_summary"], status="lobby")
        case "seat_taken":
            view["seats"].append(
                pick(event, "seat", "name", "player_id", "bot") | {"in_play": True}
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
            view["status"] = "playing"
        case "seats_awaited":
            view.update(awaiting=event["seats"], deadline=event["deadline"])
        case "seat_resigned":
            view["seats"][event["seat"]]["in_play"] = False
        case "match_ended":
            view.update(pick(event, "status", "result"), awaiting=[], deadline=None)
