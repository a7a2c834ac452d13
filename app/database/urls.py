"""Database URLs, as hosting services print them."""

import re
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

from app.settings import StartupError

_SCHEME = re.compile(r"postgres(?:ql)?(?:\+\w+)?://")
# Meant for libpq or for other clients. asyncpg would pass them to the server, which refuses them.
_NOT_FOR_ASYNCPG = re.compile(
    r"channel_binding|connect_timeout|keepalives\w*|gssencmode|pgbouncer|schema|supa|sslaccept"
)


def asyncpg_dsn(url: str) -> str:
    scheme = _SCHEME.match(url := url.strip())
    if not scheme:
        raise StartupError("The database URL must start with postgres:// or postgresql://.")
    address, _, query = url[scheme.end() :].partition("?")
    kept = [pair for pair in parse_qsl(query) if not _NOT_FOR_ASYNCPG.fullmatch(pair[0])]
    return f"postgresql://{address}?{urlencode(kept, quote_via=quote)}".removesuffix("?")


def place_of(url: str) -> str:
    """Where a URL points, for a message: never the password."""
    try:
        parts = urlsplit(url)
        _ = parts.port  # A password with a bare "/" ends up here, and is refused.
    except ValueError:
        return "that URL"
    host = parts.netloc.rpartition("@")[2] or dict(parse_qsl(parts.query)).get("host", "localhost")
    return "that URL" if "@" in parts.path else f"{host}{parts.path}"
