"""Real databases for tests."""

import asyncio
import os
import secrets
import signal
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import asyncpg
import psutil

from app.database.private import private_database
from app.database.private.cluster import PORT, Cluster
from tests.support import citus
from tests.support.tools import eventually

# No newer than the pg_dump of Debian 12, which refuses a later server.
IMAGE = "postgres:15-alpine"


def sql(url, statement, *arguments):
    """Runs one statement, with $1, $2… for its arguments, and gives the rows."""

    async def fetch():
        connection = await asyncpg.connect(url, timeout=20)
        try:
            return await connection.fetch(statement, *arguments, timeout=60)
        finally:
            await connection.close()

    # In a thread, because the caller may already be running an event loop.
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, fetch()).result()


@contextmanager
def any_postgres():
    """The URL of a PostgreSQL in which databases may be created."""
    if url := os.environ.get("TAPETE_TEST_DATABASE_URL"):
        yield url
    elif _docker_answers():
        from testcontainers.postgres import PostgresContainer

        container = PostgresContainer(IMAGE, driver=None).with_command("-c max_connections=300")
        with container:
            yield container.get_connection_url()
    else:
        with scratch_directory() as data_dir, private_database(data_dir) as url:
            yield url


@contextmanager
def fresh_database(postgres_url):
    """The URL of a new, empty database, dropped afterwards."""
    name = f"tapete_test_{secrets.token_hex(8)}"
    url, nodes = urlsplit(postgres_url)._replace(path=f"/{name}").geturl(), _nodes(postgres_url)
    servers = [citus.url_on(postgres_url, *node[:2]) for node in nodes] or [postgres_url]
    try:
        for server in servers:
            sql(server, f"CREATE DATABASE {name}")
        if nodes:
            citus.join_up(sql, url, nodes)
        yield url
    finally:
        for server in servers:
            sql(server, f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")


@cache
def _nodes(postgres_url):
    return citus.nodes_of(sql, postgres_url)


@contextmanager
def scratch_directory():
    """Unlike `tmp_path`, it has a short name, and no closed parent."""
    with tempfile.TemporaryDirectory(prefix="tapete-test-", dir="/tmp") as name:
        yield Path(name)


class OwnPostgres:
    """A PostgreSQL for one test to mistreat. Nothing restarts it but `start`."""

    def __init__(self, data_dir):
        self._cluster = Cluster(data_dir)
        self._frozen = []
        self.url = self._cluster.url
        self.host = self._cluster.directory.sockets
        self.files = self._cluster.directory.path / "cluster"
        self.socket = self._cluster.directory.sockets / f".s.PGSQL.{PORT}"

    def create(self):
        self._cluster.create()

    def start(self):
        self._cluster.start()

    def stop(self):
        self.thaw()
        self._cluster.stop()

    def crash(self):
        """SIGKILL for every one of its processes."""
        self.freeze()
        self._signal_the_frozen(signal.SIGKILL)
        eventually(lambda: not self._cluster.is_alive())

    def freeze(self):
        """It hangs instead of refusing, until `thaw`."""
        if self._cluster.is_alive():
            postmaster = psutil.Process(self._cluster.pid)
            postmaster.suspend()  # First, so that it forks no more.
            eventually(lambda: postmaster.status() == psutil.STATUS_STOPPED)
            self._frozen = [postmaster, *postmaster.children()]
            _signal(self._frozen, signal.SIGSTOP)

    def thaw(self):
        self._signal_the_frozen(signal.SIGCONT)

    def _signal_the_frozen(self, number):
        _signal(self._frozen, number)
        self._frozen = []


@contextmanager
def postgres_of_its_own(empty=False):
    """An `empty` one has no files yet, and is not running."""
    with scratch_directory() as data_dir:
        postgres = OwnPostgres(data_dir)
        try:
            if not empty:
                postgres.create()
                postgres.start()
            yield postgres
        finally:
            postgres.stop()


def _signal(processes, number):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)


def _docker_answers():
    import docker

    try:
        return docker.from_env(timeout=3).ping()
    except (docker.errors.DockerException, OSError):
        return False
