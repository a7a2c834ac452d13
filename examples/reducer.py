"""Rebuilds a match's view from its log, knowing none of the rules. Standard library only.

    python examples/reducer.py http://127.0.0.1:8000 MATCH_ID [--token TOKEN] [--seat N]

prints the view that it folds, and exits with 1 if the server's own is different.
"""

import argparse
import copy
import json
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Any
from urllib.error import HTTPError
from urllib.parse import quote, urlencode
from urllib.request import Request, urlopen

Json = dict[str, Any]

# A code is a lease and not a fact of the match, and listing moves takes the rules.
NOT_IN_THE_LOG = ("code", "legal_moves")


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


def pick(source: Json, *names: str) -> Json:
    return {name: source[name] for name in names if name in source}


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


def fold_plaga(view: Json, event: Json, catalog: Json) -> None:
    kind = event["type"].removeprefix("plaga.")
    if kind == "table_laid":
        view["table"] = {"game": "plaga", "turn": None, "extra_play": False, "compost": []}
        view["table"]["hand"] = None if view["you"] is None else []
        view["table"]["seats"] = [{"cards": 0, "garden": []} for _ in range(event["seats"])]
    table, seats = view["table"], view["table"]["seats"]
    order = [card["id"] for card in catalog["cards"]]
    yours = "seat" in event and event["seat"] == view["you"]

    def lift(seat: int, crop: str) -> None:
        seats[seat]["garden"] = [plot for plot in seats[seat]["garden"] if plot["crop"] != crop]

    def put(seat: int, plot: Json) -> None:
        lift(seat, plot["crop"])
        seats[seat]["garden"].append(plot)
        seats[seat]["garden"].sort(key=lambda each: order.index(each["crop"]))

    # These fields mean the same in every event that has them.
    table |= pick(event, "deck")
    table["compost"] += event.get("composted", [])
    if "held" in event:
        seats[event["seat"]]["cards"] = event["held"]
    if "plot" in event:
        put(event["seat"], event["plot"])

    match kind:
        case "turn_started" | "play_stopped":
            table.update(turn=event.get("seat"), extra_play=False)
        case "extra_play_granted":
            table["extra_play"] = True
        case "compost_reshuffled":
            table["compost"] = []
        case "cards_drawn" if yours:
            table["hand"] = sorted(table["hand"] + event["cards"], key=order.index)
        case "card_played" if yours:
            table["hand"].remove(event["card"])
        case "cards_composted" if yours:
            for card in event["composted"]:
                table["hand"].remove(card)
        case "hand_blown_away" | "garden_abandoned":
            seats[event["seat"]]["cards"] = 0
            if yours:
                table["hand"] = []
            if kind == "garden_abandoned":
                seats[event["seat"]]["garden"] = []
        case "hands_exchanged":
            seats[event["rival"]]["cards"] = event["rival_held"]
            if view["you"] in (event["seat"], event["rival"]):
                table["hand"] = list(event["taken" if yours else "given"])
        case "crop_uprooted":
            lift(event["seat"], event["crop"])
            if event["replanted"]:
                put(event["attacker"], event["replanted"])
        case "crop_regrown":
            del table["compost"][event["index"]]
        case "crop_carted":
            lift(event["rival"], event["plot"]["crop"])
        case "crops_exchanged":
            lift(event["seat"], event["given"]["crop"])
            lift(event["rival"], event["taken"]["crop"])
            put(event["seat"], event["taken"])
            put(event["rival"], event["given"])
        case "gardens_exchanged":
            one, other = seats[event["seat"]], seats[event["rival"]]
            one["garden"], other["garden"] = other["garden"], one["garden"]
        case "remedies_washed_away":
            for washed in event["plots"]:
                put(washed["seat"], washed["plot"])
        case "pests_eaten":
            for plot in event["plots"]:
                put(event["seat"], plot)


def fold_cazador(view: Json, event: Json, catalog: Json) -> None:
    kind = event["type"].removeprefix("cazador.")
    no_duel = {"attacker": None, "phase": None, "stat": None}
    if kind == "characters_dealt":
        view["table"] = {"game": "cazador", **no_duel, "defeated": [], "discards": []}
        view["table"] |= {"rompepelotas_deck": 0, "hand": None if view["you"] is None else []}
        view["table"]["seats"] = [
            {"pile": pile, "cards": 0, "defeats": 0, "dice": [], "fighter": None}
            for pile in event["piles"]
        ]
    table, seats = view["table"], view["table"]["seats"]
    yours = "seat" in event and event["seat"] == view["you"]

    # These fields mean the same in every event that has them.
    table |= pick(event, "attacker", "phase", "rompepelotas_deck")
    if "seat" in event:
        seats[event["seat"]] |= pick(event, "pile", "cards", "dice", "fighter")

    match kind:
        case "rompepelotas_shuffled":
            table["discards"] = []
        case "duel_started":
            for seat, fighter, pile in zip(seats, event["fighters"], event["piles"], strict=True):
                seat.update(fighter=fighter, pile=pile)
        case "attack_chosen":
            table["stat"] = event["stat"]
        case "rompepelotas_drawn" if yours:
            table["hand"] = list(event["hand"])
        case "rompepelotas_used":
            table["discards"].append(event["card"])
            if yours:
                table["hand"].remove(event["card"])
        case "character_rescued":
            table["defeated"].remove(event["character"])
        case "duel_settled":
            table |= no_duel
            if event["defeated"]:
                table["defeated"].append(event["defeated"])
            for seat, pile, defeats in zip(seats, event["piles"], event["defeats"], strict=True):
                seat.update(pile=pile, defeats=defeats, dice=[], fighter=None)


TABLES: dict[str, Callable[[Json, Json, Json], None]] = {
    "plaga": fold_plaga,
    "cazador": fold_cazador,
}


def rebuild(url: str, match_id: str, token: str | None, seat: int | None) -> tuple[Json, Json]:
    """The view folded from the log, and the server's own at the same version."""

    def get(path: str, **query: int | None) -> Json:
        given = urlencode({name: value for name, value in query.items() if value is not None})
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        request = Request(f"{url.rstrip('/')}/v1/{path}?{given}", headers=headers)
        with urlopen(request, timeout=30) as response:
            return dict(json.load(response))

    match = f"matches/{quote(match_id, safe='')}"
    served = get(match, seat=seat)
    entries: list[Json] = []
    while len(entries) < served["version"]:
        entries += get(f"{match}/log", seat=seat, after=len(entries))["entries"]
    del entries[served["version"] :]
    catalog = get(f"games/{served['game']}")["catalog"]
    *_, folded = fold(entries, occupant_of(entries, served["you"]), catalog)
    return folded, {name: value for name, value in served.items() if name not in NOT_IN_THE_LOG}


def main() -> None:
    parser = argparse.ArgumentParser(description="Rebuilds a match's view from its log.")
    parser.add_argument("url", help="the server, such as http://127.0.0.1:8000")
    parser.add_argument("match_id")
    parser.add_argument("--token", help="a player's token; without one, the view is a spectator's")
    parser.add_argument("--seat", type=int, help="which seat, for a player who holds several")
    try:
        folded, served = rebuild(**vars(parser.parse_args()))
    except HTTPError as error:
        sys.exit(f"The server answered {error.code}: {error.read().decode(errors='replace')}")
    except (OSError, ValueError) as error:
        sys.exit(f"Could not read the match: {error}")
    print(json.dumps(folded, indent=2))
    if folded != served:
        sys.exit("The server's view is different.")


if __name__ == "__main__":
    main()
