"""A program written against the release. It runs beside the client generated from its document."""

import random
import sys

import attrs
from tapete_client import AuthenticatedClient, Client, models
from tapete_client.api.audits import get_audit, get_export, get_receipt, list_keys
from tapete_client.api.games import get_game, list_games
from tapete_client.api.lobbies import (
    create_match,
    get_rematch,
    get_room,
    join_room,
    request_rematch,
)
from tapete_client.api.matches import (
    create_ticket,
    get_log,
    get_match,
    list_my_matches,
    list_public_matches,
    send_command,
)
from tapete_client.api.players import create_player, get_me

chooser = random.Random(0)


def require_typed(value):
    """Where a field may be null, the client hands over what it cannot read as a plain dict."""
    assert not isinstance(value, dict), f"no released type fits {value}"
    if isinstance(value, list):
        for item in value:
            require_typed(item)
    elif attrs.has(type(value)):
        for field in attrs.fields(type(value)):
            if field.name != "additional_properties":
                require_typed(getattr(value, field.name))


def call(operation, client, *path, **details):
    answer = operation.sync(*path, client=client, **details)
    assert answer is not None and not isinstance(answer, models.Problem), answer
    require_typed(answer)
    return answer


def sign_up(url, name):
    strictly = {"raise_on_unexpected_status": True, "httpx_args": {"trust_env": False}}
    made = call(create_player, Client(url, **strictly), body=models.NewPlayer(name))
    client = AuthenticatedClient(url, token=made.token, **strictly)
    assert call(get_me, client).id == made.id
    return client


def command(client, match, what):
    return call(send_command, client, match, body=models.CommandRequest(what)).view


def read_lists(client, match):
    assert match in [item.id for item in call(list_my_matches, client).items]
    assert match in [item.id for item in call(list_public_matches, client).items]


def play(game, host, guest):
    lobby = call(create_match, host, body=models.NewMatch(game, public=True, turn_seconds=600))
    match = lobby.id
    assert call(get_room, guest, lobby.code).game == game
    call(join_room, guest, lobby.code, body=models.JoinRequest("entropy"))
    if call(get_game, host, game).max_seats > 2:
        command(host, match, models.AddBot())
    call(create_ticket, guest, match, body=models.TicketRequest())
    read_lists(host, match)
    view = command(host, match, models.Start())
    read_lists(host, match)

    while view.result is None:
        if view.seats[view.awaiting[0]].bot:
            view = call(get_match, host, match, after=view.version, wait=20)
        else:
            mover = (host, guest)[view.awaiting[0]]
            view = command(mover, match, chooser.choice(call(get_match, mover, match).legal_moves))
    return view


def read_back(view, client):
    match = view.id
    read_lists(client, match)
    assert call(get_match, client, match, version=1).status == "lobby"
    assert call(get_log, client, match, limit=1000).latest_version == view.version
    assert len(call(get_export, client, match).entries) == view.version
    assert call(get_audit, client, match).valid
    keys = [key.public_key for key in call(list_keys, client).items]
    assert call(get_receipt, client, match).public_key in keys
    rematch = call(request_rematch, client, match, body=models.JoinRequest())
    assert call(get_rematch, client, match).id == rematch.id
    refusal = send_command.sync(match, client=client, body=models.CommandRequest(models.Resign()))
    assert refusal.code == "match_over"


def main(url):
    host, guest = sign_up(url, "Pia"), sign_up(url, "Quique")
    assert {"plaga", "cazador"} <= {game.id for game in list_games.sync(client=host).items}
    for game in ("plaga", "cazador"):
        view = play(game, host, guest)
        read_back(view, guest)
        print(view.id)


if __name__ == "__main__":
    main(sys.argv[1])
