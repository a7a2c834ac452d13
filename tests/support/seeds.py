"""A plugin that gives each test a seed, which follows from the run's and the test's name."""

import fcntl
import json
import os
import random
import shlex
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.support.startup.sitecustomize import STATE

SEED = "TAPETE_TEST_SEED"


@contextmanager
def seeded(name):
    """Meanwhile, the deals of this process and of those that it starts follow from `name`."""
    outer = _swap(json.dumps({"seed": f"{os.environ[SEED]} {name}"}))
    try:
        yield
    finally:
        _swap(outer)


def _swap(state):
    with Path(os.environ[STATE]).open("r+") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        before = file.read()
        file.seek(0)
        file.truncate()
        file.write(state)
    return before


def pytest_configure(config):
    # xdist's workers inherit it.
    os.environ[SEED] = os.environ.get(SEED) or str(random.randrange(1_000_000))
    folder = tempfile.TemporaryDirectory(prefix="tapete-seed-")
    config.add_cleanup(folder.cleanup)
    state = Path(folder.name, "state")
    state.write_text(json.dumps({"seed": os.environ[SEED]}))
    os.environ[STATE] = str(state)


def pytest_report_header():
    return f"seed: {SEED}={os.environ[SEED]}"


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    with seeded(item.nodeid):
        return (yield)


@pytest.hookimpl(wrapper=True)
def pytest_fixture_setup(fixturedef, request):
    if fixturedef.scope == "function":
        return (yield)
    # A shared fixture deals the same whichever test is the first to ask for it.
    with seeded(f"{fixturedef.argname} {request.param_index}"):
        return (yield)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.failed:
        again = f"{SEED}={os.environ[SEED]} .venv/bin/pytest {shlex.quote(item.nodeid)}"
        report.sections.append(("The same deals again", again))
    return report
