"""The file that makes a bot the same player from one run to the next."""

import json
import re
import tempfile
from pathlib import Path
from urllib.parse import quote

import platformdirs


class UnusableFile(Exception):
    pass


def default_path(server: str, name: str) -> Path:
    """One for each server, so that no server is sent another's token."""
    folder = platformdirs.user_config_path("tapete") / "bots" / quote(server, safe="")
    return folder / f"{quote(name, safe='')}.token"


def read(path: Path) -> str | None:
    """With no token yet, it makes sure that one can be saved, so that none is asked for in vain."""
    try:
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=path.resolve().parent).close()
            return None
        saved = path.read_bytes()
    except OSError as error:
        raise UnusableFile(error.strerror) from None
    token = saved.decode(json.detect_encoding(saved), "replace").strip()
    if not token:
        # Most likely the command that was to fill it failed, and a new player would hide that.
        raise UnusableFile("it is empty. Put a token in it, or delete it to play as a new player")
    if not re.fullmatch(r"[\w-]+", token, re.ASCII):
        raise UnusableFile("it must hold a token and nothing else")
    return token


def save(path: Path, token: str) -> None:
    try:
        path.touch(mode=0o600)
        path.write_text(f"{token}\n")
    except OSError as error:
        raise UnusableFile(error.strerror) from None
