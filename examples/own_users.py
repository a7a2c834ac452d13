"""A site that sends its signed-in users to the browser client, each as its own player.

    tapete serve --signup closed
    OPERATOR_KEY=$(tapete operator-key) python examples/own_users.py http://127.0.0.1:8000

Then open the address that it prints, as `ana` or `beto`, with the password `demo`. It needs only
the standard library. The key never leaves this process: the browser gets a code that works once.
"""

import argparse
import base64
import json
import os
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

# These two stand for your own users, and for the column where you keep each one's player id.
USERS = {"ana": "Ana", "beto": "Beto"}
PLAYER_IDS: dict[str, str] = {}


def post(url: str, body: object = None) -> Any:
    headers = {"Authorization": f"Bearer {os.environ['OPERATOR_KEY']}"}
    with urlopen(Request(url, json.dumps(body or {}).encode(), headers), timeout=10) as answer:
        return json.load(answer)


def address_for(server: str, user_id: str, name: str) -> str:
    """Where to send a browser, so that it becomes this user's player."""
    if user_id not in PLAYER_IDS:
        player = post(f"{server}/v1/admin/players", {"name": name, "external_id": user_id})
        PLAYER_IDS[user_id] = player["id"]
    try:
        link = post(f"{server}/v1/admin/players/{PLAYER_IDS[user_id]}/links")
    except HTTPError as error:
        if json.load(error)["code"] != "player_not_found":
            raise
        # The player has erased itself, and the user starts afresh.
        del PLAYER_IDS[user_id]
        return address_for(server, user_id, name)
    # After the `#`, the code is sent to no server, and so is in no log.
    return f"{server}/#/link/{link['code']}"


def signed_in_user(authorization: str | None) -> str | None:
    """Stands for your own sign-in."""
    for user_id in USERS:
        if authorization == "Basic " + base64.b64encode(f"{user_id}:demo".encode()).decode():
            return user_id
    return None


class Site(BaseHTTPRequestHandler):
    tapete = ""

    def do_GET(self) -> None:
        if user_id := signed_in_user(self.headers["Authorization"]):
            address = address_for(self.tapete, user_id, USERS[user_id])
            self.send_response(303)
            self.send_header("Location", address)
        else:
            self.send_response(401)
            self.send_header("WWW-Authenticate", 'Basic realm="The club"')
        self.send_header("Cache-Control", "no-store")
        self.end_headers()


def main() -> None:
    parser = argparse.ArgumentParser(description="Hands a site's users to Tapete's client.")
    parser.add_argument("server", help="Tapete's address")
    parser.add_argument("--port", type=int, default=9000)
    arguments = parser.parse_args()
    if not os.environ.get("OPERATOR_KEY"):
        parser.error("set OPERATOR_KEY to a key from `tapete operator-key`")
    Site.tapete = arguments.server.rstrip("/")
    site = ThreadingHTTPServer(("127.0.0.1", arguments.port), Site)
    print(f"http://127.0.0.1:{site.server_port}/", flush=True)
    site.serve_forever()


if __name__ == "__main__":
    main()
