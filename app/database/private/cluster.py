"""Creates, starts and stops one PostgreSQL. Callers take turns: see `sharing`."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from app.database.private.binaries import find_binaries
from app.database.private.directory import Directory
from app.runtime.settings import StartupError

NAME = "tapete"  # of the role and of the database
PORT = 5432  # Only a part of the socket's name: nothing listens on the network.
# Every PostgreSQL process inherits this lock, so it is free exactly when they are all gone.
# A process id cannot tell that: it lingers as a zombie, and is reused after a reboot.
ALIVE = "alive.lock"
LOG = "postgres.log"
LARGEST_LOG = 10_000_000
SECONDS_TO_START = 120  # Recovery after a crash may have a long journal to replay.
SECONDS_TO_STOP = 10


class Cluster:
    def __init__(self, data_dir: Path) -> None:
        self.directory = Directory(data_dir)
        self._files = self.directory.path / "cluster"
        self._socket = self.directory.sockets / f".s.PGSQL.{PORT}"
        self._child: subprocess.Popen[bytes] | None = None

    @property
    def url(self) -> str:
        return f"postgresql://{NAME}@/{NAME}?host={self.directory.sockets}&port={PORT}"

    @property
    def pid(self) -> int | None:
        """Of the latest postmaster that any command launched."""
        with self.directory.open(ALIVE) as file:
            recorded = os.read(file, 20)
        return int(recorded) if recorded.isdigit() else None

    def is_alive(self) -> bool:
        if self._child is not None:
            self._child.poll()  # Reaps it.
        return self.directory.is_locked(ALIVE)

    def create(self) -> None:
        """Unless it is there. It is built aside, so an interrupted attempt counts for nothing."""
        if self._files.exists():
            return
        binaries = find_binaries(self.directory.account)
        draft = self._files.with_name("draft")
        with self.directory.lock(ALIVE) as alive, self.directory.entrance() as (way, doors):
            if draft.exists():
                shutil.rmtree(draft)
            where = ["-D", str(way / draft.name)]
            initdb = f"-U {NAME} --auth=trust --encoding=UTF8 --locale=C --data-checksums".split()
            single = ["-c", "exit_on_error=on", "postgres"]
            for program, arguments, script in (
                ("initdb", [*where, *initdb], ""),
                ("postgres", ["--single", *where, *single], f"CREATE DATABASE {NAME}"),
            ):
                done = self.directory.account.run(
                    [binaries / program, *arguments], input=script, pass_fds=[alive, *doors]
                )
                if done.returncode != 0:
                    raise StartupError(f"PostgreSQL could not be set up: {_cause(done.stderr)}")
            draft.rename(self._files)
            _sync(self.directory.path)

    def start(self) -> None:
        """Returns once it takes connections, whoever launched it."""
        self.directory.prepare_sockets()
        self._wait(lambda: self._answers() or not self.is_alive(), SECONDS_TO_START)
        if not self.is_alive():
            self._launch()
            self._wait(lambda: self._answers() or not self.is_alive(), SECONDS_TO_START)
        if not self._answers():
            log = self.directory.path / LOG
            cause = _cause(log.read_text(errors="replace").rpartition("starting PostgreSQL")[2])
            raise StartupError(f"PostgreSQL did not start: {cause} (see {str(log)!r})")

    def stop(self) -> None:
        # The first asks for a checkpoint. The second leaves the work to the next start.
        for request in (signal.SIGINT, signal.SIGQUIT):
            if self.is_alive() and (pid := self.pid):
                with suppress(ProcessLookupError):
                    os.kill(pid, request)
                self._wait(lambda: not self.is_alive(), SECONDS_TO_STOP)
        if self._child is not None and not self.is_alive():
            self._child.wait()
        self.directory.clear_sockets()

    def _launch(self) -> None:
        major = int((self._files / "PG_VERSION").read_text())
        postgres = find_binaries(self.directory.account, major) / "postgres"
        self._clear_remains()
        settings = {
            "listen_addresses": "",
            "port": PORT,
            "unix_socket_directories": self.directory.sockets,
            "unix_socket_permissions": "0700",
            "fsync": "on",
            "synchronous_commit": "on",
            "max_connections": 300,
        }
        if sys.platform == "darwin":
            # There, a plain fsync leaves the data in the drive's cache.
            settings["wal_sync_method"] = "fsync_writethrough"
        flags = [f"--{name}={value}" for name, value in settings.items()]
        with (
            self.directory.lock(ALIVE) as alive,
            self.directory.open(LOG, os.O_APPEND) as log,
            self.directory.entrance() as (way, doors),
        ):
            os.ftruncate(alive, 0)
            self._child = self.directory.account.launch(
                [postgres, "-D", way / self._files.name, *flags],
                stdout=log,
                stderr=log,
                pass_fds=[alive, *doors],
            )
            os.write(alive, str(self._child.pid).encode())

    def _clear_remains(self) -> None:
        # Only of a postmaster that we launched. One started by hand is PostgreSQL's to judge.
        if self._pid_file()[:1] == [str(self.pid)]:
            (self._files / "postmaster.pid").unlink()
            Path(f"{self._socket}.lock").unlink(missing_ok=True)
        log = self.directory.path / LOG
        if log.exists() and log.stat().st_size > LARGEST_LOG:
            log.replace(f"{log}.old")

    def _pid_file(self) -> list[str]:
        try:
            return (self._files / "postmaster.pid").read_text(errors="replace").split()
        except FileNotFoundError:
            return []

    def _answers(self) -> bool:
        with socket.socket(socket.AF_UNIX) as probe:
            probe.settimeout(1)
            return probe.connect_ex(str(self._socket)) == 0 and self._pid_file()[-1:] == ["ready"]

    @staticmethod
    def _wait(is_so: Callable[[], bool], seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while not is_so() and time.monotonic() < deadline:
            time.sleep(0.02)


def _cause(output: str) -> str:
    complaints = re.findall(r"(?:FATAL|PANIC|error): +(.+)", output)
    lines: list[str] = complaints or output.strip().splitlines() or ["it gave no reason"]
    return lines[-1]


def _sync(directory: Path) -> None:
    file = os.open(directory, os.O_RDONLY)
    try:
        os.fsync(file)
    finally:
        os.close(file)
