"""Who sits with whom, among seeks with equal terms."""

import heapq
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple


class Waiting(NamedTuple):
    """These sort by their place in the queue."""

    since: datetime
    seek_id: str
    player_id: str
    bots_after: int | None


def seat(
    queue: Sequence[Waiting], seats: int, ratings: Mapping[str, float], now: datetime
) -> list[list[Waiting]]:
    """The tables to make now. The last may be short, and bots take its other seats."""
    tables, left = _full_tables(queue, seats, ratings)
    # Whoever did not ask for bots goes on waiting for people.
    bots_due = {
        each: each.since + timedelta(seconds=each.bots_after)
        for each in left
        if each.bots_after is not None
    }
    return [*tables, sorted(bots_due)] if any(at <= now for at in bots_due.values()) else tables


def _full_tables(
    queue: Sequence[Waiting], seats: int, ratings: Mapping[str, float]
) -> tuple[list[list[Waiting]], list[Waiting]]:
    """Takes the table whose ratings are nearest, again and again. Of equal ones, the oldest."""
    # The nearest are neighbours in this order, so only runs of it need to be compared.
    left = sorted((ratings.get(each.player_id, 0.0), each) for each in queue)
    runs: list[tuple[float, list[Waiting], list[tuple[float, Waiting]]]] = []

    def consider(starts: range) -> None:
        for start in starts:
            if start >= 0 and len(run := left[start : start + seats]) == seats:
                table = sorted(each for _, each in run)
                heapq.heappush(runs, (run[-1][0] - run[0][0], table, run))

    consider(range(len(left)))
    tables = []
    while runs:
        _, table, run = heapq.heappop(runs)
        start = bisect_left(left, run[0])
        if left[start : start + seats] == run:
            tables.append(table)
            del left[start : start + seats]
            consider(range(start - seats + 1, start))
    return tables, [each for _, each in left]
