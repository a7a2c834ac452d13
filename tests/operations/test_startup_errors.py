"""Whatever stops Tapete from starting is one clear line, never a traceback."""

import socket

import pytest
from click.testing import CliRunner

from app.cli import main
from tests.operations.holder import postmaster
from tests.support.server import tapete
from tests.support.tools import free_port


def one_line(status, stderr):
    assert status == 1, stderr
    [line] = stderr.splitlines()
    assert line.startswith("Error: ")
    return line


def complaint(*arguments, **env):
    """In this process, for speed. A traceback would be an exception here."""
    unset = {"TAPETE_DATABASE_URL": None}
    done = CliRunner().invoke(main, arguments, env=unset | env, catch_exceptions=False)
    return one_line(done.exit_code, done.stderr)


def test_a_port_in_use_is_named_and_postgres_is_not_left_running(data_dir):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = tapete("serve", "--port", port, "--data-dir", data_dir)

    line = one_line(done.returncode, done.stderr)
    assert str(port) in line and "in use" in line
    assert postmaster(data_dir) is None


def test_serve_names_a_database_that_refuses():
    url = f"postgres://ana:hunter2@127.0.0.1:{free_port()}/cards"

    done = tapete("serve", "--port", 0, env={"TAPETE_DATABASE_URL": url})

    assert "refused" in one_line(done.returncode, done.stderr)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("cards", "must start with postgres://"),
        ("sqlite:///cards.db", "must start with postgres://"),
        ("mysql://ana:hunter2@127.0.0.1:{port}/cards", "must start with postgres://"),
        ("postgresql://ana:hunter2@127.0.0.1:{port}/cards", "refused"),
        ("postgresql://ana:hunter2@127.0.0.1:port/cards", "malformed"),
        ("postgresql://ana:hunter2@127.0.0.1:99999999/cards", "database"),
        ("postgresql://ana:hunter2@[::1/cards", "malformed"),
        ("postgresql://ana:hunter2@127.0.0.1:{port}/cards?sslmode=perhaps", "sslmode"),
        ("postgresql://ana:hunter2@/cards?host={scratch}", "No such file"),
    ],
)
def test_a_wrong_database_url_is_explained_without_its_password(url, cause, scratch):
    line = complaint("migrate", "--database-url", url.format(port=free_port(), scratch=scratch))

    assert cause in line
    assert "hunter2" not in line


def test_a_database_that_does_not_exist_is_named(database_url):
    url = database_url.replace("/tapete_test_", "/absent_")

    assert "does not exist" in complaint("migrate", "--database-url", url)


def test_without_postgres_the_line_that_installs_it_is_named(scratch):
    line = complaint("migrate", TAPETE_DATA_DIR=str(scratch), TAPETE_POSTGRES_BIN=str(scratch))

    assert "was not found" in line and "install it with: " in line


@pytest.mark.parametrize("name", ["file", "file/below", "x" * 300])
def test_a_data_directory_that_cannot_be_made_is_named(scratch, name):
    (scratch / "file").touch()

    assert "--data-dir" in complaint("migrate", "--data-dir", str(scratch / name))
