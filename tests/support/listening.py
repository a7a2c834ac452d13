"""A socket on the loopback, served from a thread of its own."""

import asyncio
import threading
from concurrent.futures import Future
from contextlib import contextmanager


@contextmanager
def listening(handle):
    """Gives its port. Each connection goes to `await handle(reader, writer)`."""
    port, stop = Future(), threading.Event()

    async def serve():
        async with await asyncio.start_server(handle, "127.0.0.1", 0) as server:
            port.set_result(server.sockets[0].getsockname()[1])
            await asyncio.to_thread(stop.wait)
            server.close()
            for task in asyncio.all_tasks() - {asyncio.current_task()}:
                task.cancel()

    thread = threading.Thread(target=lambda: asyncio.run(serve()), daemon=True)
    thread.start()
    try:
        yield port.result(20)
    finally:
        stop.set()
        thread.join(20)
