"""Positions worth looking at, reached through the API. It may take several deals."""

import random

from tests.support.api import OVER, ok

CROPS = ("tomate", "berenjena", "mazorca", "brocoli", "mutante")


def reach(api, players, wanted, game="plaga", **settings):
    """Plays until the awaited seat's view is `wanted`. Gives that player and its view."""
    chooser = random.Random(0)
    by_id = {player.id: player for player in players}
    for _ in range(200):
        view = api.started(*players, game=game, **settings)
        while view["status"] not in OVER:
            seat = view["awaiting"][0]
            player = by_id[view["seats"][seat]["player_id"]]
            view = player.view(view["id"], seat=seat)
            if wanted(view):
                return player, view
            move = max(view["legal_moves"], key=lambda m: _appeal(m, view) + chooser.random())
            view = player.command(view["id"], move, seat=seat)["view"]
    raise AssertionError("no match came to that position")


def rated_match(players, game="cazador"):
    """Pairs two seekers, and gives the last one's view of the deal."""
    for player in players:
        ok(player.post("/v1/seeks", {"game": game, "seats": 2, "turn_seconds": 86_400}), 201)
    for player in players:
        [invitation] = ok(player.get("/v1/players/me/invitations", wait=20))["items"]
        view = ok(player.post(f"/v1/matches/{invitation['id']}/join"))
    return view


def _appeal(move, view):
    """Gardens fill up, but ripen only once they show every state. Hands keep their ROMPEPELOTAS."""
    if move["type"] == "cazador.use":
        return -1
    if move["type"] != "plaga.play":
        return 0
    if move["card"] not in CROPS:
        return 0.5
    early = len(view["table"]["seats"][view["you"]]["garden"]) == 3 and len(crop_states(view)) < 4
    return -1 if early else 1.5


def plays(view, *fields):
    """The legal PLAGA plays that take exactly these fields."""
    return [
        move
        for move in view["legal_moves"]
        if move["type"] == "plaga.play"
        and {name for name in ("own_crop", "rival", "rival_crop") if move[name] is not None}
        == set(fields)
    ]


def ripe_seats(view):
    gardens = [seat["garden"] for seat in view["table"]["seats"]]
    healthy = [sum(plot["state"] != "infested" for plot in garden) for garden in gardens]
    return [seat for seat, count in enumerate(healthy) if count >= 4]


def crop_states(view):
    return {plot["state"] for seat in view["table"]["seats"] for plot in seat["garden"]}


def lively_gardens(view):
    """All four states of a crop, a rival about to harvest, and a card to throw or to compost."""
    if view["table"]["extra_play"]:
        return False
    rivals_ripe = set(ripe_seats(view)) - {view["you"]}
    return len(crop_states(view)) == 4 and rivals_ripe and plays(view, "rival", "rival_crop")


def open_duel(view):
    """Both sides have rolled, ROMPEPELOTAS are in hand, and the match cannot end with this duel."""
    table = view["table"]
    lively = all(len(side["dice"]) > 2 and side["pile"] for side in table["seats"])
    return table["phase"] == "respond" and len(table["hand"]) > 1 and lively
