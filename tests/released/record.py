"""How `kept/` was made: `python -m tests.released.record TREE`, with a release's files in TREE."""

import gzip
import json
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from tests.released.exchanges import KEPT, ask
from tests.released.scenes import Scenes
from tests.support.api import OVER, Api, ok
from tests.support.database import any_postgres, fresh_database, scratch_directory
from tests.support.server import Server
from tests.support.tools import require

# The release's `tapete`, with its clock set to the first argument.
IN_THE_FUTURE = """
import functools, sys
from datetime import UTC, datetime
from app.cli import main
from app.server import run

ahead = datetime.fromisoformat(sys.argv.pop(1)) - datetime.now(UTC)
run.build_app = functools.partial(run.build_app, clock=lambda: datetime.now(UTC) + ahead)
main()
"""


@contextmanager
def release(tree, database_url, time, *flags):
    command = (sys.executable, "-B", "-c", IN_THE_FUTURE, time)
    with (
        Server(*flags, database_url=database_url, command=command, cwd=tree) as server,
        Api(server.start().url) as api,
    ):
        yield api


def get(topic, caller, url, headers=None, **details):
    headers = caller.headers | (headers or {})
    return topic, {"method": "GET", "url": url, "headers": headers, **details}


def about_a_match(api, people, match):
    view, url = api.view(match), f"/v1/matches/{match}"
    version, over = view["version"], view["status"] in OVER
    recent = max(version - 2, 0)
    seats = [(people[s["player_id"]], s["seat"]) for s in view["seats"] if s["player_id"]]
    yield get("views", api, url)
    for caller, seat in seats:
        yield get("views", caller, f"{url}?seat={seat}")
    host, seat = seats[0]
    for old in sorted({1, (version + 1) // 2}):
        yield get("old versions", host, f"{url}?version={old}")
    yield get("logs", api, f"{url}/log?after={recent}")
    yield get("logs", host, f"{url}/log?seat={seat}&limit=30")
    yield get("transcripts", host, f"{url}/transcript?lang=es")
    resume = {"Last-Event-ID": str(recent)}
    count = None if over else version - recent
    yield get("streams", host, f"{url}/stream?seat={seat}", resume, messages=count)
    if over:
        yield get("streams", api, f"{url}/stream?after={version}")
    yield get("receipts", api, f"{url}/receipt")
    yield get("receipts", api, f"{url}/receipt?version=1")
    yield get("exports", api, f"{url}/export")
    yield get("verdicts", api, f"{url}/audit")
    yield get("rematches", host, f"{url}/rematch")


def pages(caller, url):
    yield get("lists", caller, url)
    cursor = ok(caller.get(url))["next"]
    while cursor:
        yield get("lists", caller, f"{url}&cursor={cursor}")
        cursor = ok(caller.get(f"{url}&cursor={cursor}"))["next"]


def questions(api, scenes):
    people = {caller.id: caller for caller in scenes.people}
    for match in scenes.matches.values():
        yield from about_a_match(api, people, match)
    for query in ("limit=2", "status=lobby", "game=cazador"):
        yield from pages(api, f"/v1/matches?{query}")
    for query in ("limit=5", "my_turn=true", "status=finished&game=plaga"):
        yield from pages(scenes.people[0], f"/v1/players/me/matches?{query}")
    for code in scenes.codes:
        yield get("rooms", api, f"/v1/rooms/{code}")
    for caller in scenes.people:
        yield get("players", caller, "/v1/players/me")
    yield get("players", api, "/v1/players/me", {"Authorization": f"Bearer {scenes.revoked}"})
    for name in ("plaga in play", "cazador in play"):
        url = f"/v1/matches/{scenes.matches[name]}/stream?ticket={scenes.ticket}"
        yield get("tickets", api, url, messages=1)
    yield get("keys", api, "/v1/keys")
    for request in scenes.keyed:
        yield "idempotency keys", request


def dump(database_url):
    command = [require("pg_dump"), "--no-owner", "--no-privileges", database_url]
    text = subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout
    # Comments name the machine's build, and an older psql does not know `\restrict`.
    return re.sub(r"^(--.*|\\(un)?restrict .*|)\n", "", text, flags=re.MULTILINE)


def record(tree):
    with any_postgres() as postgres, fresh_database(postgres) as url, scratch_directory() as folder:
        key = folder / "key.pem"
        as_pem = Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()
        key.write_bytes(Ed25519PrivateKey.generate().private_bytes(*as_pem))
        with release(tree, url, "2200-01-01T09:00Z", "--signing-key-file", key) as api:
            scenes = Scenes(api)
            scenes.morning()
        with release(tree, url, "2200-01-01T12:00Z") as api:
            scenes.noon(api)
            exchanges = [
                {"topic": topic, "request": request, "answer": ask(api.http, **request)}
                for topic, request in questions(api, scenes)
            ]
        (KEPT / "dump.sql").write_text(dump(url), "utf-8")
    lines = (json.dumps(each, separators=(",", ":")) + "\n" for each in exchanges)
    (KEPT / "exchanges.jsonl").write_text("".join(lines))
    (KEPT / "cast.json").write_text(json.dumps(scenes.cast(), indent=2) + "\n")
    for file in (tree / "openapi/openapi.json", tree / "examples/check-export.mjs"):
        (KEPT / f"{file.name}.gz").write_bytes(gzip.compress(file.read_bytes(), mtime=0))


if __name__ == "__main__":
    record(Path(sys.argv[1]))
