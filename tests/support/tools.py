"""Programs from outside Python that some tests need."""

import os
import shutil
import socket
import sys
import time
from pathlib import Path

import pytest

from app.database.private.account import Account
from app.database.private.binaries import find_binaries
from app.runtime.settings import StartupError

ROOT = Path(__file__).resolve().parents[2]
STARTUP = ROOT / "tests/support/startup"
PLACES = [Path(sys.executable).parent, ROOT / "node_modules/.bin", *os.get_exec_path(), "/usr/sbin"]
# The first that is there. The headless shell is the same engine, at two thirds of the CPU.
# It has no notifications, for which a test asks for "chromium-browser".
WHOLE_CHROMIUM = ["chromium", "chromium-browser", "google-chrome"]
NAMES = {
    "chromium": ["chromium-headless-shell", *WHOLE_CHROMIUM],
    "chromium-browser": WHOLE_CHROMIUM,
}
NODE_TOOLS = {"tsc", "eslint", "openapi-typescript"}
POSTGRES_TOOLS = {"initdb", "postgres", "pg_basebackup", "pg_dump", "pg_restore", "psql"}


def environment(**variables):
    """Ours, less the developer's own Tapete settings, and with the tests' seeded chance."""
    kept = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("TAPETE_") or name == "TAPETE_POSTGRES_BIN"
    }
    chosen = kept | {name: str(value) for name, value in variables.items()}
    folders = filter(None, [chosen.get("PYTHONPATH"), str(STARTUP)])
    return chosen | {"PYTHONPATH": os.pathsep.join(folders)}


def require(name):
    """The path of a program. Without it the test is skipped, or fails under CI=true."""
    places = os.pathsep.join(map(str, _postgres_places(name) + PLACES))
    for candidate in NAMES.get(name, [name]):
        if path := shutil.which(candidate, path=places):
            return path
    if name in NODE_TOOLS:
        return missing(f"{name} is missing: run `npm ci`")
    package = "postgresql" if name in POSTGRES_TOOLS else name
    return missing(f"{name} is missing: install the package {package}")


def node():
    """Node 18 has the global `crypto` only with this flag, which later ones ignore."""
    return [require("node"), "--experimental-global-webcrypto"]


def missing(reason):
    if os.environ.get("CI") == "true":
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


def eventually(question, seconds=20):
    """Asks until the answer is true, and gives it."""
    began = time.monotonic()
    while not (answer := question()):
        waited = time.monotonic() - began
        assert waited < seconds, f"still {answer!r} after {seconds} s"
        # Ever less often, since asking costs CPU that other tests could use.
        time.sleep(min(0.01 + waited / 5, 0.1))
    return answer


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def _postgres_places(name):
    try:
        return [find_binaries(Account.owning())] if name in POSTGRES_TOOLS else []
    except StartupError:
        return []
