"""A mapping in a temporary file, for what grows with the server."""

import sqlite3
import weakref
from collections.abc import Iterator, MutableMapping
from typing import TypeVar

import msgspec

T = TypeVar("T")


class DiskMap(MutableMapping[str, T]):
    """It keeps the order in which keys were added, and gives copies of its values."""

    def __init__(self, shape: type[T]) -> None:
        self._decode = msgspec.json.Decoder(shape).decode
        # The garbage collector may close it from any thread.
        database = sqlite3.connect("", check_same_thread=False)
        self._run = database.execute
        weakref.finalize(self, database.close)
        self._run("CREATE TABLE map (key TEXT UNIQUE, value BLOB)")

    def __getitem__(self, key: str) -> T:
        if row := self._run("SELECT value FROM map WHERE key = ?", (key,)).fetchone():
            return self._decode(row[0])
        raise KeyError(key)

    def __setitem__(self, key: str, value: T) -> None:
        upsert = (
            "INSERT INTO map VALUES (?, ?) ON CONFLICT (key) DO UPDATE SET value = excluded.value"
        )
        self._run(upsert, (key, msgspec.json.encode(value)))

    def __delitem__(self, key: str) -> None:
        if not self._run("DELETE FROM map WHERE key = ?", (key,)).rowcount:
            raise KeyError(key)

    def __iter__(self) -> Iterator[str]:
        for (key,) in self._run("SELECT key FROM map ORDER BY rowid"):
            yield key

    def __len__(self) -> int:
        return int(self._run("SELECT count(*) FROM map").fetchone()[0])
