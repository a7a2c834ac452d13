"""A stand-in for any command: it holds the private PostgreSQL open until its input ends."""

import os
import pwd
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil

import app.database.private  # noqa: F401 (a command imports it late)
from app.cli.common import reach_database


class Holder:
    def __init__(self, data_dir="", user="", **options):
        self.process = subprocess.Popen(
            [sys.executable, __file__, data_dir, user],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            **options,
        )
        self._url = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.leave()

    @property
    def url(self):
        self._url = self._url or self.process.stdout.readline().strip()
        assert self._url, "the private PostgreSQL did not start"
        return self._url

    def leave(self):
        self.process.stdin.close()
        status = self.process.wait(60)
        self.process.stdout.close()
        return status


def postmaster(data_dir):
    """The running postmaster of a data directory, or None."""
    with suppress(FileNotFoundError, IndexError, psutil.NoSuchProcess):
        pid = (data_dir / "postgres/cluster/postmaster.pid").read_text().split()[0]
        if (process := psutil.Process(int(pid))).status() != psutil.STATUS_ZOMBIE:
            return process
    return None


def kill_postgres(data_dir):
    parent = postmaster(data_dir)
    for process in [parent, *parent.children()]:
        with suppress(psutil.NoSuchProcess):
            process.kill()


def hold(data_dir, user):
    if user:
        # Only now, with everything imported: root's Python may be out of that user's reach.
        account = pwd.getpwnam(user)
        os.setgroups([])
        os.setgid(account.pw_gid)
        os.setuid(account.pw_uid)
    with reach_database(None, Path(data_dir) if data_dir else None) as url:
        print(url, flush=True)
        sys.stdin.read()


if __name__ == "__main__":
    hold(*sys.argv[1:])
