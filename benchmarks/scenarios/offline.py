"""How many PLAGA moves offline play makes in a CPU second, with no server and no views."""

import time
from random import Random

from benchmarks.bench import Bench
from benchmarks.results import Figures, Tally
from tapete import OfflineMatch

SEATS = (2, 4)
MATCHES = 300


def measure(bench: Bench) -> Figures:
    tally = Tally()
    for _ in range(bench.plan.runs):
        for seats in SEATS:
            tally.add(seats, moves_per_cpu_second=speed(seats, bench.plan.sized(MATCHES)))
    return tally.figures


def speed(seats: int, matches: int) -> float:
    """Counts all that a random player needs: the deal, the legal moves as JSON, and the step."""
    random, moves = Random(1), 0
    OfflineMatch("plaga")  # The first one loads the games.
    began = time.process_time()
    for seed in range(matches):
        match = OfflineMatch("plaga", seats=seats, seed=seed)
        while match.awaiting:
            seat = match.awaiting[0]
            match.step(seat, random.choice(match.legal_moves(seat)))
            moves += 1
    return moves / (time.process_time() - began)
