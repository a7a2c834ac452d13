"""Where a push may go. Any player names the URL, so the server must call only push services."""

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase

# Nothing that two parsers of URLs could read differently: no user, backslash or escape in a host.
_ENDPOINT = re.compile(r"(https?://[a-z0-9.-]+)(:[0-9]{1,5})?(/[!-~]*)?", re.IGNORECASE | re.ASCII)
_USUAL_PORTS = {"https": ":443", "http": ":80"}


def allowed_origin(endpoint: str, origins: Sequence[str]) -> str | None:
    """The endpoint's origin, if it is one of these. In those, `*` stands for any text."""
    if not (parts := _ENDPOINT.fullmatch(endpoint)):
        return None
    host, port = parts[1].lower(), parts[2] or ""
    origin = host if port == _USUAL_PORTS[host.partition(":")[0]] else host + port
    return origin if any(fnmatchcase(origin, each) for each in origins) else None
