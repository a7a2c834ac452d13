"""Versions of one game, each with a call that takes too long, for a server to have installed."""

import sys
import time
from contextlib import suppress

from tests.domain.match.bidding import BIDS, bids_but, fail


def spin(*_):
    while True:
        with suppress(Exception):
            sum(range(1000))


def spin_briefly(*_):
    """Only DECIDE is held to the real limit, since each such call burns a core until then."""
    sys.modules["app.runtime.watchdog"].MOST_CPU_SECONDS = 0.3
    spin()


def dawdle(draft, seat, move):
    time.sleep(0.8)
    BIDS.decide(draft, seat, move)


DECIDE = bids_but(decide=spin)
BOT = bids_but(bots={"easy": spin_briefly})
STOP = bids_but(decide=fail, stop=spin_briefly)
ASLEEP = bids_but(decide=lambda *_: time.sleep(3600))
SLOW = bids_but(decide=dawdle)
