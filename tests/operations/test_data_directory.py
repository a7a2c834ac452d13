"""Where the private PostgreSQL lives, and who can get at it."""

import os
import shutil
import stat
from pathlib import Path

import pytest

from app.cli.common import reach_database
from app.database.private import default_data_dir, private_database
from app.database.private.directory import Directory
from app.runtime.settings import StartupError
from tests.operations.holder import Holder, postmaster
from tests.support.database import sql
from tests.support.server import environment

IS_ROOT = os.geteuid() == 0


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def show(url, setting):
    return sql(url, f"SHOW {setting}")[0][0]


def test_it_is_durable_closed_to_others_and_utf8_whatever_the_environment(scratch):
    data_dir = scratch / "data"
    strange = environment(LC_ALL="xx_XX.ISO-8859-1", PGPORT=1, PGDATA="/nowhere", TMPDIR="/nowhere")
    scratch.chmod(0o755)

    with Holder(data_dir, env=strange, umask=0) as holder:
        assert show(holder.url, "fsync") == show(holder.url, "synchronous_commit") == "on"
        assert show(holder.url, "server_encoding") == "UTF8"
        assert show(holder.url, "listen_addresses") == ""
        assert postmaster(data_dir).uids().real != 0
        reachable = [data_dir, data_dir / "postgres", *(data_dir / "postgres").iterdir()]
        assert [path for path in reachable if mode(path) & 0o077] == []


def test_a_relative_long_and_odd_path_under_a_closed_parent_works(scratch):
    relative = Path("-año 'a' \"b\" $c,d%20&e?#\n", "x" * 200)
    assert mode(scratch) == 0o700

    with Holder(relative, cwd=scratch) as holder, Holder(scratch / relative) as other:
        assert other.url == holder.url
        sockets = Path(show(holder.url, "unix_socket_directories"))
        assert mode(sockets) == 0o700

    assert mode(scratch) == 0o700
    assert postmaster(scratch / relative) is None
    assert not sockets.exists()


def test_an_ordinary_user_gets_one_in_the_usual_place_and_root_can_use_it_too(scratch):
    user = "nobody" if IS_ROOT else ""
    if IS_ROOT:
        shutil.chown(scratch, user)
    home = environment(HOME=scratch, XDG_DATA_HOME="")

    with Holder(user=user, env=home) as holder:
        sql(holder.url, "CREATE TABLE mine ()")
    [data_dir] = scratch.glob("*/*/tapete")
    with Holder(data_dir) as holder:
        assert sql(holder.url, "SELECT FROM mine") == []

    assert {path.stat().st_uid for path in data_dir.rglob("*")} == {scratch.stat().st_uid}


def test_roots_usual_place_is_outside_its_home(monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 0)

    assert not default_data_dir().is_relative_to(Path("~root").expanduser())


def test_a_directory_with_other_uses_keeps_its_owner_and_mode(scratch):
    (scratch / "notes.txt").touch()
    scratch.chmod(0o755)

    directory = Directory(scratch)

    assert (mode(scratch), scratch.stat().st_uid) == (0o755, os.geteuid())
    assert mode(directory.path) == 0o700


def test_a_command_that_only_reads_makes_no_database_in_a_mistyped_directory(scratch):
    with (
        pytest.raises(StartupError, match=r"no database in .*typo"),
        reach_database(None, scratch / "typo", create=False),
    ):
        pass

    assert list(scratch.iterdir()) == []


def test_data_of_another_major_version_is_left_alone_and_named(scratch):
    cluster = Directory(scratch).path / "cluster"
    cluster.mkdir()
    (cluster / "PG_VERSION").write_text("99\n")

    with pytest.raises(StartupError, match="needs PostgreSQL 99"), private_database(scratch):
        pass

    assert [path.name for path in cluster.iterdir()] == ["PG_VERSION"]


def test_when_postgres_refuses_to_start_its_reason_is_given(data_dir):
    settings = data_dir / "postgres/cluster/postgresql.auto.conf"
    settings.write_text("shared_buffers = 'plenty'\n")

    with pytest.raises(StartupError, match="contains errors"), private_database(data_dir):
        pass
