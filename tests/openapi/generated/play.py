"""Plays every game against the server's bot, with a client generated from the OpenAPI document.

openapi-python-client generate --url http://127.0.0.1:8000/openapi.json --meta none
python play.py http://127.0.0.1:8000
"""

import random
import secrets
import sys
from typing import TypeVar

from tapete_client import AuthenticatedClient, Client, models
from tapete_client.api.audits import get_export
from tapete_client.api.games import list_games
from tapete_client.api.lobbies import create_match
from tapete_client.api.matches import get_match, send_command
from tapete_client.api.players import create_player

T = TypeVar("T")


def ok(answer: T | models.Problem | None) -> T:
    if answer is None or isinstance(answer, models.Problem):
        raise RuntimeError(answer)
    return answer


def tell(event: object) -> None:
    match event:
        case models.CardPlayed():
            print(f"Seat {event.seat} plays {event.card}.")
        case models.DiceRolled():
            print(f"Seat {event.seat} rolls {', '.join(map(str, event.rolled))}.")
        case models.MatchEnded():
            print(f"Seat {event.result.winner} wins by {event.result.reason}.")


def play(client: AuthenticatedClient, game: str) -> None:
    view = ok(create_match.sync(client=client, body=models.NewMatch(game)))
    # With fresh random text of ours in it, the server cannot choose the deal.
    for command in (models.AddBot(), models.Start(entropy=secrets.token_hex(16))):
        body = models.CommandRequest(command, expected_version=view.version)
        view = ok(send_command.sync(view.id, client=client, body=body)).view

    while view.result is None:
        if view.you in view.awaiting:
            move = random.choice(view.legal_moves)
            body = models.CommandRequest(move, expected_version=view.version)
            answer = send_command.sync(view.id, client=client, body=body)
            if not (isinstance(answer, models.Problem) and answer.code == "version_conflict"):
                view = ok(answer).view
                continue
        view = ok(get_match.sync(view.id, client=client, after=view.version, wait=30))

    for entry in ok(get_export.sync(view.id, client=client)).entries:
        for event in entry.events:
            tell(event)
    print(f"Match {view.id} is over.")


def main(url: str) -> None:
    player = ok(create_player.sync(client=Client(url), body=models.NewPlayer("Pia")))
    with AuthenticatedClient(url, token=player.token) as client:
        for game in ok(list_games.sync(client=client)).items:
            play(client, game.id)


if __name__ == "__main__":
    main(sys.argv[1])
