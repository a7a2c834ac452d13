"""The user that PostgreSQL runs as: ours, unless we are root, whom it refuses."""

import os
import pwd
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from app.runtime.settings import StartupError

STAND_INS_FOR_ROOT = ("postgres", "_postgres", "nobody")


@dataclass(frozen=True)
class Account:
    uid: int
    gid: int

    @classmethod
    def owning(cls, *paths: Path) -> Self:
        """For root, the owner of the first of these paths that an ordinary user owns."""
        if os.geteuid() != 0:
            return cls(os.geteuid(), os.getegid())
        for path in paths:
            if path.exists() and (found := path.stat()).st_uid != 0:
                return cls(found.st_uid, found.st_gid)
        for name in STAND_INS_FOR_ROOT:
            try:
                user = pwd.getpwnam(name)
            except KeyError:
                continue
            return cls(user.pw_uid, user.pw_gid)
        raise StartupError("PostgreSQL will not run as root. Add a user: useradd --system postgres")

    @property
    def is_ours(self) -> bool:
        return self.uid == os.geteuid()

    def give(self, file: Path | int) -> None:
        if not self.is_ours:
            os.chown(file, self.uid, self.gid)

    def can_enter(self, directory: Path) -> bool:
        return self.is_ours or self.run(["/bin/sh", "-c", 'cd "$0"', directory]).returncode == 0

    def run(
        self, command: Sequence[str | Path], **options: Any
    ) -> subprocess.CompletedProcess[str]:
        options.setdefault("input", "")
        return subprocess.run(
            command, capture_output=True, text=True, errors="replace", **self._process(), **options
        )

    def launch(self, command: Sequence[str | Path], **options: Any) -> subprocess.Popen[bytes]:
        return subprocess.Popen(command, stdin=subprocess.DEVNULL, **self._process(), **options)

    def _process(self) -> dict[str, Any]:
        # The caller's PGDATA, PGPORT and locale are about some other database.
        kept = {name: value for name, value in os.environ.items() if not name.startswith("PG")}
        identity = {} if self.is_ours else {"user": self.uid, "group": self.gid, "extra_groups": []}
        # In a session of its own, Ctrl-C does not reach it while commands are still in flight.
        return {"env": kept | {"LC_ALL": "C"}, "cwd": "/", "start_new_session": True, **identity}
