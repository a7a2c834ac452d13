"""The address of a server, as it is typed."""

from contextlib import suppress

import click
import httpx


def server_url(_context: click.Context, _flag: click.Parameter, typed: str) -> str:
    with suppress(httpx.InvalidURL):
        url = httpx.URL(typed.strip())
        is_web = url.scheme in ("http", "https") and url.host and (url.port or 0) < 2**16
        if is_web and not (url.query or url.fragment or url.userinfo):
            return str(url).rstrip("/").removesuffix("/v1")
    raise click.BadParameter(f"{typed!r} is not an address such as http://127.0.0.1:8000.")
