"""Many requests share a statement, and none is answered from one that was sent before it asked."""

import asyncio
import time

import pytest

from app.features.lobbies import room_codes
from app.runtime.batch_loader import BatchLoader
from app.runtime.clock import system_clock
from app.runtime.ids import new_id


class Doubler:
    def __init__(self):
        self.runs, self.may_answer = [], asyncio.Event()
        self.of = BatchLoader(self.run).of

    async def run(self, keys):
        self.runs.append(sorted(keys))
        await self.may_answer.wait()
        return {key: 2 * key for key in keys if key}

    async def until_sent(self, runs):
        while len(self.runs) < runs:
            await asyncio.sleep(0)


def test_whoever_asks_after_a_statement_was_sent_gets_another():
    async def work():
        doubler = Doubler()
        first = asyncio.gather(*map(doubler.of, (0, 1, 1, 2)))
        await doubler.until_sent(1)
        late = asyncio.create_task(doubler.of(1))
        await doubler.until_sent(2)
        doubler.may_answer.set()
        return await first, await late, doubler.runs

    assert asyncio.run(work()) == ([None, 2, 2, 4], 2, [[0, 1, 2], [1]])


def test_one_who_gives_up_takes_nobody_elses_answer_away():
    async def work():
        doubler = Doubler()
        leaving, staying = (asyncio.create_task(doubler.of(key)) for key in (1, 2))
        await doubler.until_sent(1)
        leaving.cancel()
        doubler.may_answer.set()
        return await staying

    assert asyncio.run(work()) == 4


def test_a_loop_that_is_never_idle_still_gets_its_statement_sent():
    async def work():
        doubler = Doubler()
        doubler.may_answer.set()
        asking = asyncio.create_task(doubler.of(3))
        while not asking.done():
            time.sleep(0.001)
            await asyncio.sleep(0)
        return asking.result()

    assert asyncio.run(work()) == 6


@pytest.mark.parametrize("letters", ["AB", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"])
def test_rooms_that_open_together_get_different_codes(with_database, monkeypatch, letters):
    monkeypatch.setattr(room_codes, "ascii_uppercase", letters)
    ids = [new_id() for _ in range(24)]

    async def work(database):
        halves = (room_codes.reserve(database, system_clock, ids[half::2]) for half in (0, 1))
        one, other = await asyncio.gather(*halves)
        return one | other

    codes = with_database(work)

    assert sorted(codes) == sorted(ids) and len(set(codes.values())) == len(ids)
