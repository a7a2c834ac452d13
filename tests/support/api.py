"""A tiny client for the HTTP API.

    ana, beto = api.player("Ana"), api.player("Beto")
    match = api.started(ana, beto, game="plaga")["id"]
    update = ana.command(match, {"type": "resign"})

Named calls expect success and give the JSON. `get`, `post` and `send` give the raw response.
"""

import json
import random
from contextlib import contextmanager

import httpx

OVER = ("finished", "abandoned")


def ok(response, status=200):
    assert response.status_code == status, f"{response.status_code}: {response.text}"
    return response.json()


def problem(response):
    """`(status, code)` of an error, which must be a problem document."""
    assert response.headers["content-type"].startswith("application/problem+json"), response.text
    assert response.json()["status"] == response.status_code
    return response.status_code, response.json()["code"]


class Caller:
    """A player, or with no token a spectator."""

    def __init__(self, http, token=None, id=None, name=None):
        self.http, self.token, self.id, self.name = http, token, id, name

    @property
    def headers(self):
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    def via(self, api):
        """The same player, at another node."""
        return Caller(api.http, self.token, self.id, self.name)

    def request(self, method, path, headers=None, **details):
        return self.http.request(method, path, headers=self.headers | (headers or {}), **details)

    def get(self, path, headers=None, **query):
        return self.request("GET", path, headers, params=_given(query) or None)

    def post(self, path, body=None, headers=None):
        return self.request("POST", path, headers, json=body)

    def put(self, path, body=None, **query):
        return self.request("PUT", path, json=body, params=query)

    def send(self, match, command, key=None, **envelope):
        """`command` is a whole command, or just its type."""
        body = {"command": {"type": command} if isinstance(command, str) else command}
        headers = _given({"Idempotency-Key": key})
        return self.post(f"/v1/matches/{match}/commands", body | _given(envelope), headers)

    def command(self, match, command, **envelope):
        return ok(self.send(match, command, **envelope))

    def create(self, game="plaga", **settings):
        return ok(self.post("/v1/matches", {"game": game, **settings}), 201)

    def join(self, code, **body):
        return ok(self.post(f"/v1/rooms/{code}/join", body or None))

    def start(self, match):
        return self.command(match, "start")

    def view(self, match, **query):
        return ok(self.get(f"/v1/matches/{match}", **query))

    def log(self, match, after=0, **query):
        """Every entry after a version, however many pages that takes."""
        page = ok(self.get(f"/v1/matches/{match}/log", after=after, limit=1000, **query))
        entries = page["entries"]
        if entries and entries[-1]["version"] < page["latest_version"]:
            return entries + self.log(match, entries[-1]["version"], **query)
        return entries

    def checks(self, match):
        """The `ok` of each check in the server's verdict, by name."""
        verdict = ok(self.get(f"/v1/matches/{match}/audit"))
        return {each["name"]: each["ok"] for each in verdict["checks"]}

    def ticket(self, match, **body):
        return ok(self.post(f"/v1/matches/{match}/tickets", body), 201)["ticket"]

    @contextmanager
    def stream(self, match, last_event_id=None, **query):
        headers = self.headers
        if last_event_id is not None:
            headers["Last-Event-ID"] = str(last_event_id)
        path = f"/v1/matches/{match}/stream"
        with self.http.stream("GET", path, params=_given(query), headers=headers) as response:
            yield Stream(response)


class Stream:
    """Iterating gives updates; `messages` gives every block, comments and `retry:` too."""

    def __init__(self, response):
        self.response = response
        self.messages = self._read()

    def __iter__(self):
        return self

    def __next__(self):
        assert self.response.status_code == 200, self.response.read()
        for message in self.messages:
            if "data" in message:
                update = json.loads(message["data"])
                assert message["id"] == str(update["version"])
                return update
        raise StopIteration

    def _read(self):
        message = {}
        for line in self.response.iter_lines():
            if line:
                field, _, value = line.partition(":")
                message[field or "comment"] = value.removeprefix(" ")
            # A heartbeat and a `retry:` have no blank line after them.
            if message and (not line or field in ("", "retry")):
                yield message
                message = {}


class Api(Caller):
    """One server, seen by a spectator, who can also make players and whole matches."""

    def __init__(self, url, timeout=30):
        # The loopback needs no proxy, and loading certificates would be most of a short test.
        super().__init__(httpx.Client(base_url=url, timeout=timeout, trust_env=False, verify=False))
        self.url = url

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.http.close()

    def player(self, name="Ana"):
        made = ok(self.post("/v1/players", {"name": name}), 201)
        return Caller(self.http, made["token"], made["id"], made["name"])

    def players(self, count):
        return [
            self.player(name) for name in ("Ana", "Beto", "Caro", "Dani", "Eva", "Fito")[:count]
        ]

    def lobby(self, host, *guests, game="plaga", **settings):
        """The host's view of a new lobby, once the guests have joined."""
        created = host.create(game, **settings)
        for guest in guests:
            guest.join(created["code"])
        return host.view(created["id"])

    def started(self, host, *guests, **settings):
        return host.start(self.lobby(host, *guests, **settings)["id"])["view"]

    def play(self, match, players, seed=0, moves=10_000):
        """Makes random legal moves until the match is over, or `moves` are made.

        Waits for bots. Gives the spectator's last view.
        """
        chooser = random.Random(seed)
        by_id = {player.id: player for player in players}
        view = self.view(match)
        while moves and view["status"] not in OVER:
            assert view["status"] == "playing"
            seat = view["awaiting"][0]
            if view["seats"][seat]["bot"]:
                later = self.view(match, after=view["version"], wait=20)
                assert later["version"] > view["version"], "the bot did not move"
                view = later
                continue
            player = by_id[view["seats"][seat]["player_id"]]
            move = chooser.choice(player.view(match, seat=seat)["legal_moves"])
            view = player.command(match, move, seat=seat)["view"]
            moves -= 1
        return self.view(match)


def _given(values):
    return {name: value for name, value in values.items() if value is not None}
