"""Splits a URL as libpq does. `urllib` differs on `+`, `#`, `?` in a password, and host lists."""

import re
from urllib.parse import unquote

from app.runtime.settings import StartupError

MALFORMED = (
    "The database URL is malformed: write postgresql://USER:PASSWORD@HOST:PORT/NAME, "
    "with special characters percent-encoded."
)
_SCHEME = re.compile(r"postgres(?:ql)?(?:\+\w+)?://")
# Stricter than libpq about a stray `@`, which would make a host or a name of half a password.
_PARTS = re.compile(
    r"(?![^:@/]*\?[^@/]*@)(?:(?P<user>[^:@/?]*)(?::(?P<password>[^@/]*))?@)?"
    r"(?P<hosts>[^@/?]*)(?:/(?P<dbname>[^@?]*))?(?:\?(?P<query>.*))?"
)
_HOST = re.compile(r"(?:\[(?P<ipv6>[^\]]+)\]|(?P<name>[^:\[\]]*))(?::(?P<port>.*))?")


def parameters_in(url: str) -> dict[str, str]:
    """By libpq's names. The query wins over the other parts, and its last word over its first."""
    scheme = _SCHEME.match(url := url.strip())
    if not scheme:
        raise StartupError("The database URL must start with postgres:// or postgresql://.")
    parts = _matched(_PARTS, url[scheme.end() :])
    hosts = [_matched(_HOST, each) for each in parts["hosts"].split(",")]
    found = {name: parts[name] for name in ("user", "password", "dbname")} | {
        "host": ",".join(each["ipv6"] or each["name"] for each in hosts),
        "port": ",".join(each["port"] or "" for each in hosts),
    }
    parameters = {name: _decoded(value) for name, value in found.items() if value}
    for pair in filter(None, (parts["query"] or "").split("&")):
        name, equals, value = pair.partition("=")
        if not equals or not re.fullmatch(r"[\w.-]+", name := _decoded(name)):
            raise StartupError(MALFORMED)
        parameters[name] = _decoded(value)
    return parameters


def _matched(pattern: re.Pattern[str], text: str) -> re.Match[str]:
    if not (found := pattern.fullmatch(text)):
        raise StartupError(MALFORMED)
    return found


def _decoded(text: str) -> str:
    if re.search(r"%(?![0-9A-Fa-f]{2})|%00", text):
        raise StartupError(MALFORMED)
    try:
        return unquote(text, errors="strict")
    except UnicodeError:
        raise StartupError(MALFORMED) from None
