"""What a hosting service, a shared database or another kind of computer brings with it."""

import asyncio
import os
import sys
from pathlib import Path

import pytest

from app.database import private
from app.server import schema
from tests.operations.test_startup_errors import complaint
from tests.support.api import Api, ok
from tests.support.database import sql
from tests.support.server import Server, tapete
from tests.support.tools import ROOT, free_port

UNIX_ONLY = ("fcntl", "pwd", "grp", "resource", "termios", "uvloop")
# The standard library is loaded first: it asks for some of those where the platform has them.
WITHOUT_UNIX = f"""
import asyncio, getpass, pathlib, shutil, subprocess, sys
sys.modules.update(dict.fromkeys({UNIX_ONLY}))
from app.cli import main
main()
"""


def test_the_offline_commands_need_no_module_that_only_unix_has(api, tmp_path):
    ana, beto = api.players(2)
    match = api.started(ana, beto)["id"]
    ana.command(match, "resign")
    export = tmp_path / "match.json"
    export.write_bytes(api.get(f"/v1/matches/{match}/export").content)

    for arguments in (["--help"], ["verify", export], ["replay", export], ["deck", "--help"]):
        done = tapete(*arguments, command=(sys.executable, "-c", WITHOUT_UNIX))
        assert done.returncode == 0, done.stderr


def test_the_images_command_follows_database_url_and_port(database_url):
    port = free_port()
    env = {
        "DATABASE_URL": database_url,
        "PORT": port,
        "TAPETE_PORT": "tcp://127.0.0.1:1",
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "PYTHONPATH": ROOT,
    }
    with Server(command=[ROOT / "deploy/tapete.sh"], env=env) as server:
        assert server.start().port == port
        with Api(server.url) as api:
            ok(api.get("/readyz"))
            api.player()

    assert len(sql(database_url, "TABLE players")) == 1


def test_a_database_url_that_is_set_and_unused_is_warned_of(data_dir):
    env = {"DATABASE_URL": "postgres://ana:hunter2@127.0.0.1:1/cards"}

    done = tapete("migrate", "--data-dir", data_dir, env=env)

    assert done.returncode == 0
    assert '--database-url "$DATABASE_URL"' in done.stderr and "hunter2" not in done.stderr


def test_no_private_database_is_made_unasked_on_a_hosting_service(scratch, monkeypatch):
    monkeypatch.setattr(private, "default_data_dir", lambda: scratch)
    env = {"DATABASE_URL": "postgres://ana:hunter2@127.0.0.1:1/cards", "PORT": "8080"}

    line = complaint("migrate", TAPETE_DATA_DIR=None, **env)

    assert '--database-url "$DATABASE_URL"' in line and "hunter2" not in line
    assert list(scratch.iterdir()) == []


def test_variables_for_another_database_do_not_reach_the_private_one(data_dir):
    env = {
        "PGSSLMODE": "verify-full",
        "PGCHANNELBINDING": "require",
        "PGSERVICE": "cards",
        "PGHOSTADDR": "127.0.0.1",
        "PGREQUIREAUTH": "scram-sha-256",
        "PGTARGETSESSIONATTRS": "standby",
        "PGOPTIONS": "-c default_transaction_read_only=on",
    }

    with (
        Server("--data-dir", data_dir, "--workers", 2, env=env) as server,
        Api(server.start().url) as api,
    ):
        ok(api.get("/readyz"))
        api.player()


@pytest.mark.parametrize("theirs", ["0001", "3f2a9c1b7d44"])
def test_another_applications_alembic_version_is_left_alone(empty_database, theirs):
    sql(empty_database, "CREATE TABLE alembic_version (version_num varchar(32) PRIMARY KEY)")
    sql(empty_database, "INSERT INTO alembic_version VALUES ($1)", theirs)

    for _ in range(2):
        asyncio.run(schema.migrate(empty_database))

    asyncio.run(schema.require_current(empty_database))
    assert [row[0] for row in sql(empty_database, "TABLE alembic_version")] == [theirs]
