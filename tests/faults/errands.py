"""Work for the jobs while things fail: seeks, tournaments, ratings and erasures."""

import hashlib
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import httpx

from tests.competition.helpers import TERMS
from tests.support.database import sql
from tests.support.tools import eventually

SEEK = {"game": "cazador", "seats": 2, "turn_seconds": 86_400}
ME = "/v1/players/me"


class Errands:
    def __init__(self, urls, http):
        self.done, self.winding_up = [], threading.Event()
        self._urls, self._http = urls, http

    def run(self):
        while not self.winding_up.wait(0.5):
            self.done.append(self._one())

    def _one(self):
        gone, stays = players = [
            self._ask("POST", "/v1/players", body={"name": "Eva"}) for _ in "ab"
        ]
        cup = "/v1/tournaments/" + self._ask("POST", "/v1/tournaments", stays, TERMS)["id"]
        for each in players:
            self._ask("POST", f"{cup}/entries", each)
            self._ask("POST", "/v1/seeks", each, SEEK)
        self._ask("POST", f"{cup}/start", stays)

        def invitations():
            found = self._ask("GET", f"{ME}/invitations", stays)["items"]
            return len(found) == 2 and found

        [sought] = [each["id"] for each in eventually(invitations, 90) if each["rated"]]
        for each in players:
            self._ask("POST", f"/v1/matches/{sought}/join", each)
        self._ask("DELETE", ME, gone)
        return gone["id"], stays, cup

    def broken_promises(self, url):
        """Each errand has its effects once, and then no job is left."""
        self.winding_up.set()
        self.finished.result()
        hashes = "SELECT FROM feed WHERE player_hash = $1"
        unfinished = "SELECT kind, last_error FROM jobs WHERE since IS NOT NULL OR failures > 0"

        def effects(gone, stays, cup):
            tournament = self._ask("GET", cup)
            return (
                len(sql(url, hashes, hashlib.sha256(gone.encode()).hexdigest())),
                len(self._ask("GET", f"{ME}/matches", stays)["items"]),
                [
                    each["matches"]
                    for each in self._ask("GET", f"/v1/players/{stays['id']}")["ratings"]
                ],
                (tournament["status"], [each["points"] for each in tournament["standings"]]),
            )

        def amiss():
            found = {each[0]: effects(*each) for each in self.done}
            wanted = (1, 1, [1], ("finished", [1, 0]))
            return {
                "errands gone wrong": [each for each in found.items() if each[1] != wanted],
                "jobs left": sql(url, unfinished),
            }

        with suppress(AssertionError):
            eventually(lambda: not any(amiss().values()), 45)
            return {"errands gone wrong": [], "jobs left": []}
        return amiss()

    def _ask(self, method, path, player=None, body=None):
        """Repeats the very same request, at any node, until it gets a definite answer."""
        headers = {"Idempotency-Key": "once"}
        headers |= {"Authorization": f"Bearer {player['token']}"} if player else {}
        for _ in range(1500):
            with suppress(httpx.TransportError):
                url = random.choice(self._urls) + path
                answer = self._http.request(method, url, headers=headers, json=body)
                if answer.status_code != 503:
                    # The repeat of an erasure, or of a start.
                    assert answer.is_success or answer.status_code in (401, 409), answer.text
                    return answer.content and answer.json()
            time.sleep(0.05)
        raise AssertionError(f"no answer to {method} {path}")


@contextmanager
def errands(urls):
    client = httpx.Client(timeout=30, trust_env=False, verify=False)
    with client as http, ThreadPoolExecutor(1) as pool:
        running = Errands(urls, http)
        running.finished = pool.submit(running.run)
        try:
            yield running
        finally:
            running.winding_up.set()
