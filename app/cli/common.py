"""What every command that needs the database shares."""

import logging
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from app.cli.flags import Command, option
from app.database.urls import read_url
from app.runtime.settings import StartupError

logger = logging.getLogger(__name__)


def database_options(command: Command) -> Command:
    """Gives the command `database_url` and `data_dir`, to pass on to `reach_database`."""
    database_url = option(
        "--database-url",
        metavar="URL",
        callback=not_blank,
        help="A postgres:// or postgresql:// URL. Without one, a private PostgreSQL is used.",
    )
    data_dir = option(
        "--data-dir",
        metavar="DIR",
        callback=_directory,
        help="Where the private PostgreSQL keeps its files. By default, the user's data directory, "
        "or /var/lib/tapete for root.",
    )
    return database_url(data_dir(command))


@contextmanager
def reach_database(
    database_url: str | None, data_dir: Path | None, *, create: bool = True
) -> Iterator[str]:
    """The URL that was given, or else that of the private PostgreSQL, running meanwhile.

    Without `create`, a mistyped directory is an error instead of a new, empty database.
    """
    if database_url is not None:
        for warning in read_url(database_url).warnings:
            logger.warning(warning)
        yield database_url
        return
    if sys.platform == "win32":
        raise StartupError("There is no private PostgreSQL on Windows: give --database-url.")
    # Imported late, since it needs modules that only Unix has.
    from app.database.private import default_data_dir, is_unused, private_database

    if os.environ.get("DATABASE_URL"):
        if os.environ.get("PORT") and not data_dir and is_unused(default_data_dir()):
            # Hosting services set both, and their disks last only until the next deployment.
            raise StartupError(
                "DATABASE_URL and PORT are set, as on a hosting service, where a private "
                'PostgreSQL may be erased. Pass --database-url "$DATABASE_URL", or a --data-dir.'
            )
        # It is not followed, since on a developer's machine it is some other project's.
        logger.warning(
            "DATABASE_URL is set but not used, so the data is in a private PostgreSQL on this "
            'machine. To use it, pass --database-url "$DATABASE_URL".'
        )
    data_dir = data_dir or default_data_dir()
    if not create and is_unused(data_dir):
        raise StartupError(
            f"There is no database in {str(data_dir)!r}. "
            "Give the --data-dir or the --database-url that the server is given."
        )
    with _unwinding_on_signals(), private_database(data_dir) as url:
        yield url


def not_blank(_context: click.Context, _flag: click.Parameter, value: str | None) -> str | None:
    # Most likely an unset shell variable, which must not quietly mean something else.
    if value is not None and not value.strip():
        raise click.BadParameter("it is empty.")
    return value


def _directory(context: click.Context, flag: click.Parameter, value: str | None) -> Path | None:
    if not_blank(context, flag, value) is None:
        return None
    try:
        return Path(str(value)).expanduser()
    except RuntimeError:
        raise click.BadParameter(f"there is no home directory for {value!r}.") from None


@contextmanager
def _unwinding_on_signals() -> Iterator[None]:
    """Left alone, SIGTERM or a closed terminal would end us and leave PostgreSQL running."""
    handlers: dict[int, Callable[..., None]] = {
        signal.SIGTERM: lambda *_: sys.exit(128 + signal.SIGTERM),
        signal.SIGHUP: lambda *_: signal.raise_signal(signal.SIGTERM),
    }
    in_main_thread = threading.current_thread() is threading.main_thread()
    taken = [n for n in handlers if in_main_thread and signal.getsignal(n) is signal.SIG_DFL]
    for number in taken:
        signal.signal(number, handlers[number])
    try:
        yield
    finally:
        for number in taken:
            signal.signal(number, signal.SIG_DFL)
