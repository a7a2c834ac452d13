"""httpx-sse would not do: it drops a `retry:` that no blank line follows."""

import json
from collections.abc import Iterator
from typing import Any


class EventParser:
    """Reads server-sent events whose data is one line of JSON."""

    def __init__(self) -> None:
        # That of the last whole event.
        self.last_id = ""
        self.begin()

    def begin(self) -> None:
        """Drops what the last connection left half said."""
        self.retry_seconds: float | None = None
        self._unfinished = ""
        self._fields: dict[str, str] = {}

    def take(self, text: str) -> Iterator[Any]:
        *lines, self._unfinished = (self._unfinished + text).split("\n")
        for line in lines:
            name, _, value = line.partition(":")
            if name == "retry":
                self.retry_seconds = int(value) / 1000
            if line.strip():
                self._fields[name] = value.strip()
                continue
            event, self._fields = self._fields, {}
            self.last_id = event.get("id", self.last_id)
            if event.get("data"):
                yield json.loads(event["data"])
