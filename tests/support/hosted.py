"""What hosting services put round PostgreSQL: a pooler, and a synchronous standby."""

import shutil
import socket
import subprocess
from contextlib import ExitStack, contextmanager
from urllib.parse import parse_qsl, urlsplit

from app.database.private.account import Account
from tests.support.database import postgres_of_its_own, scratch_directory, sql
from tests.support.tools import eventually, free_port, require


class Pooler:
    """PgBouncer, before a database that asks for no password on its socket."""

    def __init__(self, directory, database_url, settings):
        self._account, self._file = Account.owning(), directory / "pgbouncer.ini"
        self._account.give(directory)
        self._port, self._process = free_port(), None
        self._settings = {
            "listen_addr": "127.0.0.1",
            "listen_port": self._port,
            "unix_socket_dir": "",
            "auth_type": "any",
            "pool_mode": "transaction",
            "server_login_retry": 0.1,
        } | settings
        self.url = f"postgresql://tapete@127.0.0.1:{self._port}/tapete"
        self.start(database_url)

    def start(self, database_url):
        parts = urlsplit(database_url)
        target = f"host={dict(parse_qsl(parts.query))['host']} dbname={parts.path[1:]} user=tapete"
        lines = ["[databases]", f"tapete = {target}", "[pgbouncer]"]
        lines += [f"{name} = {value}" for name, value in self._settings.items()]
        self._file.write_text("\n".join(lines))
        self._account.give(self._file)
        command = [require("pgbouncer"), self._file]
        self._process = self._account.launch(command, stderr=subprocess.DEVNULL)
        eventually(self._listens)

    def kill(self):
        self._process.kill()
        self._process.wait()

    def _listens(self):
        assert self._process.poll() is None, "PgBouncer did not start"
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self._port)) == 0


@contextmanager
def pooler_before(database_url, **settings):
    with scratch_directory() as directory:
        pooler = Pooler(directory, database_url, settings)
        try:
            yield pooler
        finally:
            pooler.kill()


class Pair:
    """A primary whose every commit waits for its standby. `url` names both."""

    def __init__(self, primary, standby):
        self.primary, self.standby = primary, standby
        self.url = f"postgresql://tapete@/tapete?host={primary.host},{standby.host}&port=5432"
        for setting in (
            "synchronous_standby_names = 'standby'",
            "wal_retrieve_retry_interval = '50ms'",
            "wal_keep_size = '64MB'",
            "max_wal_size = '128MB'",
        ):
            sql(primary.url, f"ALTER SYSTEM SET {setting}")
        sql(primary.url, "SELECT pg_reload_conf()")
        self.copy_to_standby()
        self.start_standby()

    def promote(self):
        """Until `start_standby`, the new primary's commits wait."""
        self.primary, self.standby = self.standby, self.primary
        assert sql(self.primary.url, "SELECT pg_promote()")[0][0]

    def copy_to_standby(self):
        self.standby.stop()
        shutil.rmtree(self.standby.files, ignore_errors=True)
        source = f"{self.primary.url}&application_name=standby"
        copy = [require("pg_basebackup"), "-d", source, "-D", self.standby.files]
        done = Account.owning(self.primary.files).run([*copy, "-R", "--no-sync", "-c", "fast"])
        assert done.returncode == 0, done.stderr

    def start_standby(self):
        self.standby.start()
        in_step = "SELECT FROM pg_stat_replication WHERE sync_state = 'sync'"
        eventually(lambda: sql(self.primary.url, in_step) != [])


@contextmanager
def replicated_postgres():
    with ExitStack() as stack:
        primary = stack.enter_context(postgres_of_its_own())
        yield Pair(primary, stack.enter_context(postgres_of_its_own(empty=True)))
