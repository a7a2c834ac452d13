import pytest

from app.database.private import binaries
from app.database.private.account import Account
from app.runtime.settings import StartupError


@pytest.fixture
def install(scratch, monkeypatch):
    """A machine with no PostgreSQL, and a way to put programs that say they are one on it."""
    scratch.chmod(0o755)
    monkeypatch.setattr(binaries, "USUAL_PLACES", [f"{scratch.relative_to('/')}/usual/*/bin"])
    monkeypatch.setenv("PATH", str(scratch / "path"))
    monkeypatch.setenv("HOME", str(scratch))
    monkeypatch.delenv("CONDA_PREFIX", raising=False)
    monkeypatch.delenv("TAPETE_POSTGRES_BIN", raising=False)

    def install(place, version=None, **programs):
        if version:
            programs = {"initdb": "", "postgres": f"postgres (PostgreSQL) {version}"}
        (scratch / place).mkdir(parents=True, exist_ok=True)
        for name, output in programs.items():
            (scratch / place / name).write_text(f"#!/bin/sh\necho '{output}'\n")
        for path in scratch.rglob("*"):
            path.chmod(0o755)
        return (scratch / place).resolve()

    return install


def find(major=None):
    return binaries.find_binaries(Account.owning(), major).resolve()


def test_new_data_takes_the_path_first_then_pg_config_then_the_newest(install):
    install("usual/9.6/bin", "9.6.24")
    install("usual/14/bin", "14.2")
    newest = install("usual/17/bin", "17.1 (Debian 17.1-1)")
    assert find() == newest

    configured = install("elsewhere", "16.4")
    install("path", pg_config=configured)
    assert find() == configured

    on_path = install("path", "15.3")
    assert find() == on_path


def test_existing_data_takes_its_own_major_version(install):
    install("path", "17.1")
    older = install("usual/14/bin", "14.2")

    assert find(major=14) == older


def test_the_active_conda_environment_is_searched(install, monkeypatch):
    place = install("environment/bin", "18beta1")
    monkeypatch.setenv("CONDA_PREFIX", str(place.parent))

    assert find() == place


@pytest.mark.parametrize(
    ("manager", "line"),
    [("apt-get", "sudo apt-get install postgresql"), ("brew", "brew install postgresql@17")],
)
def test_with_only_a_client_or_too_old_a_server_the_line_to_run_is_named(install, manager, line):
    install("path", pg_config=install("client", psql=""), **{manager: ""})
    install("usual/9.6/bin", "9.6.24")

    with pytest.raises(StartupError, match=rf"\(only 9\).*{line}$"):
        find()
