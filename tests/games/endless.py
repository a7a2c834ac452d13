"""Versions of one game, each with a call that takes too long, for a server to have installed."""

import time
from contextlib import suppress

from tests.domain.match.bidding import BIDS, bids_but, fail


def spin(*_):
    while True:
        with suppress(Exception):
            sum(range(1000))


def dawdle(draft, seat, move):
    time.sleep(0.8)
    BIDS.decide(draft, seat, move)


DECIDE = bids_but(decide=spin)
BOT = bids_but(bots={"easy": spin})
STOP = bids_but(decide=fail, stop=spin)
ASLEEP = bids_but(decide=lambda *_: time.sleep(3600))
SLOW = bids_but(decide=dawdle)
