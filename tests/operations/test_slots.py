import asyncio

from app.database.pool import Priority, Slots


def test_reads_leave_a_connection_for_moves_and_a_waiting_move_goes_before_them():
    async def scene():
        slots, served = Slots(4), []

        async def take(name, priority):
            await slots.take(priority)
            served.append(name)

        asked = [(f"read {n}", Priority.OTHER) for n in range(5)]
        asked += [(f"move {n}", Priority.MOVE) for n in range(2)]
        tasks = [asyncio.create_task(take(*each)) for each in asked]
        await asyncio.sleep(0)
        assert served == ["read 0", "read 1", "read 2", "move 0"]

        tasks[3].cancel()
        for _ in range(3):
            slots.give_back()
        await asyncio.wait(tasks)
        assert served[4:] == ["move 1", "read 4"]

    asyncio.run(scene())
