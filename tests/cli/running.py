"""Runs `tapete` in this process, and fills a database without a server."""

import asyncio
import os
import uuid

from click.testing import CliRunner

from app.cli import main
from app.database.engine import Database
from app.eventstore.append import Append, statement_for
from app.eventstore.log import MatchHeader
from app.features.audits.keys import load_signer
from tests.support.writes import INLINE_WRITES


def run(*arguments, input=None, charset="utf-8", **variables):
    """Gives `exit_code`, `stdout` and `stderr`. What would be a traceback is raised."""
    env = {name: None for name in os.environ if name.startswith("TAPETE_")} | variables
    arguments = [str(each) for each in arguments]
    return CliRunner(charset, env).invoke(main, arguments, input, catch_exceptions=False)


def refusal(result):
    """The one line of a command that could not run."""
    assert (result.exit_code, result.stdout) == (2, "")
    (line,) = result.stderr.splitlines()
    return line


def prepare(url, key_file=None):
    """What a server's first start does to a migrated database."""
    return on_database(url, lambda database: load_signer(database, key_file))


def store(url, *recordings):
    async def append_all(database):
        for recording in recordings:
            match, before = recording.match, None
            rules = match.game.id, match.game.rules_version
            header = MatchHeader(match.id, *rules, recording.seed, str(uuid.uuid4()))
            for step in recording.steps:
                await database.driver_rows(
                    *statement_for([Append(header, before, step)], INLINE_WRITES)
                )
                before = step.match

    on_database(url, append_all)
    return [recording.match.id for recording in recordings]


def on_database(url, work):
    async def connected():
        async with Database(url, timeout=60) as database:
            return await work(database)

    return asyncio.run(connected())
