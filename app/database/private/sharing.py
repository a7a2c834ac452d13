"""Any number of commands share one private PostgreSQL: the first starts it, the last stops it.

They count one another with file locks, which the kernel releases even after `kill -9`.
"""

import fcntl
import logging
import os
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from app.database.private.cluster import Cluster
from app.database.url_options import VARIABLES
from app.runtime.settings import StartupError

TURN = "turn.lock"  # Held by one command at a time, to start or stop PostgreSQL.
USERS = "users.lock"  # Shared by every command that needs it running.
SECONDS_BETWEEN_LOOKS = 0.5
SECONDS_AFTER_A_FAILURE = 5

logger = logging.getLogger(__name__)


@contextmanager
def private_database(data_dir: Path) -> Iterator[str]:
    """Gives the URL of the database in `data_dir`, and keeps it running meanwhile."""
    with ExitStack() as stack:
        try:
            cluster = Cluster(data_dir)
            stack.enter_context(_using(cluster))
        except OSError as error:
            raise StartupError(
                f"The data directory {str(data_dir)!r} cannot be used: {_explain(error)}. "
                "Choose another with --data-dir."
            ) from None
        stack.enter_context(_reviving(cluster))
        stack.enter_context(_without_libpq_variables())
        yield cluster.url


@contextmanager
def _without_libpq_variables() -> Iterator[None]:
    """They are about some other database. Out of the environment, no worker inherits them."""
    hidden = {name: os.environ.pop(name) for name in VARIABLES.values() if name in os.environ}
    try:
        yield
    finally:
        os.environ.update(hidden)


@contextmanager
def _using(cluster: Cluster) -> Iterator[None]:
    directory = cluster.directory
    try:
        with directory.open(USERS) as users:
            with directory.lock(TURN):
                fcntl.flock(users, fcntl.LOCK_SH)
                cluster.create()
                cluster.start()
            yield
    finally:
        # PostgreSQL stops by itself when its directory has been deleted.
        with suppress(FileNotFoundError), directory.lock(TURN):
            if not directory.is_locked(USERS):
                cluster.stop()


@contextmanager
def _reviving(cluster: Cluster) -> Iterator[None]:
    leaving = threading.Event()

    def watch() -> None:
        while not leaving.wait(SECONDS_BETWEEN_LOOKS):
            try:
                if not cluster.is_alive():
                    logger.warning("The private PostgreSQL has stopped; starting it again.")
                    with cluster.directory.lock(TURN):
                        cluster.start()
            except (OSError, StartupError) as error:
                logger.error("The private PostgreSQL could not be started again: %s", error)
                leaving.wait(SECONDS_AFTER_A_FAILURE)

    watcher = threading.Thread(target=watch, name="private-postgres", daemon=True)
    watcher.start()
    try:
        yield
    finally:
        leaving.set()
        watcher.join()


def _explain(error: OSError) -> str:
    cause = "a file is in the way" if isinstance(error, FileExistsError) else error.strerror
    return f"{cause} ({str(error.filename)!r})" if error.filename else str(cause)
