"""Who sits with whom, among seeks with equal terms."""

import heapq
from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple


class Waiting(NamedTuple):
    """These sort by their place in the queue."""

    since: datetime
    seek_id: str
    player_id: str
    bots_after: int | None
    # The players whom it has blocked.
    shunned: Sequence[str] = ()


def seat(
    queue: Sequence[Waiting], seats: int, ratings: Mapping[str, float], now: datetime
) -> list[list[Waiting]]:
    """The tables to make now. The last may be short, and bots take its other seats."""
    tables, left = _full_tables(queue, seats, ratings)
    tables += _tables_round_blocks(left, seats, ratings)
    # Whoever did not ask for bots goes on waiting for people.
    willing = sorted(each for each in left if each.bots_after is not None)
    if due := [it for it in willing if it.since + timedelta(seconds=it.bots_after or 0) <= now]:
        tables.append(_company(due[0], willing, seats))
    return tables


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
                if _company(table[0], table, seats) == table:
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


def _tables_round_blocks(
    left: list[Waiting], seats: int, ratings: Mapping[str, float]
) -> list[list[Waiting]]:
    """Takes from `left` those who can meet only past a neighbour, the oldest first."""
    tables = []
    for first in sorted(left):
        if first in left:
            own = ratings.get(first.player_id, 0.0)
            nearest = sorted((abs(ratings.get(it.player_id, 0.0) - own), it) for it in left)
            if len(table := _company(first, (each for _, each in nearest), seats)) == seats:
                tables.append(table)
                left[:] = [each for each in left if each not in table]
    return tables


def _company(first: Waiting, others: Iterable[Waiting], seats: int) -> list[Waiting]:
    """`first`, and each of the others in turn for whom there is room and no block."""
    table = [first]
    for each in others:
        if len(table) < seats and not any(
            each is it or each.player_id in it.shunned or it.player_id in each.shunned
            for it in table
        ):
            table.append(each)
    return sorted(table)
