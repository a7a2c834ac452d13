"""Makes Tapete's chance follow from the running test's seed. No served node can be made to.

Python imports this file at start-up in each process that has its folder on `PYTHONPATH`. It
changes a module only once the program imports it, so that a command loads no more than it would.
"""

import fcntl
import gc
import json
import os
import sys
from importlib.machinery import PathFinder
from pathlib import Path
from random import Random
from types import SimpleNamespace

# Names a file with the seed, and how many draws of each kind all the test's processes have made.
STATE = "TEST_CHANCE_FILE"


def draw(kind):
    if STATE not in os.environ:
        return Random()  # A script has borrowed the tests' helpers.
    with Path(os.environ[STATE]).open("r+") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        state = json.load(file)
        state[kind] = state.get(kind, 0) + 1
        file.seek(0)
        json.dump(state, file)
    return Random(f"{state['seed']} {kind} {state[kind]}")


def _seed_matches(lobbies):
    lobbies.secrets = SimpleNamespace(token_bytes=lambda size: draw("match").randbytes(size))


def _seed_bots(bots):
    # By position, since the bots of all matches share one `Random`, in whatever order they move.
    act = bots.bot_act
    bots.bot_act = lambda match, at, _: act(
        match, at, Random(f"{match.settings.commitment} {match.version}")
    )


def _seed_entropy(seating):
    seating.secrets = SimpleNamespace(token_hex=lambda size: draw("entropy").randbytes(size).hex())


CHANGES = {
    "app.features.lobbies.lobbies": _seed_matches,
    "app.features.matches.bots": _seed_bots,
    "tapete._client.seating": _seed_entropy,
}


class _Finder:
    @staticmethod
    def find_spec(name, path, target=None):
        if name in CHANGES and (spec := PathFinder.find_spec(name, path)):
            load = spec.loader.exec_module
            spec.loader.exec_module = lambda module: (load(module), CHANGES[name](module))
            return spec
        return None


# As a node sets it. By default, collections are a good part of every import and short run.
gc.set_threshold(50_000)
sys.meta_path.insert(0, _Finder)
for _name in CHANGES.keys() & sys.modules.keys():
    CHANGES[_name](sys.modules[_name])
