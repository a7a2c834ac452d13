"""How long a message takes to reach a stream on another node."""

import time
from contextlib import closing
from http.client import HTTPConnection
from statistics import median

from benchmarks.bench import TAPETE, Bench
from benchmarks.neighbours.client import HOST, Client
from benchmarks.results import Figures, Tally
from benchmarks.rig import MATCHES

MESSAGES = 100
PAUSE_SECONDS = 0.05


def measure(bench: Bench) -> Figures:
    plan, tally = bench.plan, Tally()
    for _ in range(plan.runs):
        with bench.fresh() as near, bench.serve(TAPETE, near.database_url) as far:
            quiet = _delay_ms(near.port, far.port, plan.sized(MESSAGES))
            near.warm_up(plan.sized(MATCHES), plan.seconds * 0.2)
            busy = _delay_ms(near.port, far.port, plan.sized(MESSAGES))
        tally.add(TAPETE, quiet_message_ms=quiet, busy_message_ms=busy)
    return tally.figures


def _delay_ms(near: int, far: int, count: int) -> float:
    with (
        Client(near) as speaker,
        Client(far) as hearer,
        closing(HTTPConnection(HOST, far, timeout=60)) as line,
    ):
        room = speaker.ask("/v1/matches", {"game": "plaga"})
        hearer.ask(f"/v1/rooms/{room['code']}/join", method="POST")
        bearer = {"Authorization": f"Bearer {hearer.token}"}
        line.request("GET", "/v1/players/me/stream?messages=true", headers=bearer)
        heard = (each for each in line.getresponse() if b'{"type":"message"' in each)
        delays = []
        for _ in range(count):
            time.sleep(PAUSE_SECONDS)
            began = time.perf_counter()
            speaker.ask(f"/v1/matches/{room['id']}/messages", {"text": "Wait for me"})
            next(heard)
            delays.append(time.perf_counter() - began)
    return median(delays) * 1000
