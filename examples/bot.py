"""A bot that plays any number of matches at random, and reads nothing but its own stream.

    python examples/bot.py http://127.0.0.1:8000 --game cazador --matches 20  # against the server
    python examples/bot.py http://127.0.0.1:8000 --room KQZT                  # in your room

It needs only the standard library. Restart the server while it plays, and it carries on.
"""

import argparse
import json
import random
import secrets
import sys
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import suppress
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import Request, urlopen

# A stream that is well says something every 10 seconds.
SILENT_SECONDS = 30
TRIES = 12


class Refused(Exception):
    def __init__(self, problem: dict[str, Any]) -> None:
        super().__init__(problem["detail"])
        self.code = problem["code"]


class Client:
    def __init__(self, url: str, name: str) -> None:
        self.url, self.headers = url.rstrip("/"), {"Content-Type": "application/json"}
        self.headers["Authorization"] = "Bearer " + self.post("players", {"name": name})["token"]

    def post(self, path: str, body: object) -> Any:
        """Every try has the same key, so a request whose answer was lost does not count twice."""
        headers = self.headers | {"Idempotency-Key": str(uuid.uuid4())}
        return self.retrying(Request(f"{self.url}/v1/{path}", json.dumps(body).encode(), headers))

    def messages(self) -> Iterator[Any]:
        """Opens the stream again whenever it ends, from the last message that came whole."""
        headers = dict(self.headers)
        while True:
            request = Request(f"{self.url}/v1/players/me/stream", None, headers)
            fields: dict[str, str] = {}
            with self.retrying(request, lambda it: it) as stream, suppress(OSError, HTTPException):
                for line in stream:
                    if line != b"\n":
                        name, _, fields[name] = line.decode(errors="replace").partition(":")
                    elif data := fields.pop("data", None):
                        headers["Last-Event-ID"] = fields["id"].strip()
                        yield json.loads(data)
            time.sleep(int(fields.get("retry", 500)) / 1000)

    def retrying(self, request: Request, read: Callable[[Any], Any] = json.load) -> Any:
        for tries in range(TRIES):
            pause = min(0.1 * 2**tries, 5) * random.uniform(1, 1.5)
            try:
                return read(urlopen(request, timeout=SILENT_SECONDS))
            except HTTPError as error:
                if error.code not in (408, 429, 502, 503, 504):
                    raise Refused(json.load(error)) from None
                pause = float(error.headers.get("Retry-After", pause))
            except (OSError, HTTPException):
                pass
            time.sleep(pause)
        raise ConnectionError(f"{self.url} does not answer.")


def sit_down(client: Client, game: str, room: str | None) -> str:
    # With fresh random text of ours in it, the server cannot choose the deal.
    luck = {"entropy": secrets.token_hex(16)}
    if room:
        return str(client.post(f"rooms/{quote(room, safe='')}/join", luck)["id"])
    match = str(client.post("matches", {"game": game})["id"])
    commands = f"matches/{match}/commands"
    version = client.post(commands, {"command": {"type": "add_bot"}})["version"]
    client.post(commands, {"command": {"type": "start"} | luck, "expected_version": version})
    return match


def play(client: Client, matches: list[str]) -> None:
    # The version of our last move in each. The stream may still bring views from before it.
    playing = dict.fromkeys(matches, 0)
    for message in client.messages():
        if message["type"] != "match" or (view := message["view"])["id"] not in playing:
            continue
        match = view["id"]
        if view["result"] or view["you"] is None:
            print(f"Match {match} is over: {json.dumps(view['result'])}", flush=True)
            del playing[match]
        elif view["you"] in view["awaiting"] and view["version"] >= playing[match]:
            playing[match] = move(client, view)
        if not playing:
            return


def move(client: Client, view: Any) -> int:
    body = {"command": random.choice(view["legal_moves"]), "expected_version": view["version"]}
    try:
        version = client.post(f"matches/{view['id']}/commands", body)["version"]
    except Refused as refusal:
        if refusal.code != "version_conflict":
            raise
        return 0  # Something happened first, and the stream will bring it.
    print(f"{version}: {json.dumps(body['command'])}", flush=True)
    return int(version)


def main() -> None:
    parser = argparse.ArgumentParser(description="Plays matches at random.")
    parser.add_argument("url", help="the server, such as http://127.0.0.1:8000")
    parser.add_argument("--game", default="plaga", help="what to play against the server's bot")
    parser.add_argument("--matches", type=int, default=1, help="how many to play at once")
    parser.add_argument("--room", help="the code of a room to join instead")
    given = parser.parse_args()
    try:
        client = Client(given.url, "Randy")
        count = 1 if given.room else max(given.matches, 1)
        play(client, [sit_down(client, given.game, given.room) for _ in range(count)])
    except (Refused, ConnectionError, ValueError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
