"""Clients that play through several nodes, retry whatever fails, and note all they are told."""

import asyncio
import json
import random
from collections import Counter, defaultdict
from itertools import count, cycle

import httpx

from tests.support.api import OVER

TURN_SECONDS = 2
# Clocks and bots at some tables, so that the server's own moves meet the faults too.
TABLES = [
    {"game": "plaga", "humans": 3},
    {"game": "cazador", "humans": 2, "turn_seconds": TURN_SECONDS},
    {"game": "plaga", "humans": 2, "bots": 1, "turn_seconds": TURN_SECONDS},
    {"game": "cazador", "humans": 1, "bots": 1},
]
MOST_TRIES = 1500


class Crowd:
    def __init__(self, urls, seed, proxy=None):
        self.urls, self._proxy = urls, proxy
        # The matches whose every request goes through the proxy, and so to their home.
        self.proxied = set()
        self.in_play = []
        self.random = random.Random(seed)
        self.winding_up = False
        self.counts = Counter()
        # By match: the version of each acknowledged key; every (version, hash) shown to anyone.
        self.acknowledged = defaultdict(dict)
        self.shown = defaultdict(set)
        # (match, token, entries) for each stream, across its reconnections.
        self.streams = []
        self._keys, self._halves = count(), cycle((True, False))

    async def play(self):
        limits = httpx.Limits(max_connections=None)
        client = httpx.AsyncClient(timeout=30, limits=limits, trust_env=False, verify=False)
        async with client as self.http, asyncio.TaskGroup() as self.tasks:
            for table in TABLES:
                self.tasks.create_task(self._keep_playing(**table))

    async def _keep_playing(self, game, humans, bots=0, turn_seconds=None):
        tokens = [
            (await self._request("POST", "/v1/players", body={"name": "Ana"})).json()["token"]
            for _ in range(humans)
        ]
        while not self.winding_up:
            settings = {"game": game, "turn_seconds": turn_seconds}
            key = f"create-{next(self._keys)}"
            lobby = (await self._request("POST", "/v1/matches", tokens[0], settings, key)).json()
            match = lobby["id"]
            self._note(lobby)
            if self._proxy and next(self._halves):
                self.proxied.add(match)
            self.acknowledged[match][key] = 1
            for token in tokens[1:]:
                joined = await self._request("POST", f"/v1/rooms/{lobby['code']}/join", token)
                self._note(joined.json())
            for token in [*tokens, None]:
                self.tasks.create_task(self._follow(match, token))
            for command in ["add_bot"] * bots + ["start"]:
                await self._command(match, tokens[0], {"command": {"type": command}})
            self.in_play.append(match)
            await self._play_out(match, tokens)
            self.in_play.remove(match)
            self.counts["matches"] += 1

    async def _play_out(self, match, tokens):
        view = await self._view(match, None)
        while view["status"] not in OVER:
            seat = view["awaiting"][0]
            if seat >= len(tokens):
                view = await self._view(match, None, f"?after={view['version']}&wait=5")
                continue
            view = await self._view(match, tokens[seat])
            if view["legal_moves"]:
                move = self.random.choice(view["legal_moves"])
                command = {"type": "resign"} if self.winding_up else move
                body = {"command": command, "expected_version": view["version"]}
                view = await self._command(match, tokens[seat], body) or view

    async def _view(self, match, token, query=""):
        seen = max(version for version, _ in self.shown[match])
        view = (await self._request("GET", f"/v1/matches/{match}{query}", token)).json()
        assert view["version"] >= seen, f"a node went back from {seen} to {view['version']}"
        return self._note(view)

    async def _command(self, match, token, body):
        key = f"command-{next(self._keys)}"
        answer = await self._request("POST", f"/v1/matches/{match}/commands", token, body, key)
        if answer.status_code == 409:
            assert answer.json()["code"] == "version_conflict", answer.text
            return None
        self.counts["commands acknowledged"] += 1
        self.acknowledged[match][key] = answer.json()["version"]
        return self._note(answer.json()["view"])

    def _url(self, path):
        match = path.removeprefix("/v1/matches/")[:36]
        return (self._proxy if match in self.proxied else self.random.choice(self.urls)) + path

    def _note(self, view):
        self.shown[view["id"]].add((view["version"], view["hash"]))
        return view

    async def _request(self, method, path, token=None, body=None, key=None):
        """Repeats the very same request, at any node, until it gets a definite answer."""
        headers = _authorized(token) | ({"Idempotency-Key": key} if key else {})
        for _ in range(MOST_TRIES):
            try:
                url = self._url(path)
                answer = await self.http.request(method, url, headers=headers, json=body)
                if answer.status_code != 503:
                    assert answer.status_code in (200, 201, 409), answer.text
                    return answer
            except httpx.TransportError:
                pass
            self.counts["requests repeated"] += 1
            await asyncio.sleep(0.05)
        raise AssertionError(f"no answer to {method} {path}")

    async def _follow(self, match, token):
        entries = []
        self.streams.append((match, token, entries))
        for _ in range(MOST_TRIES):
            last = entries[-1]["version"] if entries else 0
            headers = _authorized(token) | {"Last-Event-ID": str(last)}
            url = self._url(f"/v1/matches/{match}/stream")
            try:
                async with self.http.stream("GET", url, headers=headers) as answer:
                    if answer.status_code == 204:
                        return
                    assert answer.status_code == 200, await answer.aread()
                    async for line in answer.aiter_lines():
                        if line.startswith("data: "):
                            update = json.loads(line.removeprefix("data: "))
                            entries.append(update["entry"])
                            self._note(update["view"])
            except httpx.TransportError:
                self.counts["streams broken"] += 1
            await asyncio.sleep(0.1)
        raise AssertionError("a stream never came to its end")


def _authorized(token):
    return {"Authorization": f"Bearer {token}"} if token else {}
