"""The file that makes a bot the same player from one run to the next."""

import json
import os
import re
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
        saved = path.read_bytes() if path.exists() else b""
        token = saved.decode(json.detect_encoding(saved), "replace").strip()
        if not token:
            path.parent.mkdir(parents=True, exist_ok=True)
            os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
    except OSError as error:
        raise UnusableFile(error.strerror) from None
    if not re.fullmatch(r"[\w-]*", token, re.ASCII):
        raise UnusableFile("it must hold a token and nothing else")
    return token or None
