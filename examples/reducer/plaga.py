"""What each event of PLAGA does to the table."""

from .fields import Json, pick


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
