"""What `export`, `audit` and `rebuild` share: a database, and a walk over all of its matches."""

import asyncio
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TypeVar

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from app.cli.common import reach_database
from app.cli.flags import option
from app.cli.printing import CouldNotRun
from app.database.engine import Database, QueryRefused
from app.eventstore import raw_log
from app.runtime.settings import StartupError
from app.server import schema
from domain.refusals import Refusal
from domain.transcript.plain import plain

T = TypeVar("T")

_TIMEOUT_SECONDS = 120

signing_key_option = option(
    "--signing-key-file", metavar="FILE", help="The key file that `tapete serve` is given, if any."
)


def on_database(
    database_url: str | None, data_dir: Path | None, work: Callable[[Database], Awaitable[T]]
) -> T:
    async def run(url: str) -> T:
        await schema.require_current(url)
        async with Database(url, timeout=_TIMEOUT_SECONDS) as database:
            return await work(database)

    try:
        with reach_database(database_url, data_dir, create=False) as url:
            return asyncio.run(run(url))
    except (StartupError, Refusal) as error:
        raise CouldNotRun(str(error)) from None
    except QueryRefused as error:
        raise CouldNotRun(plain(f"The database refused a query: {error}")) from None


@asynccontextmanager
async def with_progress(
    database: Database, match_ids: AsyncIterator[str], doing: str
) -> AsyncIterator[AsyncIterator[str]]:
    """The same ids, with a progress bar on standard error."""
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    # Findings are printed above the bar, unless they are going to a file.
    bar = Progress(*columns, console=Console(stderr=True), redirect_stdout=sys.stdout.isatty())
    total = await raw_log.count_matches(database)
    task = bar.add_task(doing, total=total)

    async def ids() -> AsyncIterator[str]:
        done = 0
        async for match_id in match_ids:
            yield match_id
            done += 1
            bar.update(task, completed=done, total=max(done, total))

    with bar:
        yield ids()
