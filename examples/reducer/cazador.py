"""What each event of CAZADOR does to the table."""

from .fields import Json, pick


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
