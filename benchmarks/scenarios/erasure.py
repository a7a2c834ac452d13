"""A bystander plays while a player with 20,000 finished matches is erased."""

import time

from benchmarks import cloning
from benchmarks.bench import TAPETE, Bench
from benchmarks.neighbours.bystander import stand_by, standing_by
from benchmarks.neighbours.client import Client
from benchmarks.postgres import query
from benchmarks.processes import BenchmarkError
from benchmarks.results import Figures, Tally

MATCHES = 20_000
ORIGINALS = 200
SECONDS_TO_GIVE_UP = 1_800

# An erasure finds its matches by these rows, which copying a match does not make.
MENTION_THE_COPIES = """
    INSERT INTO mentions (player_id, match_id)
    SELECT player_id, match_id FROM player_matches ON CONFLICT DO NOTHING
"""
MATCHES_OF = "SELECT count(*) FROM player_matches WHERE player_id = $1"


def measure(bench: Bench) -> Figures:
    plan, tally = bench.plan, Tally()
    with bench.postgres.database() as original:
        key = bench.operator_key(TAPETE, original)
        player_id = _make_the_player(bench, original)
        [(matches,)] = query(original, MATCHES_OF, player_id)
        for _ in range(plan.runs):
            with bench.fresh(copy_of=original) as rig:
                quiet = stand_by(rig.port, plan.seconds / 2)
                with standing_by(rig.port) as seen, Client(rig.port, key) as operator:
                    seconds = _erase(operator, player_id)
                [(left,)] = query(rig.database_url, MATCHES_OF, player_id)
                if left:
                    raise BenchmarkError(f"The erasure left the player in {left} matches.")
            tally.add(
                TAPETE,
                players_matches=matches,
                erased_per_second=matches / seconds,
                quiet_move_ms=quiet.figures()["move_ms"],
                **seen.figures(),
            )
    return tally.figures


def _make_the_player(bench: Bench, url: str) -> str:
    originals = bench.plan.sized(ORIGINALS)
    with bench.serve(TAPETE, url) as rig, Client(rig.port) as player:
        player_id: str = player.ask("/v1/players/me")["id"]
        for _ in range(originals):
            player.resign_at_once()
    entries = cloning.entries_stored(url) // originals * bench.plan.sized(MATCHES)
    # Copying the copies takes far fewer rounds.
    cloning.fill(url, entries // 10)
    query(url, "DROP TABLE originals")
    cloning.fill(url, entries)
    query(url, MENTION_THE_COPIES)
    query(url, "VACUUM ANALYZE mentions")
    return player_id


def _erase(operator: Client, player_id: str) -> float:
    """Seconds until the feed tells of it, since the request may be answered sooner."""
    began = time.monotonic()
    operator.ask(f"/v1/admin/players/{player_id}", method="DELETE")
    while not operator.ask("/v1/feed?type=player_erased&wait=30")["items"]:
        if time.monotonic() > began + SECONDS_TO_GIVE_UP:
            raise BenchmarkError("The erasure did not end.")
    return time.monotonic() - began
