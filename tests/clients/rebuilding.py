"""The JavaScript library's `rebuild`, held to the server's own views."""

import subprocess
from functools import cache
from pathlib import Path

import msgspec

from domain.match.entries import seen_by
from domain.match.views import view
from tests.support.tools import node

NOT_IN_THE_LOG = ("code", "legal_moves", "forms", "words")


@cache
def _process():
    """It ends with its input, when the tests do."""
    script = Path(__file__).with_suffix(".mjs")
    return subprocess.Popen([*node(), script], stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def rebuilt(entries, you):
    _process().stdin.write(msgspec.json.encode({"entries": entries, "you": you}) + b"\n")
    _process().stdin.flush()
    return msgspec.json.decode(_process().stdout.readline())


def in_the_log(served):
    served = msgspec.json.decode(msgspec.json.encode(served))
    tableless = {} if served["game"] in ("plaga", "cazador") else {"table": None}
    return {name: each for name, each in served.items() if name not in NOT_IN_THE_LOG} | tableless


def assert_rebuilds(steps):
    """At every version, for every seat and a spectator."""
    for seat in (None, *range(len(steps[-1].match.seats))):
        views = rebuilt([seen_by(entry, seat) for entry, _ in steps], seat)
        for each, (_, match) in zip(views, steps, strict=True):
            assert each == in_the_log(
                view(match, seat if seat in range(len(match.seats)) else None)
            )
