"""A bystander plays, with default limits, while one address does each careless thing in turn."""

import asyncio
import json
import multiprocessing
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any, NamedTuple

from benchmarks.bench import SECONDS_TO_START, TAPETE, TAPETE_COMMAND, Bench
from benchmarks.neighbours import nuisances
from benchmarks.neighbours.bystander import Experience, stand_by
from benchmarks.neighbours.client import Client
from benchmarks.neighbours.nuisances import Scene
from benchmarks.postgres import query
from benchmarks.processes import Child, cpu_seconds, resident_bytes, running
from benchmarks.results import Figures, Tally

ENTRIES = 10_000
RESCUE_MOVES = 700
REFUSALS_TIMED = 20
# 1,024 descriptors, and 700 MB of address space.
CAPPED = ("sh", "-c", 'ulimit -n 1024 && ulimit -v 683593 && exec "$@"', "sh")
_ARRANGED = "SELECT count(*) FROM entries WHERE version = 1 AND entries.by = 'server'"
STATS = ("pina", "aguante", "puteada", "calentura", "coma_alcoholico")


async def _nothing(_: Scene) -> None:
    await asyncio.Event().wait()


class Nuisance(NamedTuple):
    during: Callable[[Scene], Awaitable[None]] = _nothing
    before: Callable[[Scene], None] | None = None


NUISANCES = {
    "quiet": Nuisance(),
    "pipelining": Nuisance(nuisances.pipelining),
    "junk": Nuisance(nuisances.junk),
    "exports": Nuisance(nuisances.reading("export", 100)),
    "audits": Nuisance(nuisances.reading("audit", 100)),
    "transcripts": Nuisance(nuisances.reading("transcript", 100)),
    "catch-ups": Nuisance(nuisances.reading("stream?after=0", 400)),
    "rescues": Nuisance(nuisances.unread_rescues),
    "idle-connections": Nuisance(nuisances.idle_connections),
    "bots": Nuisance(before=nuisances.leave_to_bots),
    "clocks": Nuisance(before=nuisances.set_clocks),
    "long-matches": Nuisance(nuisances.long_matches_in_turn),
    "seeks": Nuisance(nuisances.fickle_seeks),
    "tournaments": Nuisance(before=nuisances.absent_round_robins),
}


def measure(bench: Bench) -> Figures:
    """Each nuisance has a node of its own, on a copy of one database."""
    tally = Tally()
    with bench.postgres.database() as original:
        prepared = _prepare(bench, original)
        for _ in range(bench.plan.runs):
            for name, nuisance in NUISANCES.items():
                with bench.postgres.database(original) as url, _node(bench, url) as (server, port):
                    scene = replace(prepared, port=port)
                    measures = asyncio.run(_endure(bench, server, scene, nuisance))
                    measures["arranged_matches"] = query(url, _ARRANGED)[0][0]
                    if name == "junk":
                        measures["refusal_cpu_ms"] = asyncio.run(_dearest_refusal(server, scene))
                log = (bench.scratch / "neighbours.log").read_bytes()
                tally.add(name, **measures, server_errors=log.count(b'"status":500'))
    return tally.figures


async def _endure(
    bench: Bench, server: Child, scene: Scene, nuisance: Nuisance
) -> dict[str, float]:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as apart:
        apart.submit(Experience).result()  # Its process is slow to start.
        if nuisance.before:
            nuisance.before(scene)
        standing = apart.submit(stand_by, scene.port, bench.plan.seconds)
        bother, peak = asyncio.ensure_future(nuisance.during(scene)), 0
        while not standing.done():
            await asyncio.sleep(0.1)
            peak = max(peak, resident_bytes(server.pid))
    seen = standing.result()
    bother.cancel()
    with suppress(asyncio.CancelledError):
        await bother
    return seen.figures() | {"megabytes": peak / 1e6}


async def _dearest_refusal(server: Child, scene: Scene) -> float:
    """Milliseconds of the server's CPU."""
    costs = []
    for body in nuisances.JUNK:
        before = cpu_seconds(server.pid)
        for _ in range(REFUSALS_TIMED):
            assert b" 400 " in await nuisances.ask(scene, nuisances.post_player(body))
        costs.append((cpu_seconds(server.pid) - before) / REFUSALS_TIMED)
    return max(costs) * 1000


@contextmanager
def _node(bench: Bench, url: str) -> Iterator[tuple[Child, int]]:
    command = [*CAPPED, *TAPETE_COMMAND, "serve", "--port", "0", "--database-url", url]
    with running(TAPETE, command, bench.scratch / "neighbours.log") as server:
        yield server, int(server.read_line(SECONDS_TO_START).rpartition(b":")[2])


def _prepare(bench: Bench, url: str) -> Scene:
    sized, export, long_matches = bench.plan.sized, bench.scratch / "long.json", []
    with bench.serve(TAPETE, url) as rig:
        for _ in range(2):
            rig.call("exportMatch", entries=max(sized(ENTRIES), 16), file=str(export))
            long_matches.append(f"/v1/matches/{json.loads(export.read_bytes())['match_id']}")
        with Client(rig.port) as client:
            path, view = client.alone(game="cazador", options={"deck": _rescues()})
            for _ in range(sized(RESCUE_MOVES)):
                if view["result"]:
                    break
                seat = view["awaiting"][0]
                moves = client.ask(f"{path}?seat={seat}")["legal_moves"]
                unspent = next(move for move in moves if move["type"] != "cazador.use")
                view = client.command(path, unspent, seat)
            assert client.token
            return Scene(0, sized, long_matches, path, client.token)


def _rescues() -> dict[str, Any]:
    """The largest legal deck. While its cards are not played, its lists of moves grow and grow."""
    characters = [
        {"id": f"c{n:039}", "name": f"Figura {n}", "nature": "humano"}
        | {stat: 1 + (n + place) % 6 for place, stat in enumerate(STATS)}
        for n in range(200)
    ]
    functions = [{"effect": "rescue"}] * 2
    cards = [{"id": f"r{n:039}", "name": f"Rescate {n}", "functions": functions} for n in range(64)]
    return {"name": "Rescates", "characters": characters, "rompepelotas": cards}
