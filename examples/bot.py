"""A bot that plays any game at random. It long-polls, and retries with idempotency keys.

    python examples/bot.py http://127.0.0.1:8000 --game cazador   # against the server's bot
    python examples/bot.py http://127.0.0.1:8000 --room KQZT      # in your room

It needs only the standard library. Restart the server while it plays, and it carries on.
"""

import argparse
import json
import random
import sys
import time
import uuid
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import Request, urlopen

WAIT_SECONDS = 30
TRIES = 12


class Refused(Exception):
    def __init__(self, problem: dict[str, Any]) -> None:
        super().__init__(problem["detail"])
        self.code = problem["code"]


class Client:
    def __init__(self, url: str, name: str) -> None:
        self.url, self.headers = url.rstrip("/"), {"Content-Type": "application/json"}
        self.headers["Authorization"] = "Bearer " + self.call("players", {"name": name})["token"]

    def call(self, path: str, body: object = None) -> Any:
        """Every try has the same key, so a request whose answer was lost does not count twice."""
        headers = self.headers | {"Idempotency-Key": str(uuid.uuid4())}
        data = None if body is None else json.dumps(body).encode()
        request = Request(f"{self.url}/v1/{path}", data, headers)
        for tries in range(TRIES):
            pause = min(0.1 * 2**tries, 5) * random.uniform(1, 1.5)
            try:
                with urlopen(request, timeout=WAIT_SECONDS + 10) as response:
                    return json.load(response)
            except HTTPError as error:
                if error.code not in (408, 429, 502, 503, 504):
                    raise Refused(json.load(error)) from None
                pause = float(error.headers.get("Retry-After", pause))
            except (OSError, HTTPException):
                pass
            time.sleep(pause)
        raise ConnectionError(f"{self.url} does not answer.")


def sit_down(client: Client, game: str, room: str | None) -> Any:
    if room:
        return client.call(f"rooms/{quote(room, safe='')}/join", {})
    commands = f"matches/{client.call('matches', {'game': game})['id']}/commands"
    client.call(commands, {"command": {"type": "add_bot"}})
    return client.call(commands, {"command": {"type": "start"}})["view"]


def play(client: Client, view: Any) -> Any:
    match = f"matches/{view['id']}"
    while view["result"] is None:
        if view["you"] not in view["awaiting"]:
            view = client.call(f"{match}?after={view['version']}&wait={WAIT_SECONDS}")
            continue
        move = {"command": random.choice(view["legal_moves"]), "expected_version": view["version"]}
        try:
            view = client.call(f"{match}/commands", move)["view"]
            print(f"{view['version']}: {json.dumps(move['command'])}", flush=True)
        except Refused as refusal:
            if refusal.code != "version_conflict":
                raise
            view = client.call(match)  # Something happened first: look again, and choose again.
    return view


def main() -> None:
    parser = argparse.ArgumentParser(description="Plays one match at random.")
    parser.add_argument("url", help="the server, such as http://127.0.0.1:8000")
    parser.add_argument("--game", default="plaga", help="what to play against the server's bot")
    parser.add_argument("--room", help="the code of a room to join instead")
    given = parser.parse_args()
    try:
        client = Client(given.url, "Randy")
        view = play(client, sit_down(client, given.game, given.room))
    except (Refused, ConnectionError, ValueError) as error:
        sys.exit(str(error))
    print(f"Match {view['id']} is over: {json.dumps(view['result'])}")


if __name__ == "__main__":
    main()
