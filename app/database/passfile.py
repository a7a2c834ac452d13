"""`~/.pgpass`, read as libpq reads it. asyncpg keeps its escapes, and takes any socket for ours."""

import re
import sys
from collections.abc import Collection
from pathlib import Path

_FIELD = r"((?:\\.|[^:\\])*)"
_LINE = re.compile(":".join([_FIELD] * 5))


def password_in(file: Path, *wanted: Collection[str]) -> str:
    """Of the first line whose host, port, database and user are each among those wanted."""
    try:
        if not file.is_file() or (sys.platform != "win32" and file.stat().st_mode & 0o077):
            return ""
        lines = file.read_text("utf-8", errors="replace").split("\n")
    except OSError:
        return ""
    for line in filter(None, map(_LINE.match, lines)):
        *fields, password = line.groups()
        if all(f == "*" or _plain(f) in among for f, among in zip(fields, wanted, strict=True)):
            return _plain(password)
    return ""


def _plain(field: str) -> str:
    return re.sub(r"\\(.)", r"\1", field)
