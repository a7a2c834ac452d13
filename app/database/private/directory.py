"""Where the private PostgreSQL keeps its files, and who may get at them."""

import fcntl
import hashlib
import os
import re
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

from app.database.private.account import Account
from app.runtime.settings import StartupError

SUBDIRECTORY = "postgres"
# A socket's whole path must fit in about 100 bytes, and stand unquoted in a URL and a setting.
FIT_FOR_A_SOCKET = re.compile(r"[A-Za-z0-9_./-]{1,80}")


def default_data_dir() -> Path:
    if os.geteuid() != 0:
        return platformdirs.user_data_path("tapete")
    if sys.platform == "darwin":
        return platformdirs.site_data_path("tapete")
    return Path("/var/lib/tapete")


def is_unused(data_dir: Path) -> bool:
    try:
        (data_dir / SUBDIRECTORY).stat()
    except OSError as error:
        return isinstance(error, FileNotFoundError)
    return False


class Directory:
    """`DATA_DIR/postgres`: the cluster, its log, its socket and our locks, closed to others."""

    def __init__(self, data_dir: Path) -> None:
        data_dir = Path(os.path.realpath(data_dir))
        self.path = data_dir / SUBDIRECTORY
        self.account = Account.owning(self.path, data_dir)
        data_dir.mkdir(parents=True, exist_ok=True)
        if _is_spare(data_dir):
            self._close_to_others(data_dir)
        self.path.mkdir(mode=0o700, exist_ok=True)
        self._close_to_others(self.path)
        self._in_reach = self.account.can_enter(self.path)
        self.sockets = self.path
        if not (self._in_reach and FIT_FOR_A_SOCKET.fullmatch(str(self.path))):
            # Not $TMPDIR: every command must come to the same place, whatever its environment.
            digest = hashlib.sha256(os.fsencode(self.path)).hexdigest()[:20]
            self.sockets = Path("/tmp", f"tapete-{digest}")

    @contextmanager
    def open(self, name: str, flags: int = 0) -> Iterator[int]:
        file = os.open(self.path / name, os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW | flags, 0o600)
        try:
            self.account.give(file)
            yield file
        finally:
            os.close(file)

    @contextmanager
    def lock(self, name: str) -> Iterator[int]:
        """Held until the block ends, and for as long as any process that inherits it lives."""
        with self.open(name) as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            yield file

    def is_locked(self, name: str) -> bool:
        with self.open(name) as file:
            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                return True
            fcntl.flock(file, fcntl.LOCK_UN)
            return False

    @contextmanager
    def entrance(self) -> Iterator[tuple[Path, list[int]]]:
        """PostgreSQL's way in: a path, and the descriptors that it must inherit to follow it."""
        if self._in_reach:
            yield self.path, []
            return
        if sys.platform != "linux":
            raise StartupError(
                f"PostgreSQL cannot run as root, and its user cannot enter {str(self.path)!r}. "
                "Choose another --data-dir."
            )
        # An open descriptor leads past closed parents, such as root's home, and leaves them closed.
        door = os.open(self.path, os.O_RDONLY | os.O_DIRECTORY)
        try:
            yield Path(f"/proc/self/fd/{door}"), [door]
        finally:
            os.close(door)

    def prepare_sockets(self) -> None:
        self.sockets.mkdir(mode=0o700, exist_ok=True)
        self._close_to_others(self.sockets)

    def clear_sockets(self) -> None:
        if self.sockets != self.path and self.sockets.is_dir() and _is_empty(self.sockets):
            self.sockets.rmdir()

    def _close_to_others(self, directory: Path) -> None:
        found = directory.lstat()
        if not stat.S_ISDIR(found.st_mode) or found.st_uid not in (self.account.uid, os.geteuid()):
            raise StartupError(
                f"{str(directory)!r} is a link, or belongs to another user. "
                "Run as that user, or choose another --data-dir."
            )
        directory.chmod(0o700)
        self.account.give(directory)


def _is_spare(directory: Path) -> bool:
    """One that has other uses, such as a home or /tmp, keeps its owner and its mode."""
    found = directory.stat()
    shared = found.st_mode & stat.S_ISVTX
    return not shared and os.geteuid() in (0, found.st_uid) and _is_empty(directory)


def _is_empty(directory: Path) -> bool:
    return not any(directory.iterdir())
