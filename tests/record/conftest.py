import shutil
from contextlib import ExitStack
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from tests.admin.keys import operator_of
from tests.record.league import League
from tests.support.api import Api
from tests.support.database import copy_of, postgres_of_its_own
from tests.support.server import Server


@pytest.fixture(scope="package")
def league(tmp_path_factory):
    with ExitStack() as stack:
        postgres = stack.enter_context(postgres_of_its_own())
        league = League(stack, postgres, tmp_path_factory.mktemp("league"))
        league.copy = lambda: copy_of(postgres.url, urlsplit(league.url).path[1:])
        yield league


@pytest.fixture
def folder(league, tmp_path):
    """A copy of the league's archive."""
    return shutil.copytree(league.folder, tmp_path / "league")


@pytest.fixture
def site(league):
    """The league's server, on a copy of its database."""
    with league.copy() as url, Server(database_url=url) as server, Api(server.start().url) as api:
        people = {name: each.via(api) for name, each in league.people.items()}
        yield SimpleNamespace(
            url=url, server=server, api=api, operator=operator_of(api, url), **people
        )


@pytest.fixture
def impatient(monkeypatch):
    """For a test whose server will never catch up."""
    monkeypatch.setattr("app.archive.keeping.PATIENCE_SECONDS", 0.1)
