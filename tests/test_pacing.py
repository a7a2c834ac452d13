import asyncio
from functools import partial

import pytest

from app.runtime import pacing
from app.runtime.pacing import Lane


def test_a_lane_with_one_job_does_not_wait_for_all_of_anothers():
    async def order():
        done = []
        jobs = [Lane("greedy").run(partial(done.append, n)) for n in range(50)]
        await asyncio.gather(*jobs, Lane("modest").run(partial(done.append, "modest")))
        return done

    assert asyncio.run(order()) == [0, "modest", *range(1, 50)]


def test_work_that_is_cancelled_is_never_done_and_a_failure_harms_only_itself():
    async def outcome():
        lane, done = Lane("one"), []
        lane.run(partial(done.append, "cancelled")).cancel()
        with pytest.raises(ZeroDivisionError):
            await lane.run(lambda: 1 / 0)
        await lane.run(partial(done.append, "wanted"))
        return done

    assert asyncio.run(outcome()) == ["wanted"]


def test_the_loop_runs_between_slices_and_rests_longer_while_people_play(monkeypatch):
    now, rests, sleep = [0.0], [], asyncio.sleep

    async def rest(seconds):
        rests.append(seconds)
        await sleep(0)

    def steps():
        for _ in range(3):
            now[0] += 1
            pacing.give_way()
            yield

    monkeypatch.setattr(pacing, "perf_counter", lambda: now[0])
    monkeypatch.setattr(asyncio, "sleep", rest)

    async def batches():
        return [len(batch) async for batch in Lane("one").batches(steps())]

    assert asyncio.run(batches()) == [1, 1, 1]
    assert rests[:3] == [2, 2, 2]


def test_long_queries_run_one_at_a_time_and_one_may_be_part_of_another():
    async def order():
        done = []

        async def read(name):
            async with pacing.long_query():
                done.append(name)
                await asyncio.sleep(0)
                async with pacing.long_query():
                    done.append(name)

        await asyncio.gather(read("first"), read("second"))
        return done

    assert asyncio.run(order()) == ["first", "first", "second", "second"]


@pytest.mark.parametrize(("playing", "spacing"), [(False, 0.003), (True, 0.006)])
def test_the_steps_of_jobs_start_one_at_a_time(monkeypatch, playing, spacing):
    now, sleep = [0.0], asyncio.sleep

    async def rest(seconds):
        now[0] += max(seconds, 0)
        await sleep(0)

    monkeypatch.setattr(pacing, "perf_counter", lambda: now[0])
    monkeypatch.setattr(asyncio, "sleep", rest)

    async def step():
        await pacing.take_turn()
        return now[0]

    async def starts():
        if playing:
            pacing.give_way()
        return await asyncio.gather(*(step() for _ in range(4)))

    assert asyncio.run(starts()) == pytest.approx([n * spacing for n in range(4)])
