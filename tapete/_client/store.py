"""What a client keeps: its token, its key, and for each match what holds the server to its word."""

import hashlib
import json
import os
from pathlib import Path
from typing import Any, Protocol


class Store(Protocol):
    """A `dict` is one."""

    def get(self, name: str, /) -> str | None: ...

    def __setitem__(self, name: str, text: str, /) -> None: ...


class FolderStore:
    """A store that outlasts the process: a file for each name, which only its owner can read."""

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        self._folder = Path(folder)
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)

    def get(self, name: str, /) -> str | None:
        file = self._folder / name
        return file.read_text("utf-8-sig", "replace") if file.exists() else None

    def __setitem__(self, name: str, text: str, /) -> None:
        # Renamed into place, so that a crash leaves the old text or the new.
        draft = self._folder / f"{name}.{os.getpid()}.tmp"
        draft.touch(mode=0o600)
        draft.write_text(text, "utf-8")
        draft.replace(self._folder / name)


class Records:
    """A store, as one server's client sees it. No server is sent what another gave."""

    def __init__(self, store: Store, url: str) -> None:
        if not hasattr(store, "get"):
            raise TypeError("A store is like a dict. For a folder, give a FolderStore.")
        self._store, self._url = store, url

    def name_of(self, kind: str, subject: str) -> str:
        """Fit for a file, whatever the subject."""
        text = f"{self._url} {subject}".encode(errors="replace")
        return f"{kind}-{hashlib.sha512(text).hexdigest()[:32]}"

    def get(self, kind: str, subject: str) -> Any:
        name = self.name_of(kind, subject)
        text = self._store.get(name)
        try:
            return None if text is None else json.loads(text)
        except ValueError:
            raise ValueError(f"The store's {name} is damaged: it is not JSON.") from None

    def set(self, kind: str, subject: str, value: object) -> None:
        self._store[self.name_of(kind, subject)] = json.dumps(value)
