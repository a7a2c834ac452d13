"""How `kept/*-2.*` were made: `python -m tests.released.record_2 TREE`, with 1970438 in TREE."""

import json
import re
import subprocess
import sys
from pathlib import Path

from tests.competition.helpers import Cup, matches_counted, ratings_of
from tests.feed.helpers import WEBHOOKS, Receiver, items, latest
from tests.released.fixtures import KEPT
from tests.support.api import OVER, Api, Caller, ok
from tests.support.database import any_postgres, fresh_database
from tests.support.server import Server, tapete
from tests.support.tools import eventually, require

# The release's `tapete`, in the year 2200.
IN_THE_FUTURE = """
import functools, socket
from datetime import UTC, datetime
from app.cli import main
from app.server import run

socket.gethostname = lambda: "node"
ahead = datetime(2200, 1, 1, tzinfo=UTC) - datetime.now(UTC)
run.Node = functools.partial(run.Node, clock=lambda: datetime.now(UTC) + ahead)
main()
"""


def rooms(api, operator, people):
    ana, beto, caro, *_ = people
    found = {"lobby": api.lobby(ana, caro, public=True)["id"]}
    for game in ("plaga", "cazador"):
        lobby = ana.create(game, turn_seconds=3600)
        beto.join(lobby["code"], entropy="dados de Beto")
        ana.command(lobby["id"], {"type": "start", "entropy": "¡suerte!"}, expected_version=2)
        found[f"{game} in play"] = api.play(lobby["id"], people, moves=4)["id"]
    found["finished"] = api.play(api.started(ana, beto, game="cazador")["id"], people)["id"]
    found["rematch"] = ok(ana.post(f"/v1/matches/{found['finished']}/rematch"))["id"]
    found["abandoned"] = caro.command(caro.create()["id"], "leave")["view"]["id"]
    found["invitation"] = ana.create(invite=[beto.id, caro.id])["id"]
    ok(beto.post(f"/v1/matches/{found['invitation']}/join", {"entropy": "voy"}))

    found["voided in play"] = api.started(beto, caro, public=True)["id"]
    void(operator, found["voided in play"])
    fito = api.player("Fito")
    found["with an erased player"] = api.started(ana, fito, caro, public=True)["id"]
    assert fito.request("DELETE", "/v1/players/me").status_code == 204
    return found


def void(operator, match):
    ok(operator.post(f"/v1/admin/matches/{match}/void", {"reason": "Two seats, one person."}))


def rated(people):
    """A match of them all, from seeks."""
    for each in people:
        seek = {"game": "plaga", "seats": len(people), "turn_seconds": 86400}
        ok(each.post("/v1/seeks", seek), 201)

    def invited():
        found = ok(people[0].get("/v1/players/me/invitations"))["items"]
        return [each["id"] for each in found if each["rated"]]

    [match] = eventually(invited)
    for each in people:
        ok(each.post(f"/v1/matches/{match}/join", {"entropy": each.name}))
    return match


def ratings(operator, people):
    ana, beto, caro, *_ = people
    found = {}
    for name, table in {
        "rated, for two": [ana, beto],
        "rated, for five": people,
        "rated, and voided after its end": [ana, caro],
    }.items():
        found[name] = rated(table)
        for each in table[1:]:
            each.command(found[name], "resign")
    eventually(lambda: matches_counted(ana) == [3])
    void(operator, found["rated, and voided after its end"])
    eventually(lambda: matches_counted(ana) == [2])
    return found | {"rated, in play": rated([beto, caro])}


def tournaments(operator, people):
    over = Cup(operator, *people[:2], name="Final").start()
    [match] = over.round(1, 1)
    over.begin(match)[0].command(match["id"], "resign")
    over.finished()
    going = Cup(people[0], *people[1:], name="Liga", game="cazador").start()
    first, second = going.round(1, 2)
    going.begin(first)[1].command(first["id"], "resign")
    going.begin(second)
    eventually(lambda: sum(going.points().values()) == 1)
    return {"finished": over.read(), "in play": going.read()}


def scenes(api, key, receiver):
    operator, people = Caller(api.http, key), api.players(5)
    ana, eva = people[0], people[-1]
    webhook = ok(operator.post(WEBHOOKS, {"url": receiver.url}), 201)
    matches = rooms(api, operator, people) | ratings(operator, people)
    cups = tournaments(operator, people)
    seek = ok(eva.post("/v1/seeks", {"game": "cazador", "seats": 2, "turn_seconds": 86400}), 201)
    receiver.got(latest(operator))
    eventually(lambda: matches_counted(ana) == [3])
    views = {name: api.view(match) for name, match in matches.items()}
    return {
        "players": {p.name: {"id": p.id, "name": p.name, "token": p.token} for p in people},
        "operator_key": key,
        "recovery_code": ok(ana.post("/v1/players/me/recovery-code"), 201)["code"],
        "ticket": ana.ticket(matches["plaga in play"]),
        "webhook": webhook,
        "seek": seek,
        "tournaments": cups,
        "ratings": {p.name: ratings_of(p) for p in people},
        "feed": [{**each, "match": None} for each in items(operator)],
        "matches": matches,
        "ended": [name for name, view in views.items() if view["status"] in OVER],
        "receipts": {n: ok(api.get(f"/v1/matches/{m}/receipt")) for n, m in matches.items()},
        "export": ok(api.get(f"/v1/matches/{matches['rated, for five']}/export")),
    }


def dump(database_url):
    command = [require("pg_dump"), "--no-owner", "--no-privileges", database_url]
    text = subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout
    # Comments name the machine's build, and an older psql does not know `\restrict`.
    return re.sub(r"^(--.*|\\(un)?restrict .*|)\n", "", text, flags=re.MULTILINE)


def record(tree):
    command = (sys.executable, "-B", "-c", IN_THE_FUTURE)
    with any_postgres() as postgres, fresh_database(postgres) as url, Receiver() as receiver:
        key = tapete("operator-key", "--database-url", url, cwd=tree).stdout.strip()
        with Server(database_url=url, command=command, cwd=tree) as server:
            cast = scenes(Api(server.start().url), key, receiver)
        (KEPT / "dump-2.sql").write_text(dump(url), "utf-8")
    (KEPT / "cast-2.json").write_text(json.dumps(cast, indent=1) + "\n")


if __name__ == "__main__":
    record(Path(sys.argv[1]))
