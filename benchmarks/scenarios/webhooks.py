"""A bystander plays while 25 live and 25 dead webhooks each have 200 items waiting."""

import time

from benchmarks.bench import Bench, in_turns
from benchmarks.neighbours.bystander import stand_by, standing_by
from benchmarks.neighbours.client import HOST, Client
from benchmarks.processes import BenchmarkError
from benchmarks.results import Figures, Tally
from benchmarks.rig import Rig

LIVE = DEAD = 25
# Each makes two items: its start and its end.
MATCHES = 100
SECONDS_TO_GIVE_UP = 600


def measure(bench: Bench) -> Figures:
    plan, tally = bench.plan, Tally()
    live, dead, matches = map(plan.sized, (LIVE, DEAD, MATCHES))
    items = 2 * matches
    for side in in_turns(plan.our_sides, plan.runs):
        with bench.fresh(side) as rig:
            key = bench.operator_key(side, rig.database_url)
            with Client(rig.port) as player:
                for _ in range(matches):
                    player.resign_at_once()
            ports = rig.call("openReceivers", live=live, dead=dead)
            quiet = stand_by(rig.port, plan.seconds / 2)
            with standing_by(rig.port) as seen, Client(rig.port, key) as operator:
                began = time.monotonic()
                for port in ports:
                    hook = {"url": f"http://{HOST}:{port}/", "after": 0}
                    operator.ask("/v1/admin/webhooks", hook)
                _await_delivery(rig, items)
                seconds = time.monotonic() - began
        tally.add(
            side,
            items=items,
            deliveries_per_second=live * items / seconds,
            quiet_move_ms=quiet.figures()["move_ms"],
            **seen.figures(),
        )
    return tally.figures


def _await_delivery(rig: Rig, items: int) -> None:
    give_up = time.monotonic() + SECONDS_TO_GIVE_UP
    while (fewest := rig.call("fewestReceived")) < items:
        if time.monotonic() > give_up:
            raise BenchmarkError(f"A live webhook got only {fewest} of {items} items.")
        time.sleep(0.05)
