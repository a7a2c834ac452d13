"""uvicorn's server and its supervisor. This and `http_protocol.py` are why its version is capped.

Its settings cannot say when its workers are ready, tell a dead worker from a slow one, or give a
worker a number and a connection that another has accepted.
"""

import asyncio
import signal
import socket
import time
from functools import partial

import uvicorn
from uvicorn.config import STARTUP_FAILURE
from uvicorn.supervisors.multiprocess import Multiprocess, Process

from app.runtime.logs import log
from app.runtime.settings import StartupError
from app.server.connections import warn_of_few_descriptors
from app.server.homes import Homes

# A node exits within five seconds, even if a worker hangs.
_SECONDS_TO_STOP = 4.5


class AnnouncingServer(uvicorn.Server):
    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        _announce(sockets or [])


class Supervisor(Multiprocess):
    def __init__(self, config: uvicorn.Config, sockets: list[socket.socket], homes: Homes) -> None:
        on_hangup = signal.getsignal(signal.SIGHUP)
        super().__init__(config, sockets)
        # These signals would start and stop workers with no regard to their numbers.
        signal.signal(signal.SIGHUP, on_hangup)
        for each in (signal.SIGTTIN, signal.SIGTTOU):
            signal.signal(each, lambda *_: None)
        self._homes = homes

    def init_processes(self) -> None:
        self.processes = [self._start(number) for number in range(self.processes_num)]
        if not all(worker.wait_until_ready(60) for worker in self.processes):
            self.terminate_all()
            self.join_all()
            raise StartupError("A worker could not start; the lines above say why.")
        _announce(self.sockets)

    def keep_subprocess_alive(self) -> None:
        for number, worker in enumerate(self.processes):
            if self.should_exit.is_set() or worker.is_alive(self.config.timeout_worker_healthcheck):
                continue
            worker.kill()
            worker.join()
            log.warning("worker_lost", exit_code=worker.exitcode)
            if worker.exitcode == STARTUP_FAILURE:
                self.should_exit.set()
            else:
                self.processes[number] = self._start(number)

    def terminate_all(self) -> None:
        # Or the kernel would go on accepting connections, which no worker would answer.
        for listener in self.sockets:
            listener.close()
        super().terminate_all()

    def join_all(self) -> None:
        until = time.monotonic() + _SECONDS_TO_STOP
        for worker in self.processes:
            worker.process.join(max(until - time.monotonic(), 0))
            worker.process.kill()
        super().join_all()

    def _start(self, number: int) -> Process:
        worker = _Worker(self.config, self.sockets, self._homes, number)
        worker.start()
        # While we hold its end of the pipe, a worker that dies when asked seems only to be slow.
        worker.child_conn.close()
        return worker


class _Worker(Process):
    def __init__(
        self, config: uvicorn.Config, sockets: list[socket.socket], homes: Homes, number: int
    ) -> None:
        super().__init__(config, sockets)
        self._server = _HomeServer(config, homes, number)


class _HomeServer(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, homes: Homes, number: int) -> None:
        super().__init__(config)
        self._homes, self._number = homes, number

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._homes.open(self._number, self._adopt)

    async def on_tick(self, counter: int) -> bool:
        if self.lifespan.state["is_ready"]():
            self._homes.beat()
        return await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._homes.close()
        await super().shutdown(sockets)

    def _adopt(self, connection: socket.socket, data: bytes) -> None:
        protocol = partial(
            self.config.http_protocol_class,  # type: ignore[call-arg]
            handed=data,
            config=self.config,
            server_state=self.server_state,
            app_state=self.lifespan.state,
        )
        loop = asyncio.get_running_loop()
        task = loop.create_task(loop.connect_accepted_socket(protocol, connection))
        self.server_state.tasks.add(task)  # type: ignore[arg-type]
        task.add_done_callback(self.server_state.tasks.discard)


def _announce(sockets: list[socket.socket]) -> None:
    warn_of_few_descriptors()
    for listener in sockets:
        host, port = listener.getsockname()[:2]
        address = f"[{host}]" if ":" in host else host
        print(f"Tapete is serving at http://{address}:{port}", flush=True)
        console = f"The console is at http://{address}:{port}/admin."
        print(f"{console} `tapete operator-key` gives a key for it.", flush=True)
