"""Receives a webhook, and prints what a club's chat bot would say.

    pip install standardwebhooks
    WEBHOOK_SECRET=whsec_… python examples/webhook_receiver.py 9000

The secret is in the answer to `POST /v1/admin/webhooks {"url": "http://127.0.0.1:9000/"}`.
"""

import os
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import Any

from standardwebhooks import Webhook, WebhookVerificationError

LARGEST_BODY = 2**20


def announcement(item: Any) -> str | None:
    if not (match := item["match"]):
        return None
    names = {seat["seat"]: seat["name"] for seat in match["seats"]}
    if item["type"] == "match_started":
        return f"{' and '.join(names.values())} are playing {match['game']}."
    if item["type"] == "invited":
        # A bot of your own would look the id up among its users.
        return f"Player {item['player_id']}, you are invited to play {match['game']}."
    if item["type"] == "turn_waiting":
        waited = [each for each in match["seats"] if each["player_id"] == item["player_id"]]
        return f"{waited[0]['name']}, it is your turn." if waited else None
    if item["type"] == "match_ended" and (winners := match["result"]["winners"]):
        return f"{' and '.join(names[seat] for seat in winners)} won at {match['game']}."
    return None


class Receiver(BaseHTTPRequestHandler):
    timeout = 10
    # Items come in order, so a repeat is always of the last. Store this beside what you do for it.
    last_id = ""

    def do_POST(self) -> None:
        try:
            body = self.rfile.read(min(abs(int(self.headers["Content-Length"] or 0)), LARGEST_BODY))
            item = Webhook(os.environ["WEBHOOK_SECRET"]).verify(body, dict(self.headers))
        except (WebhookVerificationError, ValueError):
            self.send_error(401)
            return
        if self.headers["webhook-id"] != Receiver.last_id and (text := announcement(item)):
            print(text, flush=True)
        Receiver.last_id = self.headers["webhook-id"]
        self.send_response(204)
        self.end_headers()


if __name__ == "__main__":
    if len(sys.argv) != 2 or "WEBHOOK_SECRET" not in os.environ:
        sys.exit(__doc__)
    with HTTPServer(("127.0.0.1", int(sys.argv[1])), Receiver) as server:
        server.serve_forever()
