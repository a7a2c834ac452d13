"""Declaring a flag, and the kinds of value that it can take beyond click's own."""

import ipaddress
import math
import re
from collections.abc import Callable
from typing import Any, TypeVar

import click

ORIGIN = re.compile(r"[a-z][a-z0-9+.-]*://[a-z0-9_.:\[\]*-]+")

Command = TypeVar("Command", bound=Callable[..., Any])


def option(flag: str, *name: str, **details: Any) -> Callable[[Command], Command]:
    """A flag that is also an environment variable: `--data-dir` is `TAPETE_DATA_DIR`."""
    details["envvar"] = "TAPETE_" + flag.removeprefix("--").replace("-", "_").upper()
    details["show_default"] = "default" in details
    return click.option(flag, *name, show_envvar=True, **details)


LANGUAGE = click.Choice(["es", "en"], case_sensitive=False)


class Port(click.Option):
    def resolve_envvar_value(self, ctx: click.Context) -> str | None:
        # Kubernetes sets TAPETE_PORT=tcp://10.0.0.1:8000 wherever a service is named tapete.
        value = super().resolve_envvar_value(ctx)
        return None if value and value.startswith("tcp://") else value


class Seconds(click.FloatRange):
    name = "seconds"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        seconds = super().convert(value, param, ctx)
        if math.isnan(seconds):  # It is neither below nor above any bound.
            self.fail(f"{value!r} is not a number.", param, ctx)
        return seconds


class CommaSeparated(click.ParamType[tuple[str, ...]]):
    name = "list"

    def __init__(self, read_item: Callable[[str], str]) -> None:
        self._read_item = read_item

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> tuple[str, ...]:
        try:
            return tuple(map(self._read_item, value.replace(",", " ").split()))
        except ValueError as error:
            self.fail(str(error), param, ctx)


def origin(text: str) -> str:
    """As a browser sends it: in lower case, with no closing slash."""
    plain = text.lower().removesuffix("/")
    if plain != "*" and not ORIGIN.fullmatch(plain):
        raise ValueError(f"{text!r} is neither * nor an origin such as https://example.com.")
    return plain


def network(text: str) -> str:
    try:
        found = ipaddress.ip_network(text, strict=False)
    except ValueError:
        raise ValueError(f"{text!r} is not an address, or a network such as 10.0.0.0/8.") from None
    return str(found) if "/" in text else str(found.network_address)
