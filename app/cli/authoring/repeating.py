"""Whether a game plays alike in two processes, as it must for one to audit the other's match.

Python orders a set of strings differently in each process, which no check inside one can see.
"""

import json
import os
import subprocess
import sys
from typing import Any

from domain.rules import AnyGame

# A match's last hash covers all its events. The order of the moves counts too: a timeout picks one.
_PROGRAM = """
import json, random, sys, tapete
game, counts, options = json.load(sys.stdin)
for seed in range(3):
    for seats in counts:
        match = tapete.OfflineMatch(game, seats=seats, seed=seed, options=options)
        chance = random.Random(seed)
        while match.awaiting:
            seat = match.awaiting[0]
            match.step(seat, chance.choice(match.legal_moves(seat)))
        print("Played", match.view(None)["hash"])
"""


def plays_alike_elsewhere(game: AnyGame, counts: list[int], options: dict[str, Any] | None) -> bool:
    task = json.dumps([game.id, counts, options])
    return _hashes(task, "1") == _hashes(task, "2")


def _hashes(task: str, hash_seed: str) -> list[str]:
    environment = os.environ | {"PYTHONHASHSEED": hash_seed}
    command = [sys.executable, "-c", _PROGRAM]
    ran = subprocess.run(command, input=task, env=environment, capture_output=True, text=True)
    if ran.returncode:
        raise ChildProcessError(ran.stderr.strip().rpartition("\n")[2])
    return [line for line in ran.stdout.splitlines() if line.startswith("Played ")]
