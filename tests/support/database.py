"""Real databases for tests."""

import asyncio
import os
import secrets
import shutil
import signal
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from urllib.parse import urlsplit

import asyncpg
import psutil

from app.database.private import private_database
from app.database.private.cluster import PORT, Cluster
from app.server import schema
from tests.support import citus
from tests.support.tools import eventually

# No newer than the pg_dump of Debian 12, which refuses a later server.
IMAGE = "postgres:15-alpine"
_DISCONNECT = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = $1"


def sql(url, statement, *arguments):
    """Runs one statement, with $1, $2… for its arguments, and gives the rows."""

    async def fetch():
        connection = await asyncpg.connect(url, timeout=20)
        try:
            return await connection.fetch(statement, *arguments, timeout=60)
        finally:
            await connection.close()

    return finish(fetch())


def set_default(url, setting):
    """For every later connection to the database."""
    sql(url, f"ALTER DATABASE {urlsplit(url).path[1:]} SET {setting}")


def finish(coroutine):
    """Runs it in a thread, because the caller may already be running an event loop."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, coroutine).result()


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
    with copy_of(postgres_url, "template1") as url:
        if nodes := _nodes(postgres_url):
            citus.join_up(sql, url, nodes)
            set_default(url, f"citus.shard_count = {citus.SHARDS}")
        yield url


@contextmanager
def migrated_template(postgres_url):
    """Gives a function like `fresh_database`, whose databases are copies of a migrated one."""
    with fresh_database(postgres_url) as url:
        finish(schema.migrate(url))
        name = urlsplit(url).path[1:]
        # Nothing may be connected to a template, and Citus keeps a daemon in each database.
        for server in servers_of(postgres_url):
            sql(server, f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
            eventually(lambda server=server: not sql(server, _DISCONNECT, name))
        yield partial(copy_of, postgres_url, name)


@contextmanager
def copy_of(postgres_url, template):
    name = f"tapete_test_{secrets.token_hex(8)}"
    try:
        for server in servers_of(postgres_url):
            sql(server, f"CREATE DATABASE {name} TEMPLATE {template}")
        yield urlsplit(postgres_url)._replace(path=f"/{name}").geturl()
    finally:
        for server in servers_of(postgres_url):
            eventually(partial(_dropped, server, name))


def _dropped(server, name):
    try:
        sql(server, f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")
    except asyncpg.ObjectInUseError:
        # Citus's daemon starts anew whenever that of another node connects.
        sql(server, f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        return False
    return True


def servers_of(postgres_url):
    """The URL itself, or on Citus that of the same database on each node."""
    nodes = _nodes(postgres_url)
    return [citus.url_on(postgres_url, host, port) for host, port, _ in nodes] or [postgres_url]


@cache
def _nodes(postgres_url):
    return citus.nodes_of(sql, postgres_url)


@contextmanager
def scratch_directory():
    """Unlike `tmp_path`, it has a short name, and no closed parent."""
    with tempfile.TemporaryDirectory(prefix="tapete-test-", dir=_scratch_place()) as name:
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
    """Its database is migrated. An `empty` one has no files yet, and is not running."""
    with scratch_directory() as data_dir:
        postgres = OwnPostgres(data_dir)
        try:
            if not empty:
                files = OwnPostgres(Path(_made_data_dir().name)).files
                subprocess.run(["cp", "-Rp", files, postgres.files], check=True)
                postgres.start()
            yield postgres
        finally:
            postgres.stop()


@cache
def _made_data_dir():
    """Copying it takes a tenth of the time of making one. It is removed when the process ends."""
    made = tempfile.TemporaryDirectory(prefix="tapete-test-", dir=_scratch_place())
    with private_database(Path(made.name)) as url:
        finish(schema.migrate(url))
    return made


@cache
def _scratch_place():
    """In memory if there is room, where PostgreSQL's `fsync` costs nothing."""
    with suppress(OSError):
        if shutil.disk_usage("/dev/shm").free > 4 * 2**30:
            return "/dev/shm"
    return "/tmp"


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
